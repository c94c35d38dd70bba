#include "process/inside.h"

enum { TRIAL_BUDGET_MICROSECONDS = 200000 };

static bool resume_trial(Process *process, lua_CFunction function, void *argument, Problem *problem) {
  lua_State *thread = lua_newthread(process->inside->vm->L);
  lua_pushcfunction(thread, function);
  lua_pushlightuserdata(thread, argument);
  budget_begin(process, 0);
  int results, status = thread_resume(thread, NULL, 1, &results);
  budget_end();
  if (process->inside->condemned) {
    process_describe_verdict(process, problem);
    return false;
  }
  if (status == LUA_OK) return true;
  if (status != LUA_YIELD && lua_type(thread, -1) == LUA_TSTRING) return fail(problem, "%s", lua_tostring(thread, -1));
  return fail(problem, "%s did not run to its end", process->program->name);
}

bool trial_run(const char *what, lua_CFunction function, void *argument, Problem *problem) {
  Vm *vm = vm_open((size_t)(script_limits.tools_mb * (1 << 20)));
  Program program = {.name = (char *)what};
  ProcessInside inside = {.vm = vm, .budget = TRIAL_BUDGET_MICROSECONDS};
  Process process = {
      .program = &program, .inside = &inside, .actor = {.host_memory = &(Account){0}, .lua_memory = vm->own}};
  bool passed = resume_trial(&process, function, argument, problem);
  free(inside.traceback);
  vm_close(vm);
  return passed;
}

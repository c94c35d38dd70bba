#include "lua/trial.h"
#include "lua/budget.h"
#include "lua/thread.h"
#include <stdlib.h>

enum { TRIAL_MICROSECONDS = 200000 };

bool trial_run(Trial trial, lua_CFunction function, void *argument, Problem *problem) {
  static const Account nothing;
  Vm *vm = vm_open(trial.memory_cap, trial.state_name, NULL);
  Budget budget = {.vm = vm, .microseconds = TRIAL_MICROSECONDS, .lua_memory = vm->own, .host_memory = &nothing};
  lua_State *thread = lua_newthread(vm->L);
  lua_pushcfunction(thread, function);
  lua_pushlightuserdata(thread, argument);
  budget_open(&budget);
  budget_begin(&budget, 0);
  int results, status = thread_resume(thread, NULL, 1, &results);
  budget_end();
  budget_close(&budget);
  if (budget.stop)
    budget_describe_stop(&budget, trial.name, problem);
  else if (status != LUA_OK && status != LUA_YIELD && lua_type(thread, -1) == LUA_TSTRING)
    problem_set(problem, "%s", lua_tostring(thread, -1));
  else if (status != LUA_OK)
    problem_set(problem, "%s did not run to its end", trial.name);
  free(budget.traceback);
  vm_close(vm);
  return status == LUA_OK && !budget.stop;
}

#include "process/launch.h"
#include "base/assets.h"
#include "lua/chunks.h"
#include "process/state.h"
#include "process/turn.h"
#include <lauxlib.h>

static Instance *make_held(Process *process, ClassId class) {
  Instance *instance = world_create(class);
  process_adopt(process, instance);
  instance->transient = true;
  world_hold(instance);
  return instance;
}

static void enter(void *own, void *unused) {
  (void)unused;
  const Process *process = own;
  lua_State *main = process->budget.vm->L, *thread = lua_newthread(main);
  lua_pushcfunction(thread, process->entry);
  lua_pushlightuserdata(thread, process->argument);
  turn_run_thread(thread, NULL, 1);
  lua_pop(main, 1);
}

static void run_first_thread(Job *job) {
  Process *process = job->process;
  job_free(job);
  turn_take(process, 0, enter, process, NULL);
}

static Author author_of(const Program *program, const Editor *editor) {
  UserId person = editor ? editor->id : program->kind == PROGRAM_MAIN ? OWNER_OPERATOR : 0;
  return (Author){person, program->origin->operators ? NULL : program->origin->name};
}

static Process *new_process(Program *program, Editor *editor) {
  static uint64_t last_serial;
  Process *process = must_alloc(sizeof *process);
  SharedState *state = state_for(program);
  state->process_count++;
  *process = (Process){.serial = ++last_serial, .program = program, .editor = editor, .state = state};
  process->globals = process->private_table = LUA_NOREF;
  list_init(&process->jobs);
  list_init(&process->connections);
  list_init(&process->hidden);
  process->actor = (Actor){.author = author_of(program, editor),
                           .side = editor && program->is_local ? editor->id : 0,
                           .host_memory = account_open(&state->vm->pool),
                           .lua_memory = account_open(&state->vm->pool),
                           .random = &process->random,
                           .process = process};
  actor_register(&process->actor);
  bool is_operators = program->kind == PROGRAM_MAIN || program->kind == PROGRAM_SPEC;
  double milliseconds = is_operators ? script_options.budget_ms : script_limits.budget_ms;
  if (program->is_local) milliseconds *= LOCAL_BUDGET_FACTOR;
  process->budget = (Budget){.vm = state->vm,
                             .microseconds = (int64_t)(milliseconds * 1000),
                             .lua_memory = process->actor.lua_memory,
                             .host_memory = process->actor.host_memory};
  budget_open(&process->budget);
  return process;
}

Process *launch_for(Editor *editor, Program *program, lua_CFunction entry, void *argument) {
  Process *process = new_process(program, editor);
  const Actor *before = actor_switch(&process->actor);
  process->entry = entry;
  process->argument = argument;
  array_push(&processes, process);
  process->self = make_held(process, editor ? CLASS_BUILD_TOOL : CLASS_SERVICE);
  world_set_property(process->self, PROP_NAME, value_string(program->name));
  if (editor) process->gui = make_held(process, CLASS_GUI);
  job_make_ready(job_new(process, run_first_thread));
  actor_switch(before);
  process_tell_started(process);
  return process;
}

Process *launch_process(Program *program, lua_CFunction entry, void *argument) {
  return launch_for(NULL, program, entry, argument);
}

void launch_set_globals(lua_State *L) {
  int *globals = &process_current()->globals, reference = luaL_ref(L, LUA_REGISTRYINDEX);
  luaL_unref(L, LUA_REGISTRYINDEX, *globals);
  *globals = reference;
}

void launch_push_globals(lua_State *L) {
  if (process_current()->globals == LUA_NOREF) {
    script_options.api->push_new_globals(L);
    launch_set_globals(L);
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, process_current()->globals);
}

void launch_push_asset(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  if (chunks_find(L)) return;
  const Asset *asset = asset_find(name);
  if (!asset) luaL_error(L, "%s is not in this build", name);
  if (asset) chunks_add(L, name, asset->bytes, asset->length);
}

void launch_push_source(lua_State *L, const char *name, const char *source, size_t length) {
  chunks_compile(L, name, source, length);
  launch_push_globals(L);
  lua_setupvalue(L, -2, 1);
}

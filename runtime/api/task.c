#include "api/task.h"
#include "api/api.h"
#include "lua/budget.h"
#include "lua/thread.h"
#include "process/clock.h"
#include "process/scheduler.h"
#include "process/turn.h"

#define LEGACY_SHORTEST_WAIT 0.029

int api_return_nothing(lua_State *L, int status, lua_KContext context) {
  (void)L;
  (void)status;
  (void)context;
  return 0;
}

// Makes the function at `index` a thread, if it is not one, and moves the arguments after it there. Counts them.
static int prepare_thread(lua_State *L, int index) {
  int count = lua_gettop(L) - index;
  if (lua_type(L, index) == LUA_TFUNCTION) {
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, index);
    lua_xmove(L, thread, 1);
    lua_replace(L, index);
  }
  lua_State *thread = lua_tothread(L, index);
  luaL_argexpected(L, thread, index, "function or thread");
  ThreadStatus status = thread_status(L, thread);
  if (status != THREAD_SUSPENDED) luaL_error(L, "cannot resume a %s thread", thread_status_name(status));
  if (!lua_checkstack(thread, count)) luaL_error(L, "too many arguments");
  budget_check(L);
  lua_xmove(L, thread, count);
  return count;
}

static int l_spawn(lua_State *L) {
  int count = prepare_thread(L, 1);
  turn_run_thread(lua_tothread(L, 1), L, count);
  budget_check(L);
  return 1;
}

// A thread may schedule itself, and then yield. Its arguments have to wait outside its stack.
static int schedule_self(lua_State *L, int index, double seconds) {
  Value arguments = api_check_arguments(L, index + 1);
  lua_settop(L, index);
  scheduler_resume_later(L, index, seconds, 0);
  scheduler_pass_later(L, arguments.table->items, (int)arguments.table->length);
  return 1;
}

static int schedule(lua_State *L, int index, double seconds) {
  if (lua_tothread(L, index) == L) return schedule_self(L, index, seconds);
  scheduler_resume_later(L, index, seconds, prepare_thread(L, index));
  return 1;
}

static double optional_seconds(lua_State *L, double least) { return fmax(luaL_optnumber(L, 1, 0), least); }

static int l_defer(lua_State *L) { return schedule(L, 1, -1); }
static int l_delay(lua_State *L) { return schedule(L, 2, optional_seconds(L, 0)); }
static int l_wait(lua_State *L) { return scheduler_wait(L, optional_seconds(L, 0), 0, NULL); }

static int l_cancel(lua_State *L) {
  lua_State *thread = lua_tothread(L, 1);
  luaL_argexpected(L, thread, 1, "thread");
  ThreadStatus status = thread_status(L, thread);
  if (status == THREAD_RUNNING || status == THREAD_NORMAL)
    return luaL_error(L, "cannot cancel a thread that is running, or has resumed another");
  if (thread_close(L, thread) != LUA_OK) lua_settop(thread, 0);
  budget_check(L);
  return 0;
}

static int after_legacy_wait(lua_State *L, int status, lua_KContext context) {
  (void)status;
  (void)context;
  lua_pushnumber(L, scheduler_now() - lua_tonumber(L, 1));
  lua_pushnumber(L, clock_seconds());
  return 2;
}

static int l_legacy_wait(lua_State *L) {
  double seconds = optional_seconds(L, LEGACY_SHORTEST_WAIT);
  lua_settop(L, 0);
  lua_pushnumber(L, scheduler_now());
  return scheduler_wait(L, seconds, 0, after_legacy_wait);
}

// Its arguments are the time of scheduling, and the callback, which gets what `wait` would return.
static int call_back(lua_State *L) {
  lua_callk(L, after_legacy_wait(L, LUA_OK, 0), 0, 0, api_return_nothing);
  return 0;
}

// A thread, and a .lua file's further arguments, are scheduled as task.delay does it.
static int schedule_callback(lua_State *L, int index, double seconds) {
  if (!lua_isfunction(L, index) || (lua_gettop(L) > index && dialect_of_caller(L) == DIALECT_LUA))
    return schedule(L, index, seconds) - 1;
  lua_settop(L, index);
  lua_pushcfunction(L, call_back);
  lua_pushnumber(L, scheduler_now());
  lua_rotate(L, index, 2);
  return schedule(L, index, seconds) - 1;
}

static int l_legacy_spawn(lua_State *L) { return schedule_callback(L, 1, LEGACY_SHORTEST_WAIT); }
static int l_legacy_delay(lua_State *L) { return schedule_callback(L, 2, optional_seconds(L, LEGACY_SHORTEST_WAIT)); }

// clang-format off
const ApiType api_task = {
    .name = "task",
    .doc = "Threads. They belong to the process that starts them, and go when it stops.",
    .functions = (const ApiMember[]){
        {"spawn", l_spawn, "(work: function|thread, ...: any): thread", "Runs it now, up to its first yield."},
        {"defer", l_defer, "(work: function|thread, ...: any): thread", "Runs it later in this tick."},
        {"delay", l_delay, "(seconds: number, work: function|thread, ...: any): thread", "Runs it in the first tick after that time."},
        {"wait", l_wait, "(seconds: number?): number", "Waits that long, or for the next tick. Returns the seconds that passed."},
        {"cancel", l_cancel, "(thread: thread)", "Closes a thread that is waiting."},
        {0}},
};

const ApiType api_legacy_task = {
    .name = "_G",
    .functions = (const ApiMember[]){
        {"wait", l_legacy_wait, "(seconds: number?): number, number", "As task.wait, for at least 29 ms. Also returns time()."},
        {"spawn", l_legacy_spawn, "(work: function|thread, ...: any)", "As delay, for 29 ms."},
        {"delay", l_legacy_delay, "(seconds: number, work: function|thread, ...: any)", "As task.delay, for at least 29 ms. In Roblox code, or with no further arguments, a function gets what wait would return."},
        {0}},
};
// clang-format on

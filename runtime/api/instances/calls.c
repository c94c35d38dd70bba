#include "api/instances/calls.h"
#include "api/api.h"
#include "lua/budget.h"
#include "process/firing.h"
#include "process/job.h"
#include "process/signal.h"

static Map calls; // by number
static uint64_t last_number;

static void hold_arguments(const Table *arguments, bool held) {
  for (uint32_t i = 0; i < arguments->length; i++) {
    Instance *instance = firing_instance(&arguments->items[i]);
    if (instance) (held ? world_hold : world_release)(instance);
  }
}

static void finish(uint64_t number, Value outcome) {
  Call *call = map_remove(&calls, number);
  if (!call) return;
  Value arguments = call->arguments;
  call->finish(call, outcome);
  hold_arguments(arguments.table, false);
  value_release(arguments);
}

Value call_failure(const char *why) {
  Value outcome = value_table(2, 0);
  outcome.table->items[0] = value_boolean(false);
  outcome.table->items[1] = value_retain(value_string(why));
  return outcome;
}

void call_fail(uint64_t number, const char *why) {
  if (map_get(&calls, number)) finish(number, call_failure(why));
}

static void deliver(Call *call) {
  const Connection *connection = connections_first_for(call->callback, call->player);
  Value number = value_integer((int64_t)call->number);
  call->callee = connection ? connection->process->serial : 0;
  if (connection) signal_fire_for(call->player ? connection->process->editor : NULL, call->callback, &number, 1);
}

uint64_t call_start(Call *call) {
  call->number = ++last_number;
  hold_arguments(value_retain(call->arguments).table, true);
  map_put(&calls, call->number, call);
  deliver(call);
  return call->number;
}

int call_return(lua_State *L, int first) {
  if (lua_toboolean(L, first)) return lua_gettop(L) - first;
  lua_settop(L, first + 1);
  return lua_error(L);
}

static int finish_with_arguments(lua_State *L) {
  const Call *call = map_get(&calls, (uint64_t)lua_tointeger(L, 1));
  if (call) finish((uint64_t)lua_tointeger(L, 1), call->copy(L, 2));
  return 0;
}

// The stack holds the call's number, then the callback's results or its error.
static int after_callback(lua_State *L, int status, lua_KContext context) {
  (void)context;
  uint64_t number = (uint64_t)lua_tointeger(L, 1);
  budget_check(L);
  luaL_checkstack(L, 2, NULL);
  lua_pushboolean(L, status == LUA_OK || status == LUA_YIELD);
  lua_insert(L, 2);
  lua_pushcfunction(L, finish_with_arguments);
  lua_insert(L, 1);
  if (lua_pcall(L, lua_gettop(L) - 1, 0, 0) == LUA_OK) return 0;
  budget_check(L);
  const char *why = lua_tostring(L, -1);
  call_fail(number, why ? why : "the answer cannot be copied");
  return 0;
}

static int run_callback(lua_State *L) {
  Call *call = map_get(&calls, (uint64_t)lua_tointeger(L, 1));
  if (!call || call->has_begun) return 0;
  call->has_begun = true;
  const Table *arguments = call->arguments.table;
  luaL_checkstack(L, (int)arguments->length + LUA_MINSTACK, NULL);
  lua_pushvalue(L, lua_upvalueindex(1));
  for (uint32_t i = 0; i < arguments->length; i++) api_push_value(L, &arguments->items[i]);
  return after_callback(L, lua_pcallk(L, (int)arguments->length, LUA_MULTRET, 0, 0, after_callback), 0);
}

typedef Array(uint64_t) Numbers;

static int ascending(const void *a, const void *b) { return *(const uint64_t *)a < *(const uint64_t *)b ? -1 : 1; }

static Numbers calls_where(bool (*matches)(const Call *call, const void *context), const void *context) {
  Numbers numbers = {0};
  for (size_t i = 0; calls.count && i < calls.capacity; i++) {
    const Call *call = calls.entries[i].value;
    if (call && matches(call, context)) array_push(&numbers, call->number);
  }
  if (numbers.count) qsort(numbers.items, numbers.count, sizeof(uint64_t), ascending);
  return numbers;
}

void calls_fail_where(bool (*matches)(const Call *call, const void *context), const void *context, const char *why) {
  Numbers numbers = calls_where(matches, context);
  array_each (number, &numbers) call_fail(*number, why);
  array_free(&numbers);
}

static bool waits_for(const Call *call, const void *context) {
  const Call *like = context;
  return !call->has_begun && call->player == like->player && call->callback.instance == like->callback.instance &&
         call->callback.event == like->callback.event;
}

void calls_set_callback(lua_State *L, Signal callback, UserId player, const char *name) {
  if (!lua_isnil(L, 3) && !lua_isfunction(L, 3))
    luaL_error(L, "%s must be a function, not a %s", name, luaL_typename(L, 3));
  const Connection *earlier = connections_first_for(callback, player);
  if (earlier) signal_disconnect(earlier->serial);
  if (!lua_isnil(L, 3)) {
    lua_pushcclosure(L, run_callback, 1);
    signal_connect(L, callback, false);
  }
  Numbers waiting = calls_where(waits_for, &(Call){callback, .player = player});
  array_each (number, &waiting) deliver(map_get(&calls, *number));
  array_free(&waiting);
}

static bool involves(const Call *call, const void *process) {
  uint64_t serial = ((const Process *)process)->serial;
  return call->caller == serial || call->callee == serial;
}

static void on_stopped(Process *process) {
  calls_fail_where(involves, process, "the script that was to answer has stopped");
}

static const ProcessWatcher watcher = {.stopped = on_stopped};

void calls_open(void) { process_watch(&watcher); }

void calls_close(void) {
  process_unwatch(&watcher);
  map_free(&calls);
}

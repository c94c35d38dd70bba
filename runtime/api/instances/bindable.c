// BindableEvent and BindableFunction, through which processes talk to each other.
#include "api/api.h"
#include "api/instances/calls.h"
#include "process/scheduler.h"
#include "process/signal.h"

typedef struct {
  Call call;
  uint64_t ticket; // of the thread that waits
} Invocation;

static Instance *check_usable(lua_State *L, ClassId class) {
  Instance *bindable = api_self(L, class);
  if (process_is_tool(process_current()) && !actor->side && !process_owns(process_current(), bindable))
    luaL_error(L, "a tool can use only a %s that it made: tool:Send reaches its pack's services", classes[class].name);
  return bindable;
}

static int l_fire(lua_State *L) {
  const Instance *event = check_usable(L, CLASS_BINDABLE_EVENT);
  const Table *arguments = api_check_arguments(L, 2).table;
  signal_side = event->local ? 0 : actor->side;
  signal_fire(signal_of(event, EVENT_EVENT), arguments->items, (int)arguments->length);
  signal_side = 0;
  return 0;
}

// Each player's LocalScripts have a callback of their own, which is apart from the server's.
static Signal callback_of(const Instance *function) {
  static Text *local;
  if (!local) {
    const Actor *before = actor_switch(NULL);
    local = text_from("local");
    actor_switch(before);
  }
  return (Signal){function->id, EVENT_INVOKED, actor->side && !function->local ? local : NULL};
}

static UserId side_of(const Instance *function) { return function->local ? 0 : actor->side; }

static void wake_caller(Call *call, Value outcome) {
  scheduler_wake(((Invocation *)call)->ticket, outcome.table->items, (int)outcome.table->length);
  metered_free(call, sizeof(Invocation));
}

// The stack holds the function, the call's number and the outcome. A lua_KContext may be too small for that number.
static int after_invoke(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  call_fail((uint64_t)lua_tointeger(L, 2), "a script resumed the thread that was waiting");
  return call_return(L, 3);
}

static int l_invoke(lua_State *L) {
  const Instance *function = check_usable(L, CLASS_BINDABLE_FUNCTION);
  if (function->destroyed) return luaL_error(L, "%s was destroyed", function->name->bytes);
  Call call = {callback_of(function), side_of(function),           .arguments = api_check_arguments(L, 2),
               .finish = wake_caller, .copy = api_check_arguments, .caller = process_current()->serial};
  lua_settop(L, 1);
  uint64_t ticket = scheduler_park(L, INFINITY);
  Invocation *invocation = metered_alloc(sizeof *invocation);
  *invocation = (Invocation){call, ticket};
  lua_pushinteger(L, (lua_Integer)call_start(&invocation->call));
  return lua_yieldk(L, 0, 0, after_invoke);
}

static int set_on_invoke(lua_State *L) {
  const Instance *function = check_usable(L, CLASS_BINDABLE_FUNCTION);
  calls_set_callback(L, callback_of(function), side_of(function), "OnInvoke");
  return 0;
}

// clang-format off
const ApiType api_bindable_event = {
    .name = "BindableEvent",
    .methods = (const ApiMember[]){{"Fire", l_fire, "(...: any)", "Fires Event with copies of the arguments. Never yields."}, {0}},
};

const ApiType api_bindable_function = {
    .name = "BindableFunction",
    .setters = (const ApiMember[]){{"OnInvoke", set_on_invoke, "function?", "The callback. It runs in the process that set it, and cannot be read back."}, {0}},
    .methods = (const ApiMember[]){{"Invoke", l_invoke, "(...: any): any ...", "Waits for the callback's results. Raises its error, or if its process stops."}, {0}},
};
// clang-format on

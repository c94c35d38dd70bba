#include "api/instances/signal.h"
#include "api/api.h"
#include "api/remotes/remotes.h"
#include "process/scheduler.h"

// A signal's user values are its instance, which it keeps alive, and its name if it has one.
typedef struct {
  uint32_t tag;
  EventId event;
} LuaSignal;

typedef struct {
  uint32_t tag;
  uint64_t serial;
} LuaConnection;

void api_push_signal(lua_State *L, Signal signal) {
  LuaSignal *made = api_new_tagged(L, &api_signal, TAG_SIGNAL, sizeof *made, 2);
  made->event = signal.event;
  api_push_instance(L, world_find(signal.instance));
  lua_setiuservalue(L, -2, 1);
  if (!signal.name) return;
  lua_pushlstring(L, signal.name->bytes, signal.name->length);
  lua_setiuservalue(L, -2, 2);
}

static Signal check_signal(lua_State *L, int index) {
  const LuaSignal *held = api_tagged(L, index, TAG_SIGNAL);
  if (!held) luaL_error(L, "this is a method of a signal: call it with ':', not '.'");
  lua_getiuservalue(L, index, 1);
  Signal signal = signal_of(api_check_instance(L, -1, CLASS_INSTANCE), held->event);
  if (lua_getiuservalue(L, index, 2) == LUA_TSTRING) signal.name = api_check_text(L, -1);
  lua_pop(L, 2);
  return signal;
}

static Signal check_connectable(lua_State *L) {
  Signal signal = check_signal(L, 1);
  if (!connection_has_room(signal))
    luaL_error(L, "a player's tools can have at most %d connections to events that come from the server",
               RELAYED_LIMIT);
  remotes_before_connecting(L, signal);
  return signal;
}

static int connect_handler(lua_State *L, bool once) {
  value_drop_temporaries();
  Signal signal = check_connectable(L);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  LuaConnection *connection = api_new_tagged(L, &api_connection, TAG_CONNECTION, sizeof *connection, 0);
  connection->serial = 0;
  lua_pushvalue(L, 2);
  connection->serial = signal_connect(L, signal, once);
  return 1;
}

static int l_connect(lua_State *L) { return connect_handler(L, false); }
static int l_once(lua_State *L) { return connect_handler(L, true); }

static int l_wait(lua_State *L) {
  Signal signal = check_connectable(L);
  lua_settop(L, 1);
  signal_await(signal, scheduler_park(L, INFINITY));
  return lua_yield(L, 0);
}

static int signals_equal(lua_State *L) {
  bool equal = api_tagged(L, 1, TAG_SIGNAL) && api_tagged(L, 2, TAG_SIGNAL);
  Signal a = equal ? check_signal(L, 1) : (Signal){0}, b = equal ? check_signal(L, 2) : a;
  lua_pushboolean(L, equal && a.instance == b.instance && a.event == b.event && a.name == b.name);
  return 1;
}

static int signal_to_string(lua_State *L) {
  Signal signal = check_signal(L, 1);
  lua_pushfstring(L, "Signal %s", signal.name ? signal.name->bytes : events[signal.event].name);
  return 1;
}

static uint64_t check_connection(lua_State *L) {
  const LuaConnection *connection = api_tagged(L, 1, TAG_CONNECTION);
  return connection ? connection->serial
                    : (uint64_t)luaL_error(L, "this is a method of a connection: call it with ':', not '.'");
}

static int l_disconnect(lua_State *L) {
  signal_disconnect(check_connection(L));
  return 0;
}

static int get_connected(lua_State *L) {
  lua_pushboolean(L, signal_is_connected(check_connection(L)));
  return 1;
}

static int connection_to_string(lua_State *L) {
  lua_pushliteral(L, "Connection");
  return 1;
}

// clang-format off
const ApiType api_signal = {
    .name = "RBXScriptSignal",
    .doc = "An event. Its handlers run later in the same tick, each in its own thread, in the order in which they connected.",
    .methods = (const ApiMember[]){
        {"Connect", l_connect, "(handler: function): RBXScriptConnection", "Calls the handler each time it fires, until the process stops."},
        {"Once", l_once, "(handler: function): RBXScriptConnection", "Calls the handler the next time it fires."},
        {"Wait", l_wait, "(): any ...", "Waits until it fires, and returns its arguments."},
        {0}},
    .operators = (const ApiMember[]){
        {"__eq", signals_equal, "(RBXScriptSignal): boolean", "Whether both are the same event of the same instance."},
        {"__tostring", signal_to_string, "(): string", "Its name."},
        {0}},
};

const ApiType api_connection = {
    .name = "RBXScriptConnection",
    .doc = "A handler's tie to a signal.",
    .getters = (const ApiMember[]){{"Connected", get_connected, "boolean", "Whether the handler will still be called."}, {0}},
    .methods = (const ApiMember[]){{"Disconnect", l_disconnect, "()", "Ends it, and cancels calls that are already queued."}, {0}},
    .operators = (const ApiMember[]){{"__tostring", connection_to_string, "(): string", "The word Connection."}, {0}},
};
// clang-format on

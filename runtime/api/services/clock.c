// Clock and RunService: world time, and the tick.
#include "process/clock.h"
#include "api/api.h"
#include "process/holds.h"
#include "process/scheduler.h"
#include "world/timers.h"

static int get_now(lua_State *L) {
  lua_pushinteger(L, timers_now());
  return 1;
}

static int set_hold(lua_State *L, bool held) {
  api_self(L, CLASS_CLOCK);
  if (process_is_tool(process_current())) return luaL_error(L, "a tool cannot hold world time");
  holds_set(process_current(), api_check_text(L, 2), held);
  return 0;
}

static int l_hold(lua_State *L) { return set_hold(L, true); }
static int l_release(lua_State *L) { return set_hold(L, false); }

static int l_expire(lua_State *L) {
  api_self(L, CLASS_CLOCK);
  if (process_is_tool(process_current())) return luaL_error(L, "a tool cannot make a timer run out early");
  Instance *instance = api_check_instance(L, 2, CLASS_INSTANCE);
  Field timer = field_named(FIELD_TIMER, api_check_text(L, 3));
  if (instance_get(instance, timer).type != VALUE_NIL) api_write(L, instance, timer, value_integer(timers_now()));
  return 0;
}

static int l_fires_before(lua_State *L) {
  api_self(L, CLASS_CLOCK);
  const Instance *first = api_check_instance(L, 2, CLASS_INSTANCE), *second = api_check_instance(L, 3, CLASS_INSTANCE);
  lua_pushboolean(L, clock_fires_before(first->id, second->id));
  return 1;
}

static int l_is_client(lua_State *L) {
  lua_pushboolean(L, process_is_tool(process_current()));
  return 1;
}

static int l_is_server(lua_State *L) {
  lua_pushboolean(L, !process_is_tool(process_current()));
  return 1;
}

static int l_is_running(lua_State *L) { return give_boolean(L, true); }
static int l_is_studio(lua_State *L) { return give_boolean(L, false); }

static int push_tick_signal(lua_State *L, EventId event) {
  api_push_signal(L, signal_of(api_self(L, CLASS_RUN_SERVICE), event));
  return 1;
}

static int get_heartbeat(lua_State *L) { return push_tick_signal(L, EVENT_HEARTBEAT); }

static int get_render_stepped(lua_State *L) {
  return push_tick_signal(L, process_is_local(process_current()) ? EVENT_RENDER_STEPPED : EVENT_HEARTBEAT);
}

// clang-format off
const ApiType api_clock = {
    .name = "Clock",
    .getters = (const ApiMember[]){{"Now", get_now, "integer", "World time."}, {0}},
    .methods = (const ApiMember[]){
        {"Hold", l_hold, "(key: string)", "Stops synchronous time until the key is released, or this process stops."},
        {"Release", l_release, "(key: string)", "Ends this process's hold of that key."},
        {"Expire", l_expire, "(instance: Instance, name: string)", "Makes that timer, if it is running, run out in the current unit."},
        {"FiresBefore", l_fires_before, "(first: Instance, second: Instance): boolean", "Whether the first one's timers fire before the second one's, when both are due in one unit."},
        {0}},
};

const ApiType api_run_service = {
    .name = "RunService",
    .getters = (const ApiMember[]){
        {"RenderStepped", get_render_stepped, "RBXScriptSignal", "In a LocalScript, fires before each frame is drawn. Elsewhere it is Heartbeat."},
        {"PreRender", get_render_stepped, "RBXScriptSignal", "Another name for RenderStepped."},
        {"PostSimulation", get_heartbeat, "RBXScriptSignal", "Another name for Heartbeat."},
        {0}},
    .methods = (const ApiMember[]){
        {"IsClient", l_is_client, "(): boolean", "Whether this is a tool or a LocalScript."},
        {"IsServer", l_is_server, "(): boolean", "Whether this is any other script."},
        {"IsRunning", l_is_running, "(): boolean", "True: a world is never paused for editing."},
        {"IsStudio", l_is_studio, "(): boolean", "False: this is not Roblox Studio."},
        {0}},
};
// clang-format on

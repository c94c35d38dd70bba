// TweenInfo, and the bindings that call tween.lua. That file runs as its caller, so a tool's tween changes only the
// tool's draft.
#include "api/api.h"
#include "api/globals.h"
#include "api/values/values.h"
#include <math.h>

enum { STYLE_QUAD = 3, DIRECTION_OUT = 1 };

typedef struct {
  uint32_t tag;
  int style, direction;
  bool reverses;
  lua_Integer repeats;
  double seconds, delay;
} TweenInfo;

static const TweenInfo *check_info(lua_State *L, int index) {
  return api_check_tagged(L, index, TAG_TWEEN_INFO, "TweenInfo");
}

static double check_seconds(lua_State *L, int index, double otherwise) {
  double seconds = luaL_optnumber(L, index, otherwise);
  luaL_argcheck(L, seconds >= 0 && isfinite(seconds), index, "seconds must be finite and not negative");
  return seconds;
}

static int info_new(lua_State *L) {
  TweenInfo info = {.tag = TAG_TWEEN_INFO, .seconds = check_seconds(L, 1, 1)};
  info.style = lua_isnoneornil(L, 2) ? STYLE_QUAD : api_check_enum(L, 2, ENUM_EASING_STYLE);
  info.direction = lua_isnoneornil(L, 3) ? DIRECTION_OUT : api_check_enum(L, 3, ENUM_EASING_DIRECTION);
  info.repeats = luaL_optnumber(L, 4, 0) == INFINITY ? -1 : dialect_opt_integer(L, 4, 0);
  info.reverses = lua_toboolean(L, 5);
  info.delay = check_seconds(L, 6, 0);
  *(TweenInfo *)api_new_tagged(L, &api_tween_info, TAG_TWEEN_INFO, sizeof info, 0) = info;
  return 1;
}

static int info_time(lua_State *L) { return give_number(L, check_info(L, 1)->seconds); }
static int info_style(lua_State *L) { return give_enum(L, ENUM_EASING_STYLE, check_info(L, 1)->style); }
static int info_direction(lua_State *L) { return give_enum(L, ENUM_EASING_DIRECTION, check_info(L, 1)->direction); }
static int info_repeats(lua_State *L) { return give_integer(L, check_info(L, 1)->repeats); }
static int info_reverses(lua_State *L) { return give_boolean(L, check_info(L, 1)->reverses); }
static int info_delay(lua_State *L) { return give_number(L, check_info(L, 1)->delay); }

// Calls a function of tween.lua with the three arguments after self.
static int call_builtin(lua_State *L, const char *name) {
  lua_settop(L, 4);
  lua_remove(L, 1);
  return api_call_builtin(L, "runtime/api/services/tween.lua", name);
}

static int service_create(lua_State *L) {
  api_self(L, CLASS_TWEEN_SERVICE);
  api_check_instance(L, 2, CLASS_INSTANCE);
  check_info(L, 3);
  luaL_checktype(L, 4, LUA_TTABLE);
  return call_builtin(L, "create");
}

static int service_get_value(lua_State *L) {
  api_self(L, CLASS_TWEEN_SERVICE);
  luaL_checknumber(L, 2);
  int style = api_check_enum(L, 3, ENUM_EASING_STYLE), direction = api_check_enum(L, 4, ENUM_EASING_DIRECTION);
  lua_settop(L, 2);
  api_push_enum(L, ENUM_EASING_STYLE, style);
  api_push_enum(L, ENUM_EASING_DIRECTION, direction);
  return call_builtin(L, "ease");
}

static const ApiMember INFO_FUNCTIONS[] = {
    {"new", info_new,
     "(time: number?, style: Enum.EasingStyle?, direction: Enum.EasingDirection?, repeatCount: integer?, "
     "reverses: boolean?, delayTime: number?): TweenInfo",
     "By default one second of Quad, Out, once, with no return and no delay."},
    {0},
};

static const ApiMember INFO_GETTERS[] = {
    {"Time", info_time, "number", "Seconds for one way."},
    {"EasingStyle", info_style, "Enum.EasingStyle", "The curve."},
    {"EasingDirection", info_direction, "Enum.EasingDirection", "The end at which the curve is gentle."},
    {"RepeatCount", info_repeats, "integer", "How many more times it plays; negative for ever."},
    {"Reverses", info_reverses, "boolean", "Whether each play goes there and back."},
    {"DelayTime", info_delay, "number", "Seconds before each play."},
    {0},
};

static const ApiMember SERVICE_METHODS[] = {
    {"Create", service_create, "(instance: Instance, info: TweenInfo, goals: table<string, any>): Tween",
     "A tween of those properties, not yet playing. It stops when the script that made it does."},
    {"GetValue", service_get_value, "(alpha: number, style: Enum.EasingStyle, direction: Enum.EasingDirection): number",
     "The curve's value at alpha, which is clamped to 0..1."},
    {0},
};

// A Tween is a table made by tween.lua. These rows only describe it.
static const ApiMember TWEEN_METHODS[] = {
    {"Play", NULL, "()", "Starts from the present values, or resumes. Cancels its script's other tweens of them."},
    {"Pause", NULL, "()", "Holds a playing tween where it is."},
    {"Cancel", NULL, "()", "Stops it and forgets its progress. The properties stay as they are."},
    {"Destroy", NULL, "()", "Stops it without firing Completed."},
    {0},
};

static const ApiMember TWEEN_GETTERS[] = {
    {"Instance", NULL, "Instance", "What it changes."},
    {"TweenInfo", NULL, "TweenInfo", "How it plays."},
    {"PlaybackState", NULL, "Enum.PlaybackState", "What it is doing."},
    {"Completed", NULL, "RBXScriptSignal", "Fires with the PlaybackState when it finishes or is cancelled."},
    {0},
};

const ApiType api_tween_info = {
    .name = "TweenInfo", .doc = "How a tween plays.", .functions = INFO_FUNCTIONS, .getters = INFO_GETTERS};
const ApiType api_tween_service = {.name = "TweenService", .methods = SERVICE_METHODS};
const ApiType api_tween = {
    .name = "Tween", .doc = "A smooth change of properties.", .methods = TWEEN_METHODS, .getters = TWEEN_GETTERS};

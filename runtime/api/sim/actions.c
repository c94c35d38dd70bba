// Calls the methods in actions.lua, and gives that file its primitives. SimHost, in that file, describes them.
#include "api/globals.h"
#include "api/sim/gui.h"
#include "api/sim/player.h"
#include "api/task.h"
#include "lua/budget.h"
#include "lua/own_lua.h"
#include "play/character.h"
#include "play/controls/camera.h"
#include "play/drag.h"
#include "play/humanoid.h"
#include "play/input.h"
#include "play/tool.h"
#include "play/window.h"
#include "process/scheduler.h"

static const char ACTIONS[] = "runtime/api/sim/actions.lua";

static const char *const INPUT_NAMES[] = {[INPUT_AIM] = "aim",
                                          [INPUT_BUTTON] = "button",
                                          [INPUT_KEY] = "key",
                                          [INPUT_TOOL] = "tool",
                                          [INPUT_PRESS] = "press",
                                          [INPUT_DRAG] = "drag",
                                          [INPUT_GRAB] = "grab",
                                          [INPUT_RELEASE] = "release",
                                          [INPUT_BOX] = "box",
                                          [INPUT_NUDGE] = "nudge",
                                          [INPUT_FIELD] = "field",
                                          [INPUT_CLOSE] = "close",
                                          [INPUT_UNDO] = "undo",
                                          [INPUT_REDO] = "redo",
                                          [INPUT_MOVE] = "move",
                                          [INPUT_GET_OUT] = "getOut",
                                          [INPUT_PROMPT] = "prompt",
                                          [INPUT_GUI] = "gui",
                                          [INPUT_CHAT] = "chat",
                                          [INPUT_TRUST] = "trust",
                                          [INPUT_EQUIP] = "equip",
                                          [INPUT_DROP] = "drop",
                                          [INPUT_TURN] = "turn",
                                          [INPUT_WHEEL] = "wheel",
                                          [INPUT_JUMP] = "jump",
                                          [INPUT_TOUCH_SCREEN] = "touchScreen",
                                          [INPUT_DRIVE] = "drive",
                                          [INPUT_GET_UP] = "getUp",
                                          [INPUT_LEAN] = "lean",
                                          [INPUT_FRAME] = "frame",
                                          NULL};

// Pushes a field of the input at index 2, and returns whether it has one.
static bool push_field(lua_State *L, const char *name) { return lua_getfield(L, 2, name) != LUA_TNIL; }

static int l_send(lua_State *L) {
  Input input = {0};
  if (push_field(L, "kind")) input.kind = (InputKind)luaL_checkoption(L, -1, NULL, INPUT_NAMES);
  if (push_field(L, "down")) input.down = lua_toboolean(L, -1);
  if (push_field(L, "number")) input.number = lua_tointeger(L, -1);
  if (push_field(L, "amount")) input.amount = lua_tonumber(L, -1);
  if (push_field(L, "target")) input.id = api_to_instance(L, -1)->id;
  if (push_field(L, "text")) input.text = lua_tostring(L, -1);
  if (push_field(L, "origin")) input.origin = api_check_vector(L, -1);
  if (push_field(L, "direction")) input.direction = api_check_vector(L, -1);
  if (push_field(L, "value")) input.value = api_check_value(L, lua_gettop(L));
  for (int i = 0; i < 4 && lua_rawgeti(L, 2, i + 1) != LUA_TNIL; i++) input.corners[i] = api_check_vector(L, -1);
  if (sim_check(L)->player) play_input(sim_check(L)->player, &input);
  return 0;
}

static int l_settle(lua_State *L) { return scheduler_wait_settled(L, lua_toboolean(L, 1), 0, api_return_nothing); }

static int l_is_tool(lua_State *L) { return give_boolean(L, pack_find_tool(lua_tostring(L, 1)) != NULL); }

static int l_motion(lua_State *L) {
  const Player *player = sim_check(L)->player;
  if (!player || !player->character) return 0;
  lua_pushinteger(L, player->epoch);
  api_push_vector(L, player->editor.position);
  lua_pushnumber(L, character_speed(player, lua_toboolean(L, 2)) * (float)lua_tonumber(L, 3));
  return 3;
}

static int l_leap(lua_State *L) {
  const Player *player = sim_check_present(L);
  const Instance *humanoid = world_find(character_body(player)->humanoid);
  lua_pushnumber(L, humanoid ? humanoid_jump_speed(humanoid, player->editor.id) : 0);
  lua_pushnumber(L, player->yaw);
  lua_pushnumber(L, humanoid_gravity(player->editor.id));
  lua_pushnumber(L, FASTEST_FALL);
  return 4;
}

static int l_gap(lua_State *L) {
  Vec3 soles = api_check_vector(L, 1);
  float gap = INFINITY;
  soles.y -= ROOT_SIZE.y / 2;
  ride_find_ground(soles, 1, (float)lua_tonumber(L, 2), &gap);
  return give_number(L, gap);
}

// Whether it is a tool that runs without being asked for, and so is seldom what a spec is about.
static bool is_background(const Process *process) {
  return process_is_tool(process) && (process->program->enabled || !process->program->path);
}

static int l_windows(lua_State *L) {
  const Text *field = lua_isnoneornil(L, 2) ? NULL : api_check_text(L, 2);
  lua_newtable(L);
  array_each (window, &sim_check_present(L)->windows) {
    const Widget *widget = field ? window_widget(*window, field) : NULL;
    if (field && !widget) continue;
    lua_newtable(L);
    api_push_instance(L, (*window)->instance);
    lua_setfield(L, -2, "instance");
    api_push_value(L, widget ? &widget->value : &NIL);
    lua_setfield(L, -2, "value");
    own_lua_set_string(L, "error", widget && widget->error ? widget->error->bytes : NULL);
    own_lua_set_string(L, "title", (*window)->title->bytes);
    own_lua_set_boolean(L, "background", is_background((*window)->process));
    own_lua_append(L);
  }
  return 1;
}

static int l_tools(lua_State *L) {
  lua_newtable(L);
  array_each (tool, &sim_check_present(L)->tools) {
    lua_newtable(L);
    own_lua_set_string(L, "name",
                       tool_is_listed((*tool)->program) ? pack_name_of_tool((*tool)->program) : (*tool)->program->name);
    own_lua_set_boolean(L, "background", is_background(*tool));
    api_push_instance(L, (*tool)->gui);
    lua_setfield(L, -2, "gui");
    own_lua_append(L);
  }
  return 1;
}

static int l_camera(lua_State *L) {
  api_push_instance(L, camera_of(sim_check_present(L)));
  return 1;
}

static int l_pointer_use(lua_State *L) {
  PointerUse use = drag_pointer_use(sim_check_present(L));
  return give_string(L, use == USE_CAPTURED ? "captured" : use == USE_BOX ? "box" : "other");
}

static const luaL_Reg PRIMITIVES[] = {
    {"pointerUse", l_pointer_use},
    {"camera", l_camera},
    {"send", l_send},
    {"settle", l_settle},
    {"isTool", l_is_tool},
    {"motion", l_motion},
    {"leap", l_leap},
    {"gap", l_gap},
    {"locate", sim_locate},
    {"notifications", sim_take_notifications},
    {"windows", l_windows},
    {"tools", l_tools},
    {NULL, NULL},
};

// Leaves an enum's name or number as its item, a number's digits as the number, and a SimPlayer as its UserId.
static void check_argument(lua_State *L, int index, const char *type) {
  int top = lua_gettop(L);
  const char *enum_name = strstr(type, "Enum.");
  for (EnumId id = 0; enum_name && id < ENUM_COUNT; id++)
    if (strcmp(enum_name + strlen("Enum."), enum_types[id].name) == 0)
      api_push_enum(L, id, api_check_enum(L, index, id));
  if (strcmp(type, "number") == 0) lua_pushnumber(L, luaL_checknumber(L, index));
  if (strcmp(type, "SimPlayer") == 0) lua_pushinteger(L, sim_check_at(L, index)->id);
  if (lua_gettop(L) > top) lua_replace(L, index);
  if (strcmp(type, "string") == 0) luaL_checkstring(L, index);
  if (strcmp(type, "Vector3") == 0) api_check_vector(L, index);
  if (class_named(type)) api_check_instance(L, index, class_named(type));
}

// An optional instance may be left out but may not be nil, as that is most likely a search that found nothing.
static void check_arguments(lua_State *L, const char *signature) {
  char type[32];
  int index = 2, length;
  for (const char *at = signature; sscanf(at, "%*[^:)]: %31[^?,)]%n", type, &length) == 1; at += length, index++) {
    bool is_left_out = class_named(type) ? lua_isnone(L, index) : lua_isnoneornil(L, index);
    if (strncmp(at, "(...", 4) == 0)
      while (index <= lua_gettop(L)) check_argument(L, index++, type);
    else if (at[length] != '?' || !is_left_out)
      check_argument(L, index, type);
  }
}

// An error is raised again from here, so that it names the spec's line in place of one in actions.lua.
static int finish_action(lua_State *L, int status, lua_KContext context) {
  (void)context;
  if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(L);
  budget_check(L);
  const char *message = lua_tostring(L, -1);
  return luaL_error(L, "%s", strncmp(message, ACTIONS, strlen(ACTIONS)) == 0 ? strchr(message, ' ') + 1 : message);
}

int sim_action(lua_State *L) {
  const ApiMember *row = lua_touserdata(L, API_METHOD_ROW);
  check_arguments(L, row->signature);
  sim_check_present(L);
  api_push_builtin(L, ACTIONS, PRIMITIVES);
  lua_getfield(L, -1, row->name);
  lua_insert(L, 1);
  lua_pop(L, 1);
  return finish_action(L, lua_pcallk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, 0, finish_action), 0);
}

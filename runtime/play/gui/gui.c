#include "play/gui/gui.h"
#include "base/system.h"
#include "play/controls/controls.h"
#include "play/gui/engine.h"
#include "play/player_state.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "process/side.h"

// A server waits this many times as long as its last look at the watched properties took.
#define REST_RATIO 10

static bool has_watches;
static double next_check, checked_screens;
static Array(UserId) departed; // the players whose views are yet to be dropped

static void observe(const Change *change) {
  gui_engine_observe(change);
  if (change->kind == CHANGE_REMOVE && change->instance->class == CLASS_PLAYER && gui_engine_is_open())
    array_push(&departed, (UserId)instance_property(change->instance, PROP_USER_ID).integer);
}

static void restore_core(Process *stopped) {
  Player *player = player_of(stopped);
  if (!player || !player->state->hidden_core) return;
  array_each (other, &processes)
    if (*other != stopped && (*other)->editor == stopped->editor && process_is_local(*other)) return;
  player->state->hidden_core = 0;
}

static const ProcessWatcher watcher = {.stopped = restore_core};

void gui_open(void) {
  world_observe_for(observe, ROUTINE_NONE);
  side_observer = gui_engine_observe_side;
  process_watch(&watcher);
}

void gui_close(void) {
  process_unwatch(&watcher);
  world_unobserve(observe);
  gui_engine_close();
  array_free(&departed);
  has_watches = false;
  next_check = 0;
}

static lua_State *begin(Player *viewer) {
  array_each (id, &departed) {
    lua_pushinteger(gui_engine_begin(NULL), *id);
    gui_engine_call(GUI_MODULE("views"), "leave");
  }
  departed.count = 0;
  return gui_engine_begin(viewer);
}

static lua_State *begin_with(Player *viewer, const Instance *instance) {
  lua_State *L = begin(viewer);
  lua_pushinteger(L, (lua_Integer)instance->id);
  return L;
}

static void check_watches(Player *viewer) {
  begin(viewer);
  gui_engine_call(GUI_MODULE("results"), "check");
}

// A number that changes when any player's screen does.
static double digest_screens(void) {
  double digest = gui_inset() / 4096.0;
  array_each (player, &players) digest += gui_screen_size(*player).x * 65536.0 + gui_screen_size(*player).y;
  return digest;
}

double gui_next_work(void) {
  bool is_due = has_watches && (gui_engine_has_changes(false) || digest_screens() != checked_screens);
  return is_due ? fmax(scheduler_now(), next_check) : INFINITY;
}

void gui_tick(double now) {
  if (now < gui_next_work()) return;
  double began = system_seconds();
  checked_screens = digest_screens();
  gui_engine_has_changes(true);
  if (script_side() != SIDE_PAGE) check_watches(NULL);
  if (script_side() == SIDE_SERVER) {
    next_check = now + (system_seconds() - began) * REST_RATIO;
    return;
  }
  array_each (player, &players) check_watches(*player);
}

float gui_inset(void) { return controls_screen.inset; }

Vec2 gui_screen_size(const Player *viewer) {
  return viewer ? camera_viewport(viewer).size : controls_screen.viewport.size;
}

Player *gui_viewer(const Instance *instance) {
  Player *player = player_of(process_current());
  if (player || script_side() != SIDE_BOTH) return player;
  if (instance->local) return player_find(instance->owner);
  return instance->personal && instance_player(instance) ? player_for(instance_player(instance)) : NULL;
}

Value gui_read(Player *viewer, const Instance *instance, PropertyId property) {
  lua_State *L = begin_with(viewer, instance);
  lua_pushstring(L, properties[property].name);
  gui_engine_call(GUI_MODULE("results"), "read");
  if (lua_gettop(L) == 0) return property_default(property);
  switch (properties[property].type) {
  case VALUE_BOOLEAN: return value_boolean(lua_toboolean(L, 1));
  case VALUE_NUMBER: return value_number(lua_tonumber(L, 1));
  case VALUE_TEXT: return value_bytes(lua_tostring(L, 1), lua_rawlen(L, 1));
  default: return (Value){VALUE_VECTOR2, .floats = {(float)lua_tonumber(L, 1), (float)lua_tonumber(L, 2)}};
  }
}

void gui_watch(Player *viewer, const Instance *instance, PropertyId property) {
  lua_pushstring(begin_with(viewer, instance), properties[property].name);
  gui_engine_call(GUI_MODULE("results"), "watch");
  has_watches = true;
}

void gui_set_focus(Player *player, const Instance *box, bool has_focus, bool is_entered) {
  lua_pushboolean(begin_with(player, box), is_entered);
  gui_engine_call(GUI_MODULE("pointer"), has_focus ? "focus" : "blur");
}

Instance *gui_focus(Player *player) {
  if (!gui_engine_is_open()) return NULL;
  lua_State *L = begin(player);
  gui_engine_call(GUI_MODULE("pointer"), "focused");
  return lua_isinteger(L, 1) ? world_find((Id)lua_tointeger(L, 1)) : NULL;
}

unsigned gui_hidden_core(const Player *player) { return player->state->hidden_core; }
void gui_hide_core(Player *player, unsigned hidden) { player->state->hidden_core = hidden; }

void gui_notify(Player *player, const char *title, const char *text, const char *icon, double seconds) {
  lua_State *L = begin(player);
  lua_pushstring(L, title);
  lua_pushstring(L, text);
  lua_pushstring(L, icon);
  lua_pushnumber(L, seconds);
  gui_engine_call(GUI_MODULE("views"), "notify");
}

// UserInputService hears of a press or a move that a GUI has taken, as one that the game has processed.
static void announce(Player *player, const char *action, Vec3 point) {
  int state = strcmp(action, "down") == 0 ? STATE_BEGIN : strcmp(action, "up") == 0 ? STATE_END : STATE_CHANGE;
  int type = (int)point.z;
  player->state->controls.devices.position = glms_vec2(point);
  if (type <= TYPE_BUTTON_2) player->state->buttons[type] = state == STATE_BEGIN;
  user_input_announce(player, (UserInput){.type = type, .state = state}, true);
}

// `text` names a function of pointer.lua, unless it begins with "taken". The value of a pointer's action holds its
// place and its device, and `number` says which finger it is.
void gui_input(Player *player, const Input *input) {
  const Value *value = &input->value;
  bool is_point = value->type == VALUE_VECTOR3;
  if (is_point && !(vec3_is_finite(value->vector) && enum_item_valued(ENUM_USER_INPUT_TYPE, (int64_t)value->vector.z)))
    return;
  if (is_point && strncmp(input->text, "taken ", strlen("taken ")) == 0) {
    announce(player, input->text + strlen("taken "), value->vector);
    return;
  }
  lua_State *L = begin(player);
  lua_pushinteger(L, (lua_Integer)input->id);
  if (value->type == VALUE_TEXT) lua_pushlstring(L, value->text->bytes, value->text->length);
  if (value->type == VALUE_BOOLEAN) lua_pushboolean(L, value->boolean);
  if (is_point) {
    lua_pushnumber(L, value->vector.x);
    lua_pushnumber(L, value->vector.y);
    lua_pushinteger(L, (lua_Integer)value->vector.z);
    lua_pushinteger(L, input->number);
  }
  gui_engine_call(GUI_MODULE("pointer"), input->text);
}

#include "play/gui/engine.h"
#include "base/log.h"
#include "math/color.h"
#include "play/gui/events.h"
#include "play/gui/gui.h"
#include "play/starters.h"
#include "process/options.h"
#include "process/side.h"
#include "process/signal.h"
#include "world/local.h"
#include "world/packed.h"

// Instances that are freed without being destroyed stay known, so past this many all are forgotten.
enum { KNOWN_LIMIT = 40000 };

double (*engine_measure)(const char *text, size_t length, const char *family, int weight, bool is_italic);

static lua_State *state;
static Player *viewer;
static Map known; // the ids of the instances that Lua has read
static Map stale; // of each that has changed since: its id times PROP_LIMIT, plus the property, or plus 0 for a child
static bool must_forget, has_changes;

static UserId side(void) { return viewer && script_side() == SIDE_BOTH ? viewer->editor.id : 0; }
static Instance *to_instance(lua_State *L) { return world_find((Id)lua_tointeger(L, 1)); }

static const char *role_of(const Instance *instance) {
  if (instance->class == CLASS_FOLDER) return "folder";
  if (instance_is_a(instance, CLASS_GUI_OBJECT)) return "object";
  if (instance_is_a(instance, CLASS_UI_COMPONENT)) return "modifier";
  return instance_is_a(instance, CLASS_LAYER_COLLECTOR) ? "layer" : NULL;
}

static void push_floats(lua_State *L, const float *floats, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, floats[i]);
    own_lua_append(L);
  }
}

static void push_packed(lua_State *L, const Value *value) {
  lua_newtable(L);
  if (value->type == VALUE_FONT) {
    own_lua_set_string(L, "family", font_of(value).family);
    own_lua_set_integer(L, "weight", font_of(value).weight);
    own_lua_set_boolean(L, "italic", font_of(value).style);
    return;
  }
  Sequence sequence = sequence_of(value);
  for (int i = 0; i < sequence.count; i++) {
    push_floats(L, (const float *)&sequence.keypoints[i], 4);
    own_lua_append(L);
  }
}

static void push_value(lua_State *L, Value value) {
  switch (value.type) {
  case VALUE_BOOLEAN: lua_pushboolean(L, value.boolean); break;
  case VALUE_INTEGER: lua_pushinteger(L, value.integer); break;
  case VALUE_NUMBER: lua_pushnumber(L, value.number); break;
  case VALUE_TEXT: lua_pushlstring(L, value.text->bytes, value.text->length); break;
  case VALUE_COLOR3: lua_pushinteger(L, color_to_integer(value.color)); break;
  case VALUE_INSTANCE: lua_pushinteger(L, (lua_Integer)value.id); break;
  case VALUE_ENUM: lua_pushstring(L, enum_item_valued(value.item.type, value.item.value)->name); break;
  case VALUE_NIL: lua_pushboolean(L, false); break;
  default:
    if (value_is_packed(&value))
      push_packed(L, &value);
    else
      push_floats(L, (const float *)&value.frame, value_types[value.type].floats);
  }
}

// Pushes a table of the class's stored properties: their codes, by name.
static void push_codes(lua_State *L, ClassId class) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &classes[class]) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  for (PropertyId id = PROP_LIMIT - 1; id > PROP_NONE; id--) {
    const Property *row = &properties[id];
    bool is_stored = !row->view_of && !(row->flags & (PROPERTY_LAID_OUT | PROPERTY_INTERNAL));
    if (row->name && is_stored && class_is_a(class, row->class)) own_lua_set_integer(L, row->name, id);
  }
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &classes[class]);
}

static Field named_field(lua_State *L, const Instance *instance) {
  push_codes(L, instance->class);
  lua_pushvalue(L, 2);
  lua_rawget(L, -2);
  return field_of((PropertyId)lua_tointeger(L, -1));
}

// The functions of GuiHost, whose types are in host.lua.

static int l_describe(lua_State *L) {
  const Instance *instance = to_instance(L);
  if (!instance || instance->destroyed) return 0;
  if (role_of(instance)) map_put(&known, instance->id, &known);
  lua_pushstring(L, classes[instance->class].name);
  lua_pushstring(L, role_of(instance));
  return 2;
}

static int l_get(lua_State *L) {
  const Instance *instance = to_instance(L);
  Field field = instance ? named_field(L, instance) : field_of(PROP_NONE);
  if (field.property) push_value(L, local_get(side(), instance, field));
  return field.property != PROP_NONE;
}

static int l_all(lua_State *L) {
  const Instance *instance = to_instance(L);
  lua_createtable(L, 0, 32);
  if (!instance) return 1;
  push_codes(L, instance->class);
  for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
    push_value(L, local_get(side(), instance, field_of((PropertyId)lua_tointeger(L, -1))));
    lua_setfield(L, 2, lua_tostring(L, -3));
  }
  lua_pop(L, 1);
  return 1;
}

static int l_set(lua_State *L) {
  Instance *instance = to_instance(L);
  Value value = {VALUE_VECTOR2, .floats = {(float)lua_tonumber(L, 3), (float)lua_tonumber(L, 4)}};
  if (lua_type(L, 3) == LUA_TSTRING) value = value_bytes(lua_tostring(L, 3), lua_rawlen(L, 3));
  Field field = named_field(L, instance);
  if (field_check(field, &value, &(Problem){0})) side_set(&viewer->editor, instance, field, value);
  return 0;
}

static bool is_seen(const Instance *instance) {
  return !instance->local || (viewer && (!side() || instance->owner == side()));
}

static int l_children(lua_State *L) {
  const Instance *parent = to_instance(L), *child = NULL;
  lua_Integer room = lua_tointeger(L, 2);
  lua_newtable(L);
  while (parent && room >= 0 && (child = local_next_child(side(), parent, child))) {
    if (!role_of(child) || !is_seen(child)) continue;
    lua_pushinteger(L, (lua_Integer)child->id);
    own_lua_append(L);
    room--;
  }
  return 1;
}

static int l_screens(lua_State *L) {
  const Instance *gui = starters_gui(viewer->instance);
  lua_newtable(L);
  for (const Instance *item = gui; item;) {
    bool is_screen = item->class == CLASS_SCREEN_GUI;
    if (is_screen) lua_pushinteger(L, (lua_Integer)item->id);
    if (is_screen) own_lua_append(L);
    item = instance_next(item, gui);
  }
  return 1;
}

static int l_is_shown(lua_State *L) {
  const char *why = gui_why_unshown(viewer, to_instance(L), side(), lua_toboolean(L, 2) ? 0 : INFINITY);
  lua_pushboolean(L, !why);
  lua_pushstring(L, why);
  return 2;
}

static int l_measure(lua_State *L) {
  if (!engine_measure) return 0;
  lua_getfield(L, 2, "family");
  lua_getfield(L, 2, "weight");
  lua_getfield(L, 2, "italic");
  double width = engine_measure(lua_tostring(L, 1), lua_rawlen(L, 1), lua_tostring(L, 3), (int)lua_tointeger(L, 4),
                                lua_toboolean(L, 5));
  lua_pushnumber(L, width);
  return width >= 0;
}

static int l_fire(lua_State *L) {
  const Instance *instance = to_instance(L);
  GuiEvent event = {.x = (float)lua_tonumber(L, 3), .y = (float)lua_tonumber(L, 4), .device = (int)lua_tointeger(L, 5)};
  if (!instance) return 0;
  while (event.id < EVENT_COUNT && !(instance_is_a(instance, events[event.id].class) && events[event.id].name &&
                                     strcmp(events[event.id].name, lua_tostring(L, 2)) == 0))
    event.id++;
  if (event.id < EVENT_COUNT) gui_fire(viewer, instance, &event);
  return 0;
}

static int l_changed(lua_State *L) {
  Signal signal = {(Id)lua_tointeger(L, 1), EVENT_ONE_PROPERTY, value_string(lua_tostring(L, 2)).text};
  const Instance *instance = to_instance(L);
  bool has_one_viewer = instance->personal || instance->local;
  signal_fire_for(has_one_viewer ? NULL : viewer ? &viewer->editor : &signal_server, signal, NULL, 0);
  return 0;
}

static const luaL_Reg host_functions[] = {
    {"describe", l_describe},
    {"get", l_get},
    {"all", l_all},
    {"set", l_set},
    {"children", l_children},
    {"screens", l_screens},
    {"isShown", l_is_shown},
    {"measure", l_measure},
    {"fire", l_fire},
    {"changed", l_changed},
    {NULL, NULL},
};

void gui_engine_call(const char *module, const char *function) {
  Problem problem;
  // A page may cut off a script that has jammed, but must not do so while this state is half changed.
  budget_shield(true);
  if (!own_lua_call(state, module, function, lua_gettop(state), LUA_MULTRET, &problem)) {
    log_event("a GUI could not be laid out: %s", problem.message);
    must_forget = true;
  }
  budget_shield(false);
}

static void push_changes(lua_State *L) {
  lua_createtable(L, (int)stale.count * 2, 0);
  for (size_t i = 0; i < stale.capacity; i++) {
    uint64_t key = stale.entries[i].key;
    if (!key) continue;
    lua_pushinteger(L, (lua_Integer)(key / PROP_LIMIT));
    own_lua_append(L);
    lua_pushstring(L, key % PROP_LIMIT ? properties[key % PROP_LIMIT].name : "Children");
    own_lua_append(L);
  }
  map_free(&stale);
}

lua_State *gui_engine_begin(Player *player) {
  if (!state) {
    state = own_lua_open();
    own_lua_provide(state, GUI_MODULE("host"), host_functions);
  }
  viewer = player;
  lua_settop(state, 0);
  if (must_forget || known.count > KNOWN_LIMIT) {
    must_forget = false;
    map_free(&known);
    gui_engine_call(GUI_MODULE("views"), "forget");
  }
  lua_pushinteger(state, player ? player->editor.id : 0);
  lua_pushnumber(state, gui_screen_size(player).x);
  lua_pushnumber(state, gui_screen_size(player).y);
  lua_pushnumber(state, gui_inset());
  push_changes(state);
  gui_engine_call(GUI_MODULE("views"), "enter");
  return state;
}

bool gui_engine_is_open(void) { return state != NULL; }

bool gui_engine_has_changes(bool take) {
  bool had_changes = has_changes;
  has_changes = has_changes && !take;
  return had_changes;
}

void gui_engine_forget(void) { must_forget = has_changes = state != NULL; }

static void note(Id id, PropertyId property) {
  if (!id || !map_get(&known, id)) return;
  map_put(&stale, id * PROP_LIMIT + property, &stale);
  has_changes = true;
}

void gui_engine_observe(const Change *change) {
  if (known.count == 0) return;
  // What comes by world_enter has no change of Parent.
  if (change->kind == CHANGE_ADD && role_of(change->instance)) note(instance_id(change->instance->parent), PROP_NONE);
  if (change->kind != CHANGE_SET || change->field.kind != FIELD_PROPERTY) return;
  note(change->instance->id, change->field.property);
  if (change->field.property != PROP_PARENT || !role_of(change->instance)) return;
  note(instance_id(change->instance->parent), PROP_NONE);
  if (change->before.type == VALUE_INSTANCE) note(change->before.id, PROP_NONE);
}

// Only specs have such changes. A move is rare enough that nothing finer is done for it.
void gui_engine_observe_side(const Change *change) {
  if (change->field.property == PROP_PARENT && role_of(change->instance)) gui_engine_forget();
  if (change->field.kind == FIELD_PROPERTY) note(change->instance->id, change->field.property);
}

void gui_engine_close(void) {
  if (state) lua_close(state);
  state = NULL;
  map_free(&known);
  map_free(&stale);
  must_forget = has_changes = false;
}

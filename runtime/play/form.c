#include "play/form.h"
#include "lua/own_lua.h"
#include "math/color.h"
#include "play/rows.h"
#include "world/world.h"
#include <string.h>
#include <utf8proc.h>

enum { TYPED_LIMIT = 127 }; // bytes of a number, a vector or a hex code
enum { GARBAGE_KILOBYTES = 1024 };

// What Lua has no type for goes into a userdata, and so does a table: copying a script's would take unbounded time.
static int push_value(lua_State *L, Value value) {
  switch (value.type) {
  case VALUE_NIL: lua_pushnil(L); break;
  case VALUE_BOOLEAN: lua_pushboolean(L, value.boolean); break;
  case VALUE_INTEGER: lua_pushinteger(L, value.integer); break;
  case VALUE_NUMBER: lua_pushnumber(L, value.number); break;
  case VALUE_TEXT: lua_pushlstring(L, value.text->bytes, value.text->length); break;
  default: memcpy(lua_newuserdatauv(L, sizeof value, 0), &value, sizeof value);
  }
  return 1;
}

static Value to_value(lua_State *L, int at);

// The tables that form.lua makes are small, and have only names for keys.
static Value to_table(lua_State *L, int at) {
  uint32_t pairs = 0;
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) pairs++;
  Value table = value_table(0, pairs);
  Value *item = table.table->items;
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
    *item++ = value_retain(to_value(L, -2));
    *item++ = value_retain(to_value(L, -1));
  }
  return table;
}

static Value to_value(lua_State *L, int at) {
  switch (lua_type(L, at)) {
  case LUA_TBOOLEAN: return value_boolean(lua_toboolean(L, at));
  case LUA_TNUMBER:
    return lua_isinteger(L, at) ? value_integer(lua_tointeger(L, at)) : value_number(lua_tonumber(L, at));
  case LUA_TSTRING: return value_bytes(lua_tostring(L, at), lua_rawlen(L, at));
  case LUA_TTABLE: return to_table(L, lua_absindex(L, at));
  case LUA_TUSERDATA: return *(Value *)lua_touserdata(L, at);
  default: return NIL;
  }
}

// The first argument, unless it is a string, which the functions below would only intern for nothing.
static Value argument(lua_State *L) { return lua_type(L, 1) == LUA_TSTRING ? NIL : to_value(L, 1); }

static Value check_argument(lua_State *L, ValueType type) {
  Value value = argument(L);
  luaL_argexpected(L, value.type == type, 1, value_type_name(type));
  return value;
}

// The functions of FormHost, whose types are in form_host.lua.

static int l_type_of(lua_State *L) {
  lua_pushstring(L, lua_isuserdata(L, 1) ? value_type_name(argument(L).type) : luaL_typename(L, 1));
  return 1;
}

static int l_is_finite(lua_State *L) {
  Value value = argument(L);
  return push_value(L, value_boolean(value_is_finite(&value)));
}

static int l_is_drawable(lua_State *L) {
  const Instance *instance = argument(L).type == VALUE_INSTANCE ? world_find(argument(L).id) : NULL;
  return push_value(L, value_boolean(instance && (instance->is_part || instance->class == CLASS_MODEL)));
}

static int l_name_of(lua_State *L) {
  Value value = argument(L);
  if (value.type == VALUE_ENUM)
    lua_pushstring(L, enum_item_valued(value.item.type, value.item.value)->name);
  else
    lua_pushstring(L, lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : NULL);
  return 1;
}

static int l_size(lua_State *L) {
  const Table *table = check_argument(L, VALUE_TABLE).table;
  lua_pushinteger(L, table->length);
  lua_pushinteger(L, table->pairs);
  return 2;
}

static int l_item(lua_State *L) {
  const Table *table = check_argument(L, VALUE_TABLE).table;
  lua_Unsigned at = (lua_Unsigned)lua_tointeger(L, 2) - 1;
  return push_value(L, at < table->length + 2 * (size_t)table->pairs ? table->items[at] : NIL);
}

static int l_vector(lua_State *L) {
  return push_value(
      L, value_vector(vec3_of((float)lua_tonumber(L, 1), (float)lua_tonumber(L, 2), (float)lua_tonumber(L, 3))));
}

static int l_components(lua_State *L) {
  Vec3 vector = check_argument(L, VALUE_VECTOR3).vector;
  for (int i = 0; i < 3; i++) lua_pushnumber(L, vector.raw[i]);
  return 3;
}

static int l_color(lua_State *L) {
  Color3 color;
  return push_value(L, color_from_hex(luaL_checkstring(L, 1), lua_rawlen(L, 1), &color) ? value_color(color) : NIL);
}

static int l_hex(lua_State *L) {
  char digits[7];
  color_to_hex(check_argument(L, VALUE_COLOR3).color, digits);
  lua_pushstring(L, digits);
  return 1;
}

static int l_plain(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) return push_value(L, NIL);
  const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)lua_tostring(L, 1), *end = at + lua_rawlen(L, 1);
  char plain[TYPED_LIMIT];
  size_t length = 0;
  for (utf8proc_ssize_t size; at < end; at += size) {
    utf8proc_int32_t point;
    size = utf8proc_iterate(at, end - at, &point);
    if (size < 0) return push_value(L, NIL);
    if (utf8proc_get_property(point)->ignorable) continue;
    if (point < ' ' || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS) point = ' ';
    if (point == 0x2212) point = '-';
    if (point > '~' || length == TYPED_LIMIT) return push_value(L, NIL);
    if (point != ' ' || length > 0) plain[length++] = (char)point;
  }
  while (length > 0 && plain[length - 1] == ' ') length--;
  lua_pushlstring(L, plain, length);
  return 1;
}

static int l_rows_problem(lua_State *L) {
  Problem problem;
  lua_pushstring(L, rows_check(check_argument(L, VALUE_TABLE).table, &problem) ? NULL : problem.message);
  return 1;
}

static int l_find_row(lua_State *L) {
  Row row;
  if (!rows_find(check_argument(L, VALUE_TABLE).table, to_value(L, 2), &row)) return 0;
  lua_createtable(L, 0, ROW_KEY_COUNT);
  for (RowKey key = 0; key < ROW_KEY_COUNT; key++) {
    push_value(L, row.values[key]);
    lua_setfield(L, -2, row_key_names[key]);
  }
  return 1;
}

static const luaL_Reg host_functions[] = {
    {"typeOf", l_type_of},
    {"isFinite", l_is_finite},
    {"isDrawable", l_is_drawable},
    {"nameOf", l_name_of},
    {"size", l_size},
    {"item", l_item},
    {"vector", l_vector},
    {"components", l_components},
    {"color", l_color},
    {"hex", l_hex},
    {"plain", l_plain},
    {"rowsProblem", l_rows_problem},
    {"findRow", l_find_row},
    {NULL, NULL},
};

// These two write and read a member of the table on top.
static void set_member(lua_State *L, const char *key, Value value) {
  push_value(L, value);
  lua_setfield(L, -2, key);
}

static Value member(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  Value value = to_value(L, -1);
  lua_pop(L, 1);
  return value;
}

// Returns a state with form.lua's table alone on its stack.
static lua_State *open_state(void) {
  lua_State *L = own_lua_open();
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  luaL_newlib(L, host_functions);
  set_member(L, "MAX_FIELDS", value_integer(WIDGETS_PER_WINDOW));
  set_member(L, "MAX_TEXT", value_integer(WIDGET_TEXT_LIMIT));
  lua_setfield(L, -2, "runtime.play.form_host");
  lua_settop(L, 0);
  lua_getglobal(L, "require");
  lua_pushliteral(L, "runtime.play.form");
  lua_call(L, 1, 1);
  return L;
}

// Calls a function of form.lua with the value and the widget, if there is one. Returns the state with the result on
// top, or NULL. One state serves every window. It is opened when first needed, and outlasts the world.
static lua_State *call(const char *function, Value value, const Widget *widget, Problem *problem) {
  static lua_State *L;
  if (!L) L = open_state();
  lua_settop(L, 1);
  // Nobody pays for this state's memory, so copies of a script's long strings must not pile up in it.
  if (lua_gc(L, LUA_GCCOUNT) > GARBAGE_KILOBYTES) lua_gc(L, LUA_GCCOLLECT);
  lua_getfield(L, 1, function);
  push_value(L, value);
  if (widget) {
    lua_createtable(L, 0, 6);
    lua_pushstring(L, widget_type_names[widget->type]);
    lua_setfield(L, -2, "type");
    set_member(L, "min", value_number(widget->least));
    set_member(L, "max", value_number(widget->most));
    set_member(L, "options", widget->options);
    set_member(L, "value", widget->value);
    set_member(L, "readOnly", value_boolean(widget->read_only));
  }
  if (lua_pcall(L, widget ? 2 : 1, 1, 0) == LUA_OK) return L;
  problem_set(problem, "%s", lua_tostring(L, -1));
  return NULL;
}

static Text *text_member(lua_State *L, const char *key) {
  Text *text = lua_getfield(L, -1, key) == LUA_TSTRING ? to_value(L, -1).text : NULL;
  lua_pop(L, 1);
  return text;
}

static Widget to_widget(lua_State *L) {
  lua_getfield(L, -1, "type");
  WidgetType type = (WidgetType)luaL_checkoption(L, -1, NULL, widget_type_names);
  lua_pop(L, 1);
  return (Widget){.type = type,
                  .name = text_member(L, "name"),
                  .label = text_member(L, "label"),
                  .hint = text_member(L, "hint"),
                  .placeholder = text_member(L, "placeholder"),
                  .value = member(L, "value"),
                  .options = member(L, "options"),
                  .least = member(L, "min").number,
                  .most = member(L, "max").number,
                  .step = member(L, "step").number,
                  .lines = (int)member(L, "lines").integer,
                  .read_only = member(L, "readOnly").boolean,
                  .live = member(L, "live").boolean,
                  .submits = member(L, "submits").boolean,
                  .compact = member(L, "compact").boolean,
                  .slider = member(L, "slider").boolean,
                  .remembered = member(L, "remembered").boolean};
}

bool form_check(Value description, Form *form, Problem *problem) {
  lua_State *L = call("check", description, NULL, problem);
  if (!L) return false;
  form->title = text_member(L, "title");
  form->count = lua_rawlen(L, -1);
  for (size_t i = 0; i < form->count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    form->widgets[i] = to_widget(L);
    lua_pop(L, 1);
  }
  return true;
}

bool form_check_title(Value title, Problem *problem) { return call("checkTitle", title, NULL, problem) != NULL; }

bool form_convert(const Widget *widget, Value *value, Problem *problem) {
  lua_State *L = call("convert", *value, widget, problem);
  if (L) *value = to_value(L, -1);
  return L != NULL;
}

bool form_edit(const Widget *widget, Value given, FormEdit *edit, Problem *problem) {
  lua_State *L = call("edit", given, widget, problem);
  if (L) *edit = (FormEdit){member(L, "value"), member(L, "kept"), member(L, "typed")};
  return L != NULL;
}

bool form_read(const Widget *widget, Value *value, Problem *problem) {
  FormEdit edit;
  if (!form_edit(widget, *value, &edit, problem)) return false;
  *value = edit.value;
  return true;
}

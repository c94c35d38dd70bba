#include "api/values/copy.h"
#include "api/api.h"
#include "lua/budget.h"
#include "lua/frozen.h"

enum { DEPTH_LIMIT = 32, ITEM_LIMIT = 200000, TEXT_BYTES_LIMIT = 16 << 20, ARGUMENT_LIMIT = 200 };

typedef struct {
  lua_State *L;
  int depth;
  size_t items, text_bytes;
  bool is_for_remote;
} Copy;

static Value copy_in(Copy *copy, int index);

static void count_entries(Copy *copy, int table, uint32_t *length, uint32_t *pairs) {
  lua_State *L = copy->L;
  uint32_t entries = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), entries++)
    if (++copy->items > ITEM_LIMIT) luaL_error(L, "a table of more than %d values cannot be copied", ITEM_LIMIT);
  for (*length = 0; lua_rawgeti(L, table, *length + 1) != LUA_TNIL; lua_pop(L, 1)) ++*length;
  lua_pop(L, 1);
  *pairs = entries - *length;
}

static bool is_list_key(lua_State *L, int index, uint32_t length) {
  return lua_isinteger(L, index) && lua_tointeger(L, index) >= 1 && lua_tointeger(L, index) <= length;
}

static Value copy_table(Copy *copy, int index) {
  lua_State *L = copy->L;
  if (++copy->depth > DEPTH_LIMIT)
    luaL_error(L, "a table that holds itself, or nests over %d deep, cannot be copied", DEPTH_LIMIT);
  luaL_checkstack(L, 6, NULL);
  budget_check(L);
  lua_pushvalue(L, index);
  frozen_open(L, -1);
  int table = lua_gettop(L);
  uint32_t length, pairs;
  count_entries(copy, table, &length, &pairs);
  Value value = value_table(length, pairs);
  Value *items = value.table->items, *pair = items + length;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    Value item = copy_in(copy, -1);
    if (is_list_key(L, -2, length)) {
      items[lua_tointeger(L, -2) - 1] = value_retain(item);
    } else if (pair < items + length + 2 * (size_t)pairs) {
      *pair++ = value_retain(copy_in(copy, -2));
      *pair++ = value_retain(item);
    }
  }
  lua_pop(L, 1);
  copy->depth--;
  return value;
}

static Value copy_bytes(Copy *copy, const char *bytes, size_t length) {
  if ((copy->text_bytes += length) > TEXT_BYTES_LIMIT)
    luaL_error(copy->L, "more than %d MB of text cannot be copied", TEXT_BYTES_LIMIT >> 20);
  return value_bytes(bytes, length);
}

static Value copy_string(Copy *copy, int index) {
  size_t length;
  const char *bytes = lua_tolstring(copy->L, index, &length);
  return copy_bytes(copy, bytes, length);
}

static Value copy_for_remote(Copy *copy, int index) {
  Value ray = {.type = VALUE_RAY};
  if (api_to_ray(copy->L, index, ray.ray)) return ray;
  size_t length;
  const char *bytes = api_to_buffer(copy->L, index, &length);
  return bytes ? (Value){VALUE_BUFFER, .text = copy_bytes(copy, bytes, length).text} : NIL;
}

static Value copy_other(Copy *copy, int index) {
  lua_State *L = copy->L;
  Value value;
  if (values_to(L, index, &value)) return value;
  const Instance *instance = api_to_instance(L, index);
  if (instance) return value_instance(instance->id);
  if (copy->is_for_remote) return copy_for_remote(copy, index);
  const char *name =
      luaL_getmetafield(L, index, "__name") == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index);
  luaL_error(L, "a %s cannot be stored in the world or passed to another script", name);
  return NIL;
}

static Value copy_in(Copy *copy, int index) {
  lua_State *L = copy->L;
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: return NIL;
  case LUA_TBOOLEAN: return value_boolean(lua_toboolean(L, index));
  case LUA_TNUMBER:
    return lua_isinteger(L, index) ? value_integer(lua_tointeger(L, index)) : value_number(lua_tonumber(L, index));
  case LUA_TSTRING: return copy_string(copy, index);
  case LUA_TTABLE: return copy_table(copy, index);
  default: return copy_other(copy, lua_absindex(L, index));
  }
}

// Most of what scripts assign is a Vector3, a CFrame or the like.
Value api_check_value(lua_State *L, int index) {
  Value value;
  return values_to(L, index, &value) ? value : copy_in(&(Copy){.L = L}, index);
}

static Value copy_arguments(lua_State *L, int first, bool is_for_remote) {
  int count = lua_gettop(L) - first + 1;
  if (count > ARGUMENT_LIMIT) luaL_error(L, "at most %d values can be passed to another script", ARGUMENT_LIMIT);
  Value list = value_table(count > 0 ? (uint32_t)count : 0, 0);
  Copy copy = {L, .is_for_remote = is_for_remote};
  for (int i = 0; i < count; i++) list.table->items[i] = value_retain(copy_in(&copy, first + i));
  return list;
}

Value api_check_arguments(lua_State *L, int first) { return copy_arguments(L, first, false); }
Value api_check_remote_arguments(lua_State *L, int first) { return copy_arguments(L, first, true); }

Text *api_check_text(lua_State *L, int index) {
  dialect_check_text(L, index, NULL);
  return copy_string(&(Copy){.L = L}, index).text;
}

const char *api_excerpt(lua_State *L, int index) {
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  return lua_pushlstring(L, text, length < FIELD_NAME_LIMIT ? length : FIELD_NAME_LIMIT);
}

static void push_table(lua_State *L, const Table *table) {
  luaL_checkstack(L, 12, NULL);
  lua_createtable(L, (int)table->length, (int)table->pairs);
  for (uint32_t i = 0; i < table->length; i++) {
    api_push_value(L, &table->items[i]);
    lua_rawseti(L, -2, i + 1);
  }
  for (const Value *pair = table->items + table->length, *end = pair + 2 * (size_t)table->pairs; pair < end;
       pair += 2) {
    api_push_value(L, pair);
    api_push_value(L, pair + 1);
    if (lua_isnil(L, -2))
      lua_pop(L, 2);
    else
      lua_rawset(L, -3);
  }
}

void api_push_value(lua_State *L, const Value *value) {
  switch (value->type) {
  case VALUE_NIL: lua_pushnil(L); break;
  case VALUE_BOOLEAN: lua_pushboolean(L, value->boolean); break;
  case VALUE_INTEGER: give_integer(L, value->integer); break;
  case VALUE_NUMBER: lua_pushnumber(L, value->number); break;
  case VALUE_TEXT: lua_pushlstring(L, value->text->bytes, value->text->length); break;
  case VALUE_INSTANCE: api_push_instance(L, world_find(value->id)); break;
  case VALUE_TABLE: push_table(L, value->table); break;
  case VALUE_BUFFER: api_push_buffer(L, value->text); break;
  case VALUE_RAY: api_push_ray(L, value->ray[0], value->ray[1]); break;
  default: values_push(L, value);
  }
}

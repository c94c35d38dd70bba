// `Enum`, its enums and their items. Each is made when first asked for and then kept, so it works as a table key.
#include "api/values/datatype.h"
#include "base/suggest.h"
#include "world/lacking.h"
#include <string.h>

typedef struct {
  uint32_t tag;
  EnumId type;
} LuaEnum;

// The registry keeps each enum and item under the address of its row.
static bool push_kept(lua_State *L, const void *row) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, row) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

static int keep(lua_State *L, const void *row) {
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, row);
  return 1;
}

static int give_item(lua_State *L, EnumId type, const EnumItem *item) {
  if (!item) return give_nil(L);
  if (push_kept(L, item)) return 1;
  *(LuaEnumItem *)api_new_tagged(L, &api_enum_item, VALUE_ENUM, sizeof(LuaEnumItem), 0) =
      (LuaEnumItem){VALUE_ENUM, type, item};
  return keep(L, item);
}

// The user value of `Enum` and of each enum is a table of the members that have been asked for by name.
static void *new_namespace(lua_State *L, const ApiType *type, uint32_t tag) {
  void *block = api_new_tagged(L, type, tag, sizeof(LuaEnum), 1);
  lua_newtable(L);
  lua_setiuservalue(L, -2, 1);
  return block;
}

static int index_namespace(lua_State *L, lua_CFunction look_up) {
  lua_getiuservalue(L, 1, 1);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, 3) != LUA_TNIL) return 1;
  look_up(L);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, 3);
  return 1;
}

static bool push_method(lua_State *L, const ApiType *type, Suggestion *suggestion) {
  for (const ApiMember *row = type->methods; row->name; row++) {
    if (strcmp(row->name, suggestion->typed) == 0) {
      lua_pushcfunction(L, row->function);
      return true;
    }
    suggestion_offer(suggestion, row->name);
  }
  return false;
}

static int give_type(lua_State *L, EnumId type) {
  if (push_kept(L, &enum_types[type])) return 1;
  ((LuaEnum *)new_namespace(L, &api_enum, TAG_ENUM))->type = type;
  return keep(L, &enum_types[type]);
}

void api_push_enum(lua_State *L, EnumId type, int value) { give_item(L, type, enum_item_valued(type, value)); }

void values_open_enums(lua_State *L) {
  new_namespace(L, &api_enums, TAG_ENUMS);
  lua_setglobal(L, "Enum");
}

static void offer_items(Suggestion *suggestion, EnumId type) {
  for (size_t i = 0; i < enum_types[type].count; i++) suggestion_offer(suggestion, enum_types[type].items[i].name);
}

static const EnumItem *item_numbered(lua_State *L, int index, EnumId type) {
  int is_whole;
  lua_Integer number = lua_tointegerx(L, index, &is_whole);
  return is_whole ? enum_item_valued(type, number) : NULL;
}

static int wrong_item(lua_State *L, int index, EnumId type) {
  Suggestion suggestion = {.typed = datatype_name(L, index)};
  if (*suggestion.typed) offer_items(&suggestion, type);
  char wanted[64];
  snprintf(wanted, sizeof wanted, "Enum.%s", enum_types[type].name);
  if (!lua_isstring(L, index) && !api_tagged(L, index, VALUE_ENUM)) return luaL_typeerror(L, index, wanted);
  char given[64];
  snprintf(given, sizeof given, "%s", luaL_tolstring(L, index, NULL));
  return luaL_argerror(L, index,
                       lua_pushfstring(L, "%s expected, got %s%s", wanted, given, lacking_hint(wanted, &suggestion)));
}

int api_check_enum(lua_State *L, int index, EnumId type) {
  const LuaEnumItem *block = api_tagged(L, index, VALUE_ENUM);
  if (block && block->type == type) return block->item->value;
  const EnumItem *item = lua_type(L, index) == LUA_TNUMBER ? item_numbered(L, index, type)
                                                           : enum_item_named(type, datatype_name(L, index));
  return item ? item->value : wrong_item(L, lua_absindex(L, index), type);
}

static int look_up_type(lua_State *L) {
  Suggestion suggestion = {.typed = datatype_name(L, 2)};
  for (EnumId type = 0; type < ENUM_COUNT; type++) {
    if (strcmp(enum_types[type].name, suggestion.typed) == 0) return give_type(L, type);
    suggestion_offer(&suggestion, enum_types[type].name);
  }
  return push_method(L, &api_enums, &suggestion) ? 1 : datatype_no_member(L, "Enum", &suggestion);
}

static int index_enums(lua_State *L) { return index_namespace(L, look_up_type); }

static int get_enums(lua_State *L) {
  lua_createtable(L, ENUM_COUNT, 0);
  for (EnumId type = 0; type < ENUM_COUNT; type++) {
    give_type(L, type);
    lua_rawseti(L, -2, type + 1);
  }
  return 1;
}

static EnumId self_type(lua_State *L) { return ((LuaEnum *)api_check_tagged(L, 1, TAG_ENUM, "Enum"))->type; }

static int look_up_item(lua_State *L) {
  EnumId type = self_type(L);
  Suggestion suggestion = {.typed = datatype_name(L, 2)};
  const EnumItem *item = enum_item_named(type, suggestion.typed);
  if (item) return give_item(L, type, item);
  if (push_method(L, &api_enum, &suggestion)) return 1;
  offer_items(&suggestion, type);
  return datatype_no_member(L, lua_pushfstring(L, "Enum.%s", enum_types[type].name), &suggestion);
}

static int index_enum(lua_State *L) { return index_namespace(L, look_up_item); }
static int enum_as_text(lua_State *L) { return give_string(L, enum_types[self_type(L)].name); }

static int get_items(lua_State *L) {
  EnumId type = self_type(L);
  lua_createtable(L, (int)enum_types[type].count, 0);
  for (size_t i = 0; i < enum_types[type].count; i++) {
    give_item(L, type, &enum_types[type].items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int from_name(lua_State *L) {
  EnumId type = self_type(L);
  luaL_checkstring(L, 2);
  return give_item(L, type, enum_item_named(type, datatype_name(L, 2)));
}

static int from_value(lua_State *L) {
  EnumId type = self_type(L);
  luaL_checknumber(L, 2);
  return give_item(L, type, item_numbered(L, 2, type));
}

static const LuaEnumItem *self_item(lua_State *L) { return api_check_tagged(L, 1, VALUE_ENUM, "EnumItem"); }
static int get_name(lua_State *L) { return give_string(L, self_item(L)->item->name); }
static int get_value(lua_State *L) { return give_integer(L, self_item(L)->item->value); }
static int get_type(lua_State *L) { return give_type(L, self_item(L)->type); }

static int is_a(lua_State *L) {
  const char *name = enum_types[self_item(L)->type].name;
  return give_boolean(L, strcmp(name, luaL_checkstring(L, 2)) == 0);
}

static int item_as_text(lua_State *L) {
  lua_pushfstring(L, "Enum.%s.%s", enum_types[self_item(L)->type].name, self_item(L)->item->name);
  return 1;
}

// clang-format off
const ApiType api_enums = {
  "Enums", "The global `Enum`, which holds every enum by name.",
  .methods = (const ApiMember[]){{"GetEnums", get_enums, "(): Enum[]", "Every enum."}, {0}},
  .operators = (const ApiMember[]){{"__index", index_enums, "(string): Enum", "The enum of that name."}, {0}},
};

const ApiType api_enum = {
  "Enum", "A set of named choices, such as Enum.Material.",
  .methods = (const ApiMember[]){
    {"GetEnumItems", get_items, "(): EnumItem[]", "Its items, in order of value."},
    {"FromName", from_name, "(name: string): EnumItem?", "The item of that name, if any."},
    {"FromValue", from_value, "(value: integer): EnumItem?", "The item of that value, if any."},
    {0}},
  .operators = (const ApiMember[]){
    {"__index", index_enum, "(string): EnumItem", "The item of that name."},
    {"__tostring", enum_as_text, "(): string", "Its name."},
    {0}},
};

const ApiType api_enum_item = {
  "EnumItem", "One choice of an enum. Its name or its number is accepted in its place.",
  .getters = (const ApiMember[]){
    {"Name", get_name, "string", "Its name."},
    {"Value", get_value, "integer", "Its number."},
    {"EnumType", get_type, "Enum", "The enum that it belongs to."},
    {0}},
  .methods = (const ApiMember[]){
    {"IsA", is_a, "(enumName: string): boolean", "Whether it belongs to the enum of that name."}, {0}},
  .operators = (const ApiMember[]){{"__tostring", item_as_text, "(): string", "Its full dotted name."}, {0}},
};

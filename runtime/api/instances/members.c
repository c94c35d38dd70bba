// Each class has a table of its members by name, built from the class table and the ApiTypes. It holds a property's id,
// -1 - id for an event, the function for a method, and the row for a getter or setter.
#include "api/instances/members.h"
#include "api/api.h"
#include "api/instances/humanoid.h"
#include "api/services/offline.h"
#include "api/spellings.h"
#include "api/values/datatype.h"
#include "base/suggest.h"
#include "lua/stash.h"
#include "play/welds.h"
#include "world/lacking.h"
#include <string.h>

// The first upvalue is Vector3's metatable, for datatype_new: positions are what scripts read most.
#define READABLE lua_upvalueindex(2)
#define WRITABLE lua_upvalueindex(3)

static void offer_members(lua_State *L, Suggestion *suggestion) {
  for (lua_pushnil(L); lua_next(L, READABLE); lua_pop(L, 1)) suggestion_offer(suggestion, lua_tostring(L, -2));
}

static bool stands_in_for_service(const Instance *instance) {
  return instance->parent == world_service(CLASS_DATA_MODEL) && lacking_has(LACKING_SERVICES, instance->name->bytes);
}

static int raise_no_member(lua_State *L, const Instance *instance) {
  enum { CHILDREN_OFFERED = 200 };
  if (lua_type(L, 2) != LUA_TSTRING)
    return luaL_error(L, "%s cannot be indexed with a %s", classes[instance->class].name, luaL_typename(L, 2));
  Suggestion suggestion = {.typed = lua_tostring(L, 2)};
  offer_members(L, &suggestion);
  int offered = 0;
  for (const Instance *child = instance->first_child; child && offered++ < CHILDREN_OFFERED;
       child = child->next_sibling)
    if (process_sees(process_current(), child)) suggestion_offer(&suggestion, child->name->bytes);
  if (!suggestion.best && stands_in_for_service(instance))
    return luaL_error(L, "%s is not a valid member of %s; Roblox has that service, but Blockyard lacks it",
                      api_excerpt(L, 2), instance->name->bytes);
  return luaL_error(L, "%s is not a valid member of %s \"%s\"%s", api_excerpt(L, 2), classes[instance->class].name,
                    instance_full_name(instance)->bytes, lacking_member_hint(instance->class, &suggestion));
}

static bool push_child(lua_State *L, Instance *parent, int key) {
  size_t length;
  const char *name = lua_tolstring(L, key, &length);
  const Instance *child = api_find_child(parent, name, length);
  if (!child) return false;
  api_push_instance(L, child);
  return true;
}

// If the key is an older name of a member, this replaces it with the newer. In a .lua file, a property that begins with
// a small letter is more likely a mistake, and stays one.
static bool respell(lua_State *L) {
  if (!spellings_push_member(L)) return false;
  lua_pushvalue(L, -1);
  int kind = lua_rawget(L, READABLE);
  bool is_property = kind == LUA_TLIGHTUSERDATA || (kind == LUA_TNUMBER && lua_tointeger(L, -1) > 0);
  if (kind == LUA_TNIL || (is_property && dialect_of_caller(L) == DIALECT_LUA)) return false;
  lua_copy(L, -2, 2);
  return true;
}

// A place has Folders for the services that are not in the class table. One of offline.lua goes first, as in
// GetService.
static bool is_empty_stand_in(const Instance *child) {
  return child && child->class == CLASS_FOLDER && !child->first_child && instance_id(child->parent) == CLASS_DATA_MODEL;
}

static int read_member(lua_State *L);

static int read_other(lua_State *L) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  if (lua_type(L, 2) == LUA_TNUMBER && dialect_of_caller(L) == DIALECT_ROBLOX) dialect_to_text(L, 2, NULL);
  if (lua_type(L, 2) == LUA_TSTRING && push_child(L, instance, 2)) {
    if (is_empty_stand_in(api_to_instance(L, -1))) offline_push_service(L, lua_tostring(L, 2));
    return 1;
  }
  if (respell(L)) return read_member(L);
  if (instance->class == CLASS_DATA_MODEL && spellings_push_member(L) && push_child(L, instance, -1)) return 1;
  if (lua_type(L, 2) == LUA_TSTRING && offline_push_member(L, instance, lua_tostring(L, 2))) return 1;
  return raise_no_member(L, instance);
}

static void check_not_secret(lua_State *L, PropertyId property) {
  if (properties[property].flags & PROPERTY_SECRET && process_is_tool(process_current()))
    luaL_error(L, "a tool cannot see %s", properties[property].name);
}

static int push_numbered_member(lua_State *L, lua_Integer number) {
  // An instance that has moved out of the script's sight has no Parent, so that `if part.Parent` finds it gone.
  if (number == PROP_PARENT && api_is_out_of_sight(L, 1)) return 0;
  const Instance *instance = api_to_instance(L, 1);
  if (number < 0) {
    api_push_signal(L, signal_of(instance, (EventId)(-1 - number)));
    return 1;
  }
  check_not_secret(L, (PropertyId)number);
  Value value = api_read(instance, field_of((PropertyId)number));
  if (value.type == VALUE_VECTOR3)
    ((LuaVector *)datatype_new(L, VALUE_VECTOR3, sizeof(LuaVector)))->vector = value.vector;
  else
    api_push_value(L, &value);
  return 1;
}

static int call_accessor(lua_State *L, int arguments) {
  const ApiMember *accessor = lua_touserdata(L, -1);
  lua_settop(L, arguments);
  return accessor->function(L);
}

static int read_member(lua_State *L) {
  lua_pushvalue(L, 2);
  switch (lua_rawget(L, READABLE)) {
  case LUA_TFUNCTION: return 1;
  case LUA_TNUMBER: return push_numbered_member(L, lua_tointeger(L, -1));
  case LUA_TLIGHTUSERDATA: return call_accessor(L, 2);
  default: return read_other(L);
  }
}

// For Roblox code, a number can be a text, in Luau's spelling, and a numeral in a text can be a number.
static void coerce(lua_State *L, ValueType wanted) {
  if (wanted == VALUE_TEXT) {
    if (lua_type(L, 3) == LUA_TNUMBER) dialect_to_text(L, 3, NULL);
  } else if ((wanted == VALUE_NUMBER || wanted == VALUE_INTEGER) && lua_type(L, 3) == LUA_TSTRING &&
             lua_isnumber(L, 3) && dialect_of_caller(L) == DIALECT_ROBLOX) {
    lua_pushnumber(L, lua_tonumber(L, 3));
    lua_replace(L, 3);
  }
}

static int write_member(lua_State *L) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  lua_pushvalue(L, 2);
  int kind = lua_rawget(L, WRITABLE);
  if (kind == LUA_TLIGHTUSERDATA) return call_accessor(L, 3);
  if (kind == LUA_TNUMBER) {
    PropertyId property = (PropertyId)lua_tointeger(L, -1);
    check_not_secret(L, property);
    if (property == PROP_CFRAME && humanoid_move_rig(L, instance)) return 0;
    coerce(L, properties[property].type);
    api_write(L, instance, field_of(property), api_check_value(L, 3));
    if (properties[property].view_of) welds_leave_behind(instance);
    welds_catch_up();
    return 0;
  }
  lua_pushvalue(L, 2);
  if (lua_rawget(L, READABLE) == LUA_TNIL) return respell(L) ? write_member(L) : raise_no_member(L, instance);
  return luaL_error(L, "%s is read-only", lua_tostring(L, 2));
}

static int to_string(lua_State *L) {
  Value name = api_read(api_to_instance(L, 1), field_of(PROP_NAME));
  api_push_value(L, &name);
  return 1;
}

// These fill the two tables on top of the stack: the readable members, then the writable.
static void add_table_rows(lua_State *L, ClassId class) {
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    if (properties[id].class != class || properties[id].flags & PROPERTY_INTERNAL) continue;
    lua_pushinteger(L, id);
    lua_setfield(L, -3, properties[id].name);
    lua_pushinteger(L, id);
    lua_setfield(L, -2, properties[id].name);
  }
  for (int id = 0; id < EVENT_COUNT; id++) {
    if (events[id].class != class || !events[id].name) continue;
    lua_pushinteger(L, -1 - id);
    lua_setfield(L, -3, events[id].name);
  }
}

int (*members_wrapper)(lua_State *L, lua_CFunction binding);
static int call_wrapped(lua_State *L) { return members_wrapper(L, lua_tocfunction(L, lua_upvalueindex(1))); }
static int write_wrapped(lua_State *L) { return members_wrapper(L, write_member); }

static void add_type_rows(lua_State *L, const ApiType *type) {
  for (const ApiMember *method = type->methods; method && method->name; method++) {
    lua_pushcfunction(L, method->function);
    if (members_wrapper) lua_pushcclosure(L, call_wrapped, 1);
    lua_setfield(L, -3, method->name);
  }
  for (const ApiMember *getter = type->getters; getter && getter->name; getter++) {
    lua_pushlightuserdata(L, (void *)getter);
    lua_setfield(L, -3, getter->name);
  }
  for (const ApiMember *setter = type->setters; setter && setter->name; setter++) {
    lua_pushlightuserdata(L, (void *)setter);
    lua_setfield(L, -2, setter->name);
  }
}

static void add_group(lua_State *L, const ApiType *const *group, ClassId class) {
  for (; group && *group; group++)
    if (strcmp((*group)->name, classes[class].name) == 0) add_type_rows(L, *group);
}

static void add_members(lua_State *L, ClassId class) {
  if (classes[class].base) add_members(L, classes[class].base);
  add_table_rows(L, class);
  for (const ApiType *const *const *group = api_groups; *group; group++) add_group(L, *group, class);
  add_group(L, api_extra_types, class);
}

void members_push_metatable(lua_State *L, ClassId class, lua_CFunction finalizer) {
  if (stash_get(L, &classes[class]) == LUA_TTABLE) return;
  lua_pop(L, 1);
  luaL_checkstack(L, 8, NULL);
  lua_createtable(L, 0, 32);
  api_push_metatable(L, &api_vector3);
  lua_createtable(L, 0, 128);
  lua_createtable(L, 0, 32);
  add_members(L, class);
  lua_CFunction write = members_wrapper ? write_wrapped : write_member;
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", read_member}, {"__newindex", write}, {NULL, NULL}}, 3);
  luaL_setfuncs(L, (const luaL_Reg[]){{"__tostring", to_string}, {"__gc", finalizer}, {NULL, NULL}}, 0);
  lua_pushliteral(L, "Instance");
  lua_setfield(L, -2, "__name");
  lua_pushliteral(L, "The metatable is locked");
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, -1);
  stash_set(L, &classes[class]);
}

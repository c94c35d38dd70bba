// Each class has a table of its members by name, which is filled as scripts ask for them. It holds a property's id,
// -1 - id for an event, the function for a method, and the row for a getter or setter.
#include "api/instances/members.h"
#include "api/api.h"
#include "api/instances/humanoid.h"
#include "api/instances/member_list.h"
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
#define UNBOUND_CLASS lua_upvalueindex(4) // nil once the two tables have all of the class's members

int (*members_wrapper)(lua_State *L, lua_CFunction binding);
static int call_wrapped(lua_State *L) { return members_wrapper(L, lua_tocfunction(L, lua_upvalueindex(1))); }

// Takes the value on top, unless the table has that name already.
static void set_if_absent(lua_State *L, int table, const char *name) {
  bool is_absent = lua_getfield(L, table, name) == LUA_TNIL;
  lua_pop(L, is_absent ? 1 : 2);
  if (is_absent) lua_setfield(L, table, name);
}

static void bind(lua_State *L, const Member *member) {
  if (member->kind == MEMBER_METHOD) {
    lua_pushcfunction(L, member->row->function);
    if (members_wrapper) lua_pushcclosure(L, call_wrapped, 1);
  } else if (member->row) {
    lua_pushlightuserdata(L, (void *)member->row);
  } else {
    lua_pushinteger(L, member->kind == MEMBER_EVENT ? -1 - member->id : member->id);
  }
  if (member->kind == MEMBER_PROPERTY) {
    lua_pushvalue(L, -1);
    set_if_absent(L, WRITABLE, member->name);
  }
  set_if_absent(L, member->kind == MEMBER_SETTER ? WRITABLE : READABLE, member->name);
}

// Binds the members of that name, or all of them for NULL. Returns whether there are any. It goes backward, so that
// a member which is overridden is never bound, even if memory runs out partway.
static bool bind_named(lua_State *L, const char *name) {
  bool has_any = false;
  const Members *members = member_list((ClassId)lua_tointeger(L, UNBOUND_CLASS));
  for (size_t i = members->count; i-- > 0;) {
    const Member *member = &members->items[i];
    if (name && (*member->name != *name || strcmp(member->name, name) != 0)) continue;
    bind(L, member);
    has_any = true;
  }
  return has_any;
}

static bool has_key(lua_State *L, int table) {
  lua_pushvalue(L, 2);
  bool has = lua_rawget(L, table) != LUA_TNIL;
  lua_pop(L, 1);
  return has;
}

// For a key that was not found: returns whether it is worth looking again. A key that no new member explains, such as a
// child's name, has all the rest bound, so that no later one is searched for in the list.
static bool bind_more(lua_State *L) {
  if (lua_isnil(L, UNBOUND_CLASS)) return false;
  if (!has_key(L, READABLE) && !has_key(L, WRITABLE) && bind_named(L, datatype_name(L, 2))) return true;
  bind_named(L, NULL);
  lua_pushnil(L);
  lua_replace(L, UNBOUND_CLASS);
  return true;
}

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
  default: return bind_more(L) ? read_member(L) : read_other(L);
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
  if (bind_more(L)) return write_member(L);
  if (!has_key(L, READABLE)) return respell(L) ? write_member(L) : raise_no_member(L, instance);
  return luaL_error(L, "%s is read-only", lua_tostring(L, 2));
}

static int to_string(lua_State *L) {
  Value name = api_read(api_to_instance(L, 1), field_of(PROP_NAME));
  api_push_value(L, &name);
  return 1;
}

static int write_wrapped(lua_State *L) { return members_wrapper(L, write_member); }

void members_push_metatable(lua_State *L, ClassId class, lua_CFunction finalizer) {
  if (stash_get(L, &classes[class]) == LUA_TTABLE) return;
  lua_pop(L, 1);
  luaL_checkstack(L, 8, NULL);
  lua_createtable(L, 0, 32);
  api_push_metatable(L, &api_vector3);
  lua_createtable(L, 0, 128);
  lua_createtable(L, 0, 32);
  lua_pushinteger(L, class);
  lua_CFunction write = members_wrapper ? write_wrapped : write_member;
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", read_member}, {"__newindex", write}, {NULL, NULL}}, 4);
  luaL_setfuncs(L, (const luaL_Reg[]){{"__tostring", to_string}, {"__gc", finalizer}, {NULL, NULL}}, 0);
  lua_pushliteral(L, "Instance");
  lua_setfield(L, -2, "__name");
  lua_pushliteral(L, "The metatable is locked");
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, -1);
  stash_set(L, &classes[class]);
}

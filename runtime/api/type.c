// Metatables and global tables from ApiType rows. A member is bound the first time that a script asks for it.
#include "api/values/datatype.h"
#include "base/suggest.h"
#include "lua/stash.h"
#include "world/lacking.h"
#include <ctype.h>
#include <string.h>

// The upvalues of every metamethod. MEMBERS maps a name to its method, or to its getter's row.
#define METATABLE lua_upvalueindex(1)
#define MEMBERS lua_upvalueindex(2)
#define TYPE lua_upvalueindex(3)

enum { SHOWN_NAME_LIMIT = 100 };

static const ApiType *own_type(lua_State *L) { return lua_touserdata(L, TYPE); }

static const ApiMember *find_row(const ApiMember *rows, const char *name, bool any_initial) {
  for (const ApiMember *row = rows; row && row->name; row++) {
    bool same_initial = name[0] == row->name[0] || (any_initial && name[0] == tolower(row->name[0]));
    if (same_initial && strcmp(row->name + 1, name + 1) == 0) return row;
  }
  return NULL;
}

static void offer_rows(Suggestion *suggestion, const ApiMember *rows) {
  for (const ApiMember *row = rows; row && row->name; row++) suggestion_offer(suggestion, row->name);
}

const char *datatype_name(lua_State *L, int index) {
  size_t length = 0;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  return strlen(name) == length ? name : "";
}

int datatype_no_member(lua_State *L, const char *type_name, const Suggestion *suggestion) {
  if (lua_type(L, 2) != LUA_TSTRING)
    return luaL_error(L, "attempt to index %s with a %s", type_name, luaL_typename(L, 2));
  const char *name = lua_tostring(L, 2);
  name = lua_pushlstring(L, name, strnlen(name, SHOWN_NAME_LIMIT));
  return luaL_error(L, "%s is not a valid member of %s%s", name, type_name, lacking_hint(type_name, suggestion));
}

static int no_member(lua_State *L, const ApiType *type) {
  Suggestion suggestion = {.typed = datatype_name(L, 2)};
  offer_rows(&suggestion, type->getters);
  offer_rows(&suggestion, type->setters);
  offer_rows(&suggestion, type->methods);
  return datatype_no_member(L, type->name, &suggestion);
}

// Pushes what MEMBERS now holds for the key.
static void bind_member(lua_State *L) {
  const ApiType *type = own_type(L);
  const ApiMember *getter = find_row(type->getters, datatype_name(L, 2), true);
  const ApiMember *method = find_row(type->methods, datatype_name(L, 2), true);
  if (getter) {
    lua_pushlightuserdata(L, (void *)getter);
  } else if (method) {
    lua_pushvalue(L, METATABLE);
    lua_pushlightuserdata(L, (void *)method);
    lua_pushcclosure(L, method->function, 2);
  } else {
    no_member(L, type);
  }
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, MEMBERS);
}

int datatype_index(lua_State *L) {
  lua_pushvalue(L, 2);
  int found = lua_rawget(L, MEMBERS);
  if (found == LUA_TFUNCTION) return 1;
  if (found == LUA_TNIL) bind_member(L);
  const ApiMember *getter = lua_touserdata(L, -1);
  if (!getter) return 1;
  lua_settop(L, 2);
  return getter->function(L);
}

static int write_member(lua_State *L) {
  const ApiType *type = own_type(L);
  const char *name = datatype_name(L, 2);
  const ApiMember *setter = find_row(type->setters, name, false);
  if (setter) return setter->function(L);
  lua_pushvalue(L, 2);
  lua_gettable(L, 1); // raises if there is no such member
  return luaL_error(L, "%s of %s is read-only", name, type->name);
}

static int name_as_text(lua_State *L) { return give_string(L, own_type(L)->name); }

static const ApiMember default_operators[] = {{.name = "__index", datatype_index},
                                              {.name = "__newindex", write_member},
                                              {.name = "__tostring", name_as_text},
                                              {0}};

// The metatable and its MEMBERS are on top of the stack.
static void add_operators(lua_State *L, const ApiType *type, const ApiMember *rows) {
  for (const ApiMember *row = rows; row && row->name; row++) {
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, row->function, 3);
    lua_setfield(L, -3, row->name);
  }
}

static void build_metatable(lua_State *L, const ApiType *type) {
  luaL_checkstack(L, 6, NULL);
  lua_createtable(L, 0, 64); // sparse, so that finding a metamethod seldom meets a collision
  lua_newtable(L);
  add_operators(L, type, default_operators);
  add_operators(L, type, type->operators);
  lua_pop(L, 1);
  lua_pushstring(L, type->name);
  lua_setfield(L, -2, "__name");
  lua_pushliteral(L, "The metatable is locked");
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, -1);
  stash_set(L, type);
}

void api_push_metatable(lua_State *L, const ApiType *type) {
  if (stash_get(L, type) != LUA_TNIL) return;
  lua_pop(L, 1);
  build_metatable(L, type);
}

void *api_new_tagged(lua_State *L, const ApiType *type, uint32_t tag, size_t size, int user_values) {
  uint32_t *block = lua_newuserdatauv(L, size, user_values);
  *block = tag;
  api_push_metatable(L, type);
  lua_setmetatable(L, -2);
  return block;
}

static void push_static(lua_State *L, const ApiType *type, const ApiMember *row) {
  if (type->makes) type = type->makes;
  bool has_metatable = type->operators && !type->is_lazy;
  if (has_metatable) api_push_metatable(L, type);
  lua_pushcclosure(L, row->function, has_metatable);
}

void api_add_statics(lua_State *L, const ApiType *type) {
  for (const ApiMember *row = type->functions; row && row->name; row++) {
    push_static(L, type, row);
    lua_setfield(L, -2, row->name);
  }
  for (const ApiMember *row = type->constants; row && row->name; row++) {
    push_static(L, type, row);
    lua_call(L, 0, 1);
    lua_setfield(L, -2, row->name);
  }
}

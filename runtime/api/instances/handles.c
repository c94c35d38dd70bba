#include "api/instances/handles.h"
#include "api/api.h"
#include "api/instances/members.h"
#include "lua/stash.h"
#include "process/prefetch.h"

enum { GARBAGE_WORTH_COLLECTING = 4096 };

typedef struct {
  uint32_t tag;
  Id id;
} Handle;

static const char handles_key;

static void push_known_handle(lua_State *L, Id id) {
  stash_get(L, &handles_key);
  lua_rawgeti(L, -1, (lua_Integer)id);
}

void handles_open(lua_State *L) {
  prefetch_push_handle = push_known_handle;
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  stash_set(L, &handles_key);
}

// Fixed instances are not counted: their handles outlive a reset of the world.
static int finalize(lua_State *L) {
  const Handle *handle = lua_touserdata(L, 1);
  Instance *instance = handle->id >= FIRST_SERIAL ? world_find(handle->id) : NULL;
  if (instance) world_release(instance);
  return 0;
}

static void push_new_handle(lua_State *L, Instance *instance) {
  Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
  *handle = (Handle){VALUE_INSTANCE, instance->id};
  members_push_metatable(L, instance->class, finalize);
  lua_setmetatable(L, -2);
  if (instance->id >= FIRST_SERIAL) world_hold(instance);
  lua_pushvalue(L, -1);
  lua_rawseti(L, -3, (lua_Integer)instance->id);
}

void api_push_instance(lua_State *L, const Instance *instance) {
  if (!instance || (process_current() && !process_sees(process_current(), instance))) {
    lua_pushnil(L);
    return;
  }
  stash_get(L, &handles_key);
  if (lua_rawgeti(L, -1, (lua_Integer)instance->id) == LUA_TNIL) {
    lua_pop(L, 1);
    push_new_handle(L, (Instance *)instance);
  }
  lua_replace(L, -2);
}

Instance *api_to_instance(lua_State *L, int index) {
  const Handle *handle = api_tagged(L, index, VALUE_INSTANCE);
  if (!handle) return NULL;
  Instance *instance = world_find(handle->id);
  // As in Roblox, a LocalScript can go on using what the server has moved out of its sight.
  if (instance && (instance->public || actor->side || process_sees(process_current(), instance))) return instance;
  luaL_error(L,
             instance ? "that instance is out of this script's sight" : "that instance was part of an earlier world");
  return NULL;
}

bool api_is_out_of_sight(lua_State *L, int index) {
  const Instance *instance = world_find(((const Handle *)lua_touserdata(L, index))->id);
  return instance && !process_sees(process_current(), instance);
}

Instance *api_check_instance(lua_State *L, int index, ClassId class) {
  Instance *instance = api_to_instance(L, index);
  if (!instance) luaL_typeerror(L, index, classes[class].name);
  if (class != CLASS_INSTANCE && !instance_is_a(instance, class))
    luaL_argerror(L, index,
                  lua_pushfstring(L, "%s expected, got %s", classes[class].name, classes[instance->class].name));
  return instance;
}

Instance *api_self(lua_State *L, ClassId class) {
  value_drop_temporaries();
  Instance *instance = api_to_instance(L, 1);
  if (instance && (class == CLASS_INSTANCE || instance_is_a(instance, class))) return instance;
  lua_Debug call = {0};
  if (lua_getstack(L, 0, &call)) lua_getinfo(L, "n", &call);
  luaL_error(L, "%s is a method of %s: call it with ':', not '.'", call.name ? call.name : "this", classes[class].name);
  return NULL;
}

void api_collect_garbage(void) {
  if (world_garbage() >= GARBAGE_WORTH_COLLECTING) world_collect();
}

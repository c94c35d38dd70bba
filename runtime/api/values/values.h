// Vector3, CFrame and the other plain value types in Lua.
#pragma once
#include "api/type.h"
#include "world/value.h"

// Every userdata of the API starts with one of these, so a type check is one comparison. The tags below
// TAG_SIGNAL are ValueTypes.
enum {
  TAG_SIGNAL = VALUE_TYPE_COUNT,
  TAG_CONNECTION,
  TAG_RAY,
  TAG_RANDOM,
  TAG_ENUMS,
  TAG_ENUM,
  TAG_RAYCAST_PARAMS,
  TAG_OVERLAP_PARAMS,
  TAG_RAYCAST_RESULT,
  TAG_TWEEN_INFO,
  TAG_DATE_TIME,
  TAG_REGION3,
  TAG_LACKING,
  TAG_SETTINGS,
  TAG_SIM_PLAYER,
  TAG_BUFFER,
  TAG_PROXY,
};

// Returns the userdata at `index` if it has that tag, or else NULL.
static inline void *api_tagged(lua_State *L, int index, uint32_t tag) {
  uint32_t *block = lua_touserdata(L, index);
  return block && *block == tag ? block : NULL;
}

// Does the same, but raises an error that names the type that was wanted.
static inline void *api_check_tagged(lua_State *L, int index, uint32_t tag, const char *type_name) {
  void *block = api_tagged(L, index, tag);
  if (!block) luaL_typeerror(L, index, type_name);
  return block;
}

// Pushes a new userdata with that tag and the metatable of `type`, and returns it. Only its tag is set.
void *api_new_tagged(lua_State *L, const ApiType *type, uint32_t tag, size_t size, int user_values);
// Pushes the protected metatable of a type that is no class, building it from the rows when first asked.
// Unless `operators` says otherwise, an unknown or read-only member is an error, and tostring gives the type's name.
void api_push_metatable(lua_State *L, const ApiType *type);
// Adds the type's `functions` and `constants` to the table on top.
void api_add_statics(lua_State *L, const ApiType *type);

// These two convert the Values that are userdata in Lua, except instances. The first returns false for anything else,
// and what it gives may be a temporary.
bool values_to(lua_State *L, int index, Value *value);
void values_push(lua_State *L, const Value *value);
// Sets the global Enum.
void values_open_enums(lua_State *L);

Vec3 api_check_vector(lua_State *L, int index);
void api_push_vector(lua_State *L, Vec3 vector);
const CFrame *api_check_cframe(lua_State *L, int index);
void api_push_cframe(lua_State *L, const CFrame *frame);
void api_push_ray(lua_State *L, Vec3 origin, Vec3 direction);
// These return false, or NULL, if the value is of another type.
bool api_to_ray(lua_State *L, int index, Vec3 ray[2]);
const char *api_to_buffer(lua_State *L, int index, size_t *length);
void api_push_buffer(lua_State *L, const Text *bytes);
// Takes an item, its name or its number.
int api_check_enum(lua_State *L, int index, EnumId type);
void api_push_enum(lua_State *L, EnumId type, int value);

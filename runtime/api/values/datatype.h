// What the files of the value and query types share.
#pragma once
#include "api/types.h"
#include "api/values/give.h"
#include "api/values/values.h"
#include "base/suggest.h"

// A Vector2 is laid out as a Vector3 whose z is 0.
typedef struct {
  uint32_t tag;
  Vec3 vector;
} LuaVector;

typedef struct {
  uint32_t tag;
  CFrame frame;
} LuaCFrame;

typedef struct {
  uint32_t tag;
  Color3 color;
} LuaColor;

typedef struct {
  uint32_t tag;
  int number;
} LuaBrickColor;

// Faces or Axes.
typedef struct {
  uint32_t tag, bits;
} LuaSet;

typedef struct {
  uint32_t tag;
  EnumId type;
  const EnumItem *item;
} LuaEnumItem;

// This is a faster api_new_tagged. It is for the rows of a type with `operators` that make a value of that same type:
// each of those has the metatable as its first upvalue.
static inline void *datatype_new(lua_State *L, uint32_t tag, size_t size) {
  uint32_t *block = lua_newuserdatauv(L, size, 0);
  *block = tag;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_setmetatable(L, -2);
  return block;
}

// The part of values_to and values_push that is for the types of compound.c. Each returns false for any other.
bool compound_to(const void *block, Value *value);
bool compound_push(lua_State *L, const Value *value);

// This is the usual __index, which a type's own can fall back on. It also takes Roblox's older spelling of a member,
// which begins with a small letter.
int datatype_index(lua_State *L);
// Raises for the key at index 2, which is what the suggestion is for.
int datatype_no_member(lua_State *L, const char *type_name, const Suggestion *suggestion);
// Returns the string at `index`, or "" if it is not a string or has a NUL in it.
const char *datatype_name(lua_State *L, int index);

// Pushes the numbers as one string, with commas, each in the fewest digits that read back as the same float.
int datatype_push_text(lua_State *L, const float *numbers, int count);
int datatype_push_numbers(lua_State *L, const float *numbers, int count);

static inline float datatype_check_float(lua_State *L, int index) { return (float)luaL_checknumber(L, index); }
static inline float datatype_opt_float(lua_State *L, int index) { return (float)luaL_optnumber(L, index, 0); }
// Reads three arguments in a row. Each is 0 if it is left out.
static inline Vec3 datatype_opt_floats(lua_State *L, int first) {
  Vec3 numbers;
  for (int i = 0; i < 3; i++) numbers.raw[i] = datatype_opt_float(L, first + i);
  return numbers;
}
// Returns the number argument, truncated toward zero.
lua_Integer datatype_check_whole(lua_State *L, int index);

// Whether each component is within epsilon, which grows with the component's size.
static inline bool datatype_fuzzy_equal(Vec3 a, Vec3 b, double epsilon) {
  for (int i = 0; i < 3; i++)
    if (a.raw[i] != b.raw[i] && !(fabs((double)a.raw[i] - b.raw[i]) / (fabsf(a.raw[i]) + 1) <= epsilon)) return false;
  return true;
}

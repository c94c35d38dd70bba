#include "api/api.h"
#include "api/values/datatype.h"
#include "math/palette.h"
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

bool values_to(lua_State *L, int index, Value *value) {
  const void *block = lua_touserdata(L, index);
  if (!block) return false;
  const LuaVector *vector = block;
  const LuaEnumItem *item = block;
  uint32_t tag = *(const uint32_t *)block;
  switch (tag) {
  case VALUE_VECTOR3: // The two commonest are written in place, as copying a Value that was just built stalls.
    value->type = VALUE_VECTOR3;
    value->vector = vector->vector;
    break;
  case VALUE_CFRAME:
    value->type = VALUE_CFRAME;
    value->frame = ((const LuaCFrame *)block)->frame;
    break;
  case VALUE_VECTOR2: *value = (Value){VALUE_VECTOR2, .vector2 = {{vector->vector.x, vector->vector.y}}}; break;
  case VALUE_COLOR3: *value = value_color(((const LuaColor *)block)->color); break;
  case VALUE_BRICK_COLOR:
    *value = (Value){VALUE_BRICK_COLOR, .brick = (float)((const LuaBrickColor *)block)->number};
    break;
  case VALUE_ENUM: *value = value_enum(item->type, item->item->value); break;
  case VALUE_FACES:
  case VALUE_AXES: *value = (Value){(ValueType)tag, .integer = ((const LuaSet *)block)->bits}; break;
  default: return compound_to(block, value);
  }
  return true;
}

#define PUSH(L, type, Block, ...) (*(Block *)api_new_tagged(L, type, 0, sizeof(Block), 0) = (Block){__VA_ARGS__})

void api_push_vector(lua_State *L, Vec3 vector) { PUSH(L, &api_vector3, LuaVector, VALUE_VECTOR3, vector); }
void api_push_cframe(lua_State *L, const CFrame *frame) { PUSH(L, &api_cframe, LuaCFrame, VALUE_CFRAME, *frame); }

void values_push(lua_State *L, const Value *value) {
  switch (value->type) {
  case VALUE_VECTOR3: api_push_vector(L, value->vector); break;
  case VALUE_VECTOR2:
    PUSH(L, &api_vector2, LuaVector, VALUE_VECTOR2, vec3_of(value->vector2.x, value->vector2.y, 0));
    break;
  case VALUE_CFRAME: api_push_cframe(L, &value->frame); break;
  case VALUE_COLOR3: PUSH(L, &api_color3, LuaColor, VALUE_COLOR3, value->color); break;
  case VALUE_BRICK_COLOR:
    PUSH(L, &api_brick_color, LuaBrickColor, VALUE_BRICK_COLOR, brick_or_default(brick_numbered(value->brick))->number);
    break;
  case VALUE_ENUM: api_push_enum(L, value->item.type, value->item.value); break;
  case VALUE_FACES: PUSH(L, &api_faces, LuaSet, VALUE_FACES, (uint32_t)value->integer); break;
  case VALUE_AXES: PUSH(L, &api_axes, LuaSet, VALUE_AXES, (uint32_t)value->integer); break;
  default:
    if (!compound_push(L, value)) lua_pushnil(L);
  }
}

Vec3 api_check_vector(lua_State *L, int index) {
  return ((LuaVector *)api_check_tagged(L, index, VALUE_VECTOR3, "Vector3"))->vector;
}

const CFrame *api_check_cframe(lua_State *L, int index) {
  return &((LuaCFrame *)api_check_tagged(L, index, VALUE_CFRAME, "CFrame"))->frame;
}

static void add_float(luaL_Buffer *buffer, float number) {
  char text[32] = "nan";
  for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG && !isnan(number); digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
    if (strtof(text, NULL) == number) break;
  }
  luaL_addstring(buffer, text);
}

int datatype_push_text(lua_State *L, const float *numbers, int count) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (int i = 0; i < count; i++) {
    if (i > 0) luaL_addstring(&buffer, ", ");
    add_float(&buffer, numbers[i]);
  }
  luaL_pushresult(&buffer);
  return 1;
}

int datatype_push_numbers(lua_State *L, const float *numbers, int count) {
  for (int i = 0; i < count; i++) lua_pushnumber(L, numbers[i]);
  return count;
}

lua_Integer datatype_check_whole(lua_State *L, int index) {
  if (lua_isinteger(L, index)) return lua_tointeger(L, index);
  lua_Integer whole = 0;
  lua_Number number = trunc(luaL_checknumber(L, index));
  luaL_argcheck(L, lua_numbertointeger(number, &whole), index, "number is not within the range of integers");
  return whole;
}

// Vector3 and Vector2. What they share is written once, as a function of the kind, and FOR_BOTH makes the two bindings.
#include "api/values/datatype.h"
#include "math/solid.h"

#define SHARED static inline __attribute__((always_inline))
#define FOR_BOTH(name)                                                                                                 \
  static int name##3(lua_State * L) { return name(L, VALUE_VECTOR3); }                                                 \
  static int name##2(lua_State * L) { return name(L, VALUE_VECTOR2); }

SHARED int dimensions(ValueType kind) { return kind == VALUE_VECTOR3 ? 3 : 2; }

SHARED Vec3 check(lua_State *L, ValueType kind, int index) {
  return ((LuaVector *)api_check_tagged(L, index, kind, kind == VALUE_VECTOR3 ? "Vector3" : "Vector2"))->vector;
}

// A number stands for the vector with that number in every component.
SHARED Vec3 check_factor(lua_State *L, ValueType kind, int index) {
  const LuaVector *block = api_tagged(L, index, kind);
  if (block) return block->vector;
  int is_number;
  float number = (float)lua_tonumberx(L, index, &is_number);
  if (!is_number) luaL_typeerror(L, index, kind == VALUE_VECTOR3 ? "Vector3 or number" : "Vector2 or number");
  return vec3_of(number, number, number);
}

SHARED int give(lua_State *L, ValueType kind, Vec3 vector) {
  if (kind == VALUE_VECTOR2) vector.z = 0;
  ((LuaVector *)datatype_new(L, kind, sizeof(LuaVector)))->vector = vector;
  return 1;
}

SHARED int create(lua_State *L, ValueType kind) {
  Vec3 vector = {{0}};
  for (int i = 0; i < dimensions(kind); i++) vector.raw[i] = datatype_opt_float(L, i + 1);
  return give(L, kind, vector);
}

SHARED int combine(lua_State *L, ValueType kind, Vec3 (*operation)(Vec3, Vec3)) {
  Vec3 a = check(L, kind, 1), b = check(L, kind, 2);
  return give(L, kind, operation(a, b));
}

SHARED int scale(lua_State *L, ValueType kind, Vec3 (*operation)(Vec3, Vec3)) {
  Vec3 a = check_factor(L, kind, 1), b = check_factor(L, kind, 2);
  return give(L, kind, operation(a, b));
}

SHARED int fold(lua_State *L, ValueType kind, Vec3 (*operation)(Vec3, Vec3)) {
  Vec3 result = check(L, kind, 1);
  for (int i = 2, count = lua_gettop(L); i <= count; i++) result = operation(result, check(L, kind, i));
  return give(L, kind, result);
}

SHARED int each_component(lua_State *L, ValueType kind, float (*operation)(float)) {
  Vec3 v = check(L, kind, 1);
  return give(L, kind, vec3_of(operation(v.x), operation(v.y), operation(v.z)));
}

static Vec3 floored_quotient(Vec3 a, Vec3 b) {
  return vec3_of(floorf(a.x / b.x), floorf(a.y / b.y), floorf(a.z / b.z));
}

SHARED int add(lua_State *L, ValueType kind) { return combine(L, kind, glms_vec3_add); }
SHARED int subtract(lua_State *L, ValueType kind) { return combine(L, kind, glms_vec3_sub); }
SHARED int multiply(lua_State *L, ValueType kind) { return scale(L, kind, glms_vec3_mul); }
SHARED int divide(lua_State *L, ValueType kind) { return scale(L, kind, glms_vec3_div); }
SHARED int floor_divide(lua_State *L, ValueType kind) { return scale(L, kind, floored_quotient); }
SHARED int negate(lua_State *L, ValueType kind) { return give(L, kind, vec3_opposite(check(L, kind, 1))); }
SHARED int least(lua_State *L, ValueType kind) { return fold(L, kind, glms_vec3_minv); }
SHARED int most(lua_State *L, ValueType kind) { return fold(L, kind, glms_vec3_maxv); }
SHARED int absolute(lua_State *L, ValueType kind) { return each_component(L, kind, fabsf); }
SHARED int round_up(lua_State *L, ValueType kind) { return each_component(L, kind, ceilf); }
SHARED int round_down(lua_State *L, ValueType kind) { return each_component(L, kind, floorf); }
SHARED int sign(lua_State *L, ValueType kind) { return each_component(L, kind, glm_signf); }
SHARED int magnitude(lua_State *L, ValueType kind) { return give_number(L, (float)vec3_length(check(L, kind, 1))); }
SHARED int unit(lua_State *L, ValueType kind) { return give(L, kind, vec3_unit(check(L, kind, 1))); }
SHARED int zero(lua_State *L, ValueType kind) { return give(L, kind, vec3_of(0, 0, 0)); }
SHARED int one(lua_State *L, ValueType kind) { return give(L, kind, vec3_of(1, 1, 1)); }
SHARED int x_axis(lua_State *L, ValueType kind) { return give(L, kind, vec3_axis(0)); }
SHARED int y_axis(lua_State *L, ValueType kind) { return give(L, kind, vec3_axis(1)); }
SHARED int get_x(lua_State *L, ValueType kind) { return give_number(L, check(L, kind, 1).x); }
SHARED int get_y(lua_State *L, ValueType kind) { return give_number(L, check(L, kind, 1).y); }

SHARED int dot(lua_State *L, ValueType kind) {
  Vec3 a = check(L, kind, 1), b = check(L, kind, 2);
  return give_number(L, glms_vec3_dot(a, b));
}

SHARED int lerp(lua_State *L, ValueType kind) {
  Vec3 from = check(L, kind, 1), to = check(L, kind, 2);
  return give(L, kind, vec3_lerp(from, to, luaL_checknumber(L, 3)));
}

SHARED int fuzzy_equal(lua_State *L, ValueType kind) {
  Vec3 a = check(L, kind, 1), b = check(L, kind, 2);
  double epsilon = luaL_optnumber(L, 3, 1e-5);
  if (kind == VALUE_VECTOR3) return give_boolean(L, datatype_fuzzy_equal(a, b, epsilon));
  return give_boolean(L, (a.x == b.x || fabsf(a.x - b.x) <= epsilon) && (a.y == b.y || fabsf(a.y - b.y) <= epsilon));
}

SHARED int equal(lua_State *L, ValueType kind) {
  const LuaVector *a = api_tagged(L, 1, kind), *b = api_tagged(L, 2, kind);
  return give_boolean(L, a && b && glms_vec3_eqv(a->vector, b->vector));
}

SHARED int as_text(lua_State *L, ValueType kind) {
  Vec3 vector = check(L, kind, 1);
  return datatype_push_text(L, vector.raw, dimensions(kind));
}

// X, Y and Z are answered without a table lookup.
SHARED int member(lua_State *L, ValueType kind) {
  size_t length;
  const char *key = lua_tolstring(L, 2, &length);
  if (length != 1 || key[0] < 'X' || key[0] >= 'X' + dimensions(kind)) return datatype_index(L);
  return give_number(L, ((const LuaVector *)lua_touserdata(L, 1))->vector.raw[key[0] - 'X']);
}

// clang-format off
FOR_BOTH(create) FOR_BOTH(add) FOR_BOTH(subtract) FOR_BOTH(multiply) FOR_BOTH(divide) FOR_BOTH(floor_divide)
FOR_BOTH(negate) FOR_BOTH(least) FOR_BOTH(most) FOR_BOTH(absolute) FOR_BOTH(round_up) FOR_BOTH(round_down)
FOR_BOTH(sign) FOR_BOTH(magnitude) FOR_BOTH(unit) FOR_BOTH(zero) FOR_BOTH(one) FOR_BOTH(x_axis) FOR_BOTH(y_axis)
FOR_BOTH(get_x) FOR_BOTH(get_y) FOR_BOTH(dot) FOR_BOTH(lerp) FOR_BOTH(fuzzy_equal) FOR_BOTH(equal) FOR_BOTH(as_text)
FOR_BOTH(member)

static int z_axis(lua_State *L) { return give(L, VALUE_VECTOR3, vec3_axis(2)); }
// clang-format on

static int get_z(lua_State *L) { return give_number(L, check(L, VALUE_VECTOR3, 1).z); }
static int from_axis(lua_State *L) { return give(L, VALUE_VECTOR3, vec3_axis(api_check_enum(L, 1, ENUM_AXIS))); }
static int from_normal_id(lua_State *L) {
  return give(L, VALUE_VECTOR3, face_normal((Face)api_check_enum(L, 1, ENUM_NORMAL_ID)));
}
static int cross3(lua_State *L) { return combine(L, VALUE_VECTOR3, glms_vec3_cross); }

static int cross2(lua_State *L) {
  Vec3 a = check(L, VALUE_VECTOR2, 1), b = check(L, VALUE_VECTOR2, 2);
  return give_number(L, glms_vec3_cross(a, b).z);
}

static int give_angle(lua_State *L, Vec3 from, Vec3 to, Vec3 axis) {
  double angle = vec3_angle(from, to);
  return give_number(L, glms_vec3_dot(glms_vec3_cross(from, to), axis) < 0 ? -angle : angle);
}

static int angle3(lua_State *L) {
  Vec3 from = check(L, VALUE_VECTOR3, 1), to = check(L, VALUE_VECTOR3, 2);
  return give_angle(L, from, to, luaL_opt(L, api_check_vector, 3, glms_vec3_zero()));
}

static int angle2(lua_State *L) {
  Vec3 from = check(L, VALUE_VECTOR2, 1), to = check(L, VALUE_VECTOR2, 2);
  return give_angle(L, from, to, vec3_of(0, 0, lua_toboolean(L, 3) ? 1 : 0));
}

static int create_from_numbers(lua_State *L) {
  for (int i = 1; i <= 2; i++) luaL_checknumber(L, i);
  return create3(L);
}

static int clamp3(lua_State *L) {
  Vec3 value = check(L, VALUE_VECTOR3, 1), low = check(L, VALUE_VECTOR3, 2), high = check(L, VALUE_VECTOR3, 3);
  for (int i = 0; i < 3; i++) {
    luaL_argcheck(L, low.raw[i] <= high.raw[i], 3,
                  lua_pushfstring(L, "max.%c must be greater than or equal to min.%c", 'x' + i, 'x' + i));
    if (value.raw[i] < low.raw[i]) value.raw[i] = low.raw[i];
    if (value.raw[i] > high.raw[i]) value.raw[i] = high.raw[i];
  }
  return give(L, VALUE_VECTOR3, value);
}

// The rows that both types have, for `n` dimensions.
// clang-format off
#define NAME(n) "Vector" #n
#define SHARED_CONSTANTS(n) \
  {"zero", zero##n, NAME(n), "Every component is 0."}, \
  {"one", one##n, NAME(n), "Every component is 1."}, \
  {"xAxis", x_axis##n, NAME(n), "The unit vector along X."}, \
  {"yAxis", y_axis##n, NAME(n), "The unit vector along Y."}
#define SHARED_GETTERS(n) \
  {"Magnitude", magnitude##n, "number", "Its length."}, \
  {"Unit", unit##n, NAME(n), "Its direction, with length 1. NaN for the zero vector."}, \
  {"X", get_x##n, "number", "The first component."}, \
  {"Y", get_y##n, "number", "The second component."}
#define SHARED_METHODS(n, tolerance) \
  {"Abs", absolute##n, "(): " NAME(n), "Each component without its sign."}, \
  {"Ceil", round_up##n, "(): " NAME(n), "Each component rounded up."}, \
  {"Floor", round_down##n, "(): " NAME(n), "Each component rounded down."}, \
  {"Sign", sign##n, "(): " NAME(n), "-1, 0 or 1 for each component."}, \
  {"Min", least##n, "(...: " NAME(n) "): " NAME(n), "The least of each component."}, \
  {"Max", most##n, "(...: " NAME(n) "): " NAME(n), "The greatest of each component."}, \
  {"Dot", dot##n, "(other: " NAME(n) "): number", "The dot product."}, \
  {"Lerp", lerp##n, "(goal: " NAME(n) ", alpha: number): " NAME(n), "That fraction of the way to the goal."}, \
  {"FuzzyEq", fuzzy_equal##n, "(other: " NAME(n) ", epsilon?: number): boolean", \
   "Whether each component is within epsilon (1e-5)" tolerance "."}
#define SHARED_OPERATORS(n) \
  {"__add", add##n, "(" NAME(n) "): " NAME(n), "The sum."}, \
  {"__sub", subtract##n, "(" NAME(n) "): " NAME(n), "The difference."}, \
  {"__mul", multiply##n, "(" NAME(n) "|number): " NAME(n), "Multiplies each component."}, \
  {"__div", divide##n, "(" NAME(n) "|number): " NAME(n), "Divides each component."}, \
  {"__idiv", floor_divide##n, "(" NAME(n) "|number): " NAME(n), "Divides each component and rounds down."}, \
  {"__unm", negate##n, "(): " NAME(n), "The opposite vector."}, \
  {"__eq", equal##n, "(" NAME(n) "): boolean", "Whether every component is equal."}, \
  {"__tostring", as_text##n, "(): string", "The components, with commas."}, \
  {"__index", member##n, "(string): any", "Members may also begin with a small letter."}

const ApiType api_vector3 = {
  "Vector3", "A point, direction or size, in 32-bit floats. It cannot be changed.",
  .functions = (const ApiMember[]){
    {"new", create3, "(x?: number, y?: number, z?: number): Vector3", "A component that is left out is 0."},
    {"FromNormalId", from_normal_id, "(face: Enum.NormalId): Vector3", "The unit vector out of that face."},
    {"FromAxis", from_axis, "(axis: Enum.Axis): Vector3", "The unit vector along that axis."},
    {0}},
  .constants = (const ApiMember[]){SHARED_CONSTANTS(3), {"zAxis", z_axis, "Vector3", "The unit vector along Z."}, {0}},
  .getters = (const ApiMember[]){SHARED_GETTERS(3), {"Z", get_z, "number", "The third component."}, {0}},
  .methods = (const ApiMember[]){
    SHARED_METHODS(3, ", scaled up for large components"),
    {"Cross", cross3, "(other: Vector3): Vector3", "The cross product: X crossed with Y is Z."},
    {"Angle", angle3, "(other: Vector3, axis?: Vector3): number",
     "Radians between the two, from 0 to pi; negative if the turn is clockwise about `axis`."},
    {0}},
  .operators = (const ApiMember[]){SHARED_OPERATORS(3), {0}},
};

const ApiType api_vector = {
  "vector", "Luau's functions for Vector3. Only Roblox code has them.", .makes = &api_vector3,
  .functions = (const ApiMember[]){
    {"create", create_from_numbers, "(x: number, y: number, z?: number): Vector3", "As Vector3.new."},
    {"abs", absolute3, "(v: Vector3): Vector3", "As v:Abs()."},
    {"angle", angle3, "(v: Vector3, other: Vector3, axis?: Vector3): number", "As v:Angle()."},
    {"ceil", round_up3, "(v: Vector3): Vector3", "As v:Ceil()."},
    {"clamp", clamp3, "(v: Vector3, min: Vector3, max: Vector3): Vector3", "Clamps each component."},
    {"cross", cross3, "(v: Vector3, other: Vector3): Vector3", "As v:Cross()."},
    {"dot", dot3, "(v: Vector3, other: Vector3): number", "As v:Dot()."},
    {"floor", round_down3, "(v: Vector3): Vector3", "As v:Floor()."},
    {"lerp", lerp3, "(v: Vector3, goal: Vector3, alpha: number): Vector3", "As v:Lerp()."},
    {"magnitude", magnitude3, "(v: Vector3): number", "As v.Magnitude."},
    {"max", most3, "(...: Vector3): Vector3", "The greatest of each component."},
    {"min", least3, "(...: Vector3): Vector3", "The least of each component."},
    {"normalize", unit3, "(v: Vector3): Vector3", "As v.Unit."},
    {"sign", sign3, "(v: Vector3): Vector3", "As v:Sign()."},
    {0}},
  .constants = (const ApiMember[]){
    {"zero", zero3, "Vector3", "Every component is 0."}, {"one", one3, "Vector3", "Every component is 1."}, {0}},
};

const ApiType api_vector2 = {
  "Vector2", "A point or direction in a plane, in 32-bit floats. It cannot be changed.",
  .functions = (const ApiMember[]){
    {"new", create2, "(x?: number, y?: number): Vector2", "A component that is left out is 0."}, {0}},
  .constants = (const ApiMember[]){SHARED_CONSTANTS(2), {0}},
  .getters = (const ApiMember[]){SHARED_GETTERS(2), {0}},
  .methods = (const ApiMember[]){
    SHARED_METHODS(2, ""),
    {"Cross", cross2, "(other: Vector2): number", "The Z of the cross product."},
    {"Angle", angle2, "(other: Vector2, signed?: boolean): number",
     "Radians between the two, from 0 to pi; if `signed`, negative for a clockwise turn."},
    {0}},
  .operators = (const ApiMember[]){SHARED_OPERATORS(2), {0}},
};

#include "api/values/datatype.h"
#include "lua/budget.h"

enum { COMPONENTS = 12 };

static inline const CFrame *check(lua_State *L, int index) {
  return &((LuaCFrame *)api_check_tagged(L, index, VALUE_CFRAME, "CFrame"))->frame;
}

static inline CFrame *push_unset(lua_State *L) {
  return &((LuaCFrame *)datatype_new(L, VALUE_CFRAME, sizeof(LuaCFrame)))->frame;
}

static inline int give(lua_State *L, CFrame frame) {
  *push_unset(L) = frame;
  return 1;
}

static Vec3 check_floats(lua_State *L, int first) {
  Vec3 numbers;
  for (int i = 0; i < 3; i++) numbers.raw[i] = datatype_check_float(L, first + i);
  return numbers;
}

static RotationOrder opt_order(lua_State *L, int index) {
  return lua_isnoneornil(L, index) ? ORDER_XYZ : (RotationOrder)api_check_enum(L, index, ENUM_ROTATION_ORDER);
}

static int give_looking(lua_State *L, bool at_target) {
  Vec3 position = api_check_vector(L, 1), toward = api_check_vector(L, 2);
  Vec3 up = luaL_opt(L, api_check_vector, 3, vec3_axis(1));
  return give(L, cframe_look_along(position, at_target ? glms_vec3_sub(toward, position) : toward, up));
}

static int look_at(lua_State *L) { return give_looking(L, true); }
static int look_along(lua_State *L) { return give_looking(L, false); }
static int identity(lua_State *L) { return give(L, CFRAME_IDENTITY); }

static int from_quaternion(lua_State *L) {
  Vec3 position = check_floats(L, 1), imaginary = check_floats(L, 4);
  return give(L, (CFrame){cframe_from_quaternion(imaginary, datatype_check_float(L, 7)).rotation, position});
}

static int from_components(lua_State *L) {
  Vec3 position = check_floats(L, 1);
  mat3s rows;
  for (int i = 0; i < 3; i++) rows.col[i] = check_floats(L, 4 + 3 * i);
  return give(L, (CFrame){glms_mat3_transpose(rows), position});
}

static int create(lua_State *L) {
  switch (lua_gettop(L)) {
  case 0: return identity(L);
  case 1: return give(L, cframe_at(api_check_vector(L, 1)));
  case 2: return look_at(L);
  case 3: return give(L, cframe_at(check_floats(L, 1)));
  case 7: return from_quaternion(L);
  case COMPONENTS: return from_components(L);
  default: return luaL_error(L, "CFrame.new takes 0, 1, 2, 3, 7 or 12 arguments, not %d", lua_gettop(L));
  }
}

static int from_xyz(lua_State *L) { return give(L, cframe_from_angles(check_floats(L, 1), ORDER_XYZ)); }
static int from_yxz(lua_State *L) { return give(L, cframe_from_angles(check_floats(L, 1), ORDER_YXZ)); }

static int from_angles(lua_State *L) {
  Vec3 radians = check_floats(L, 1);
  return give(L, cframe_from_angles(radians, opt_order(L, 4)));
}

static int from_axis_angle(lua_State *L) {
  Vec3 axis = api_check_vector(L, 1);
  return give(L, cframe_from_axis_angle(axis, datatype_check_float(L, 2)));
}

static int from_matrix(lua_State *L) {
  Vec3 position = api_check_vector(L, 1), x = api_check_vector(L, 2), y = api_check_vector(L, 3);
  Vec3 z = luaL_opt(L, api_check_vector, 4, glms_vec3_adds(vec3_unit(glms_vec3_cross(x, y)), 0));
  return give(L, (CFrame){.rotation.col = {x, y, z}, position});
}

static int between(lua_State *L) {
  Vec3 from = api_check_vector(L, 1);
  return give(L, cframe_between(from, api_check_vector(L, 2)));
}

static int get_position(lua_State *L) { return give_vector(L, check(L, 1)->position); }
static int get_rotation(lua_State *L) { return give(L, (CFrame){.rotation = check(L, 1)->rotation}); }
static int get_x(lua_State *L) { return give_number(L, check(L, 1)->position.x); }
static int get_y(lua_State *L) { return give_number(L, check(L, 1)->position.y); }
static int get_z(lua_State *L) { return give_number(L, check(L, 1)->position.z); }
static int get_x_axis(lua_State *L) { return give_vector(L, check(L, 1)->rotation.col[0]); }
static int get_y_axis(lua_State *L) { return give_vector(L, check(L, 1)->rotation.col[1]); }
static int get_z_axis(lua_State *L) { return give_vector(L, check(L, 1)->rotation.col[2]); }
static int get_look(lua_State *L) { return give_vector(L, vec3_opposite(check(L, 1)->rotation.col[2])); }

static int inverse(lua_State *L) { return give(L, cframe_inverse(check(L, 1))); }
static int orthonormalize(lua_State *L) { return give(L, cframe_orthonormalize(check(L, 1))); }

static int lerp(lua_State *L) {
  const CFrame *from = check(L, 1), *to = check(L, 2);
  return give(L, cframe_lerp(from, to, luaL_checknumber(L, 3)));
}

// Replaces each argument with what it converts to.
static int convert_frames(lua_State *L, CFrame (*convert)(const CFrame *, const CFrame *)) {
  const CFrame *frame = check(L, 1);
  int last = lua_gettop(L) < 2 ? 2 : lua_gettop(L);
  for (int i = 2; i <= last; i++) {
    budget_check(L);
    give(L, convert(frame, check(L, i)));
    lua_replace(L, i);
  }
  return last - 1;
}

static int convert_vectors(lua_State *L, Vec3 (*convert)(const CFrame *, Vec3)) {
  const CFrame *frame = check(L, 1);
  int last = lua_gettop(L) < 2 ? 2 : lua_gettop(L);
  for (int i = 2; i <= last; i++) {
    budget_check(L);
    api_push_vector(L, convert(frame, api_check_vector(L, i)));
    lua_replace(L, i);
  }
  return last - 1;
}

static int to_world(lua_State *L) { return convert_frames(L, cframe_multiply); }
static int to_object(lua_State *L) { return convert_frames(L, cframe_to_object); }
static int point_to_world(lua_State *L) { return convert_vectors(L, cframe_point_to_world); }
static int point_to_object(lua_State *L) { return convert_vectors(L, cframe_point_to_object); }
static int vector_to_world(lua_State *L) { return convert_vectors(L, cframe_vector_to_world); }
static int vector_to_object(lua_State *L) { return convert_vectors(L, cframe_vector_to_object); }

// Lists the position, and then the matrix row by row.
static void list_components(const CFrame *frame, float components[COMPONENTS]) {
  for (int row = 0; row < 3; row++) {
    components[row] = frame->position.raw[row];
    for (int column = 0; column < 3; column++) components[3 + 3 * row + column] = frame->rotation.raw[column][row];
  }
}

static int give_components(lua_State *L, int (*push)(lua_State *, const float *, int)) {
  float components[COMPONENTS];
  list_components(check(L, 1), components);
  return push(L, components, COMPONENTS);
}

static int get_components(lua_State *L) { return give_components(L, datatype_push_numbers); }
static int as_text(lua_State *L) { return give_components(L, datatype_push_text); }

static int give_angles(lua_State *L, RotationOrder order) {
  Vec3 radians = cframe_to_angles(check(L, 1), order);
  return datatype_push_numbers(L, radians.raw, 3);
}

static int to_xyz(lua_State *L) { return give_angles(L, ORDER_XYZ); }
static int to_yxz(lua_State *L) { return give_angles(L, ORDER_YXZ); }
static int to_angles(lua_State *L) { return give_angles(L, opt_order(L, 2)); }

static int to_axis_angle(lua_State *L) {
  Vec3 axis;
  float radians = cframe_to_axis_angle(check(L, 1), &axis);
  api_push_vector(L, axis);
  lua_pushnumber(L, radians);
  return 2;
}

static int angle_between(lua_State *L) {
  const CFrame *from = check(L, 1);
  CFrame difference = cframe_to_object(from, check(L, 2));
  return give_number(L, cframe_to_axis_angle(&difference, &(Vec3){{0}}));
}

static bool within(const CFrame *a, const CFrame *b, double epsilon) {
  for (int i = 0; i < 3; i++)
    if (!datatype_fuzzy_equal(a->rotation.col[i], b->rotation.col[i], epsilon)) return false;
  return datatype_fuzzy_equal(a->position, b->position, epsilon);
}

static int fuzzy_equal(lua_State *L) {
  const CFrame *a = check(L, 1), *b = check(L, 2);
  return give_boolean(L, within(a, b, luaL_optnumber(L, 3, 1e-5)));
}

static int equal(lua_State *L) {
  const LuaCFrame *a = api_tagged(L, 1, VALUE_CFRAME), *b = api_tagged(L, 2, VALUE_CFRAME);
  return give_boolean(L, a && b && within(&a->frame, &b->frame, 0));
}

static int multiply(lua_State *L) {
  const CFrame *frame = check(L, 1);
  const LuaCFrame *other = api_tagged(L, 2, VALUE_CFRAME);
  if (other) return give(L, cframe_multiply(frame, &other->frame));
  const LuaVector *point = api_check_tagged(L, 2, VALUE_VECTOR3, "CFrame or Vector3");
  return give_vector(L, cframe_point_to_world(frame, point->vector));
}

static int shift(lua_State *L, float sign) {
  const CFrame *frame = check(L, 1);
  return give(L, (CFrame){frame->rotation, glms_vec3_muladds(api_check_vector(L, 2), sign, frame->position)});
}

static int add(lua_State *L) { return shift(L, 1); }
static int subtract(lua_State *L) { return shift(L, -1); }

#define FROM_ANGLES "(rx: number, ry: number, rz: number): CFrame"
#define TO_ANGLES "(): number, number, number"

static const ApiMember functions[] = {
    {"new", create,
     "(): CFrame\n(position: Vector3): CFrame\n(position: Vector3, target: Vector3): CFrame\n"
     "(x: number, y: number, z: number): CFrame\n"
     "(x: number, y: number, z: number, qx: number, qy: number, qz: number, qw: number): CFrame\n"
     "(x: number, y: number, z: number, r00: number, r01: number, r02: number, r10: number, r11: number, r12: number, "
     "r20: number, r21: number, r22: number): CFrame",
     "A position, alone or with a point to face, a quaternion, or a matrix row by row."},
    {"lookAt", look_at, "(position: Vector3, target: Vector3, up?: Vector3): CFrame",
     "At the position, facing the target."},
    {"lookAlong", look_along, "(position: Vector3, direction: Vector3, up?: Vector3): CFrame",
     "At the position, facing along the direction."},
    {"Angles", from_xyz, FROM_ANGLES, "Turns about X, then its own Y, then its own Z, in radians."},
    {"fromEulerAnglesXYZ", from_xyz, FROM_ANGLES, "The same as Angles."},
    {"fromOrientation", from_yxz, FROM_ANGLES, "Turns about Y, then its own X, then its own Z, in radians."},
    {"fromEulerAnglesYXZ", from_yxz, FROM_ANGLES, "The same as fromOrientation."},
    {"fromEulerAngles", from_angles, "(rx: number, ry: number, rz: number, order?: Enum.RotationOrder): CFrame",
     "Turns about its own axes in that order (XYZ)."},
    {"fromAxisAngle", from_axis_angle, "(axis: Vector3, radians: number): CFrame",
     "A right-handed turn about the axis."},
    {"fromMatrix", from_matrix, "(position: Vector3, x: Vector3, y: Vector3, z?: Vector3): CFrame",
     "A position and its three axes."},
    {"fromRotationBetweenVectors", between, "(from: Vector3, to: Vector3): CFrame",
     "The shortest turn from one direction to the other."},
    {0}};

static const ApiMember getters[] = {{"Position", get_position, "Vector3", "Where it is."},
                                    {"p", get_position, "Vector3", "An older name for Position."},
                                    {"Rotation", get_rotation, "CFrame", "The same turn, at the origin."},
                                    {"X", get_x, "number", "The X of its position."},
                                    {"Y", get_y, "number", "The Y of its position."},
                                    {"Z", get_z, "number", "The Z of its position."},
                                    {"LookVector", get_look, "Vector3", "Its forward direction: minus its Z axis."},
                                    {"RightVector", get_x_axis, "Vector3", "Its X axis."},
                                    {"UpVector", get_y_axis, "Vector3", "Its Y axis."},
                                    {"XVector", get_x_axis, "Vector3", "The first column of its matrix."},
                                    {"YVector", get_y_axis, "Vector3", "The second column of its matrix."},
                                    {"ZVector", get_z_axis, "Vector3", "The third column of its matrix."},
                                    {0}};

static const ApiMember methods[] = {
    {"Inverse", inverse, "(): CFrame", "The pose that undoes this one."},
    {"Lerp", lerp, "(goal: CFrame, alpha: number): CFrame",
     "That fraction of the way to the goal, by the shortest turn."},
    {"Orthonormalize", orthonormalize, "(): CFrame", "The same pose with square axes of length 1."},
    {"ToWorldSpace", to_world, "(...: CFrame): CFrame, ...", "Poses relative to this one, in the world."},
    {"ToObjectSpace", to_object, "(...: CFrame): CFrame, ...", "Poses in the world, relative to this one."},
    {"PointToWorldSpace", point_to_world, "(...: Vector3): Vector3, ...",
     "Points relative to this pose, in the world."},
    {"PointToObjectSpace", point_to_object, "(...: Vector3): Vector3, ...",
     "Points in the world, relative to this pose."},
    {"VectorToWorldSpace", vector_to_world, "(...: Vector3): Vector3, ...",
     "Directions relative to this pose, in the world."},
    {"VectorToObjectSpace", vector_to_object, "(...: Vector3): Vector3, ...",
     "Directions in the world, relative to this pose."},
    {"GetComponents", get_components, "(): number, ...", "Twelve numbers: the position, then the matrix row by row."},
    {"components", get_components, "(): number, ...", "An older name for GetComponents."},
    {"ToEulerAngles", to_angles, "(order?: Enum.RotationOrder): number, number, number",
     "The X, Y and Z that fromEulerAngles takes."},
    {"ToEulerAnglesXYZ", to_xyz, TO_ANGLES, "The X, Y and Z that Angles takes."},
    {"ToEulerAnglesYXZ", to_yxz, TO_ANGLES, "The same as ToOrientation."},
    {"ToOrientation", to_yxz, TO_ANGLES, "The X, Y and Z that fromOrientation takes."},
    {"ToAxisAngle", to_axis_angle, "(): Vector3, number", "Its turn as a unit axis and radians from 0 to pi."},
    {"AngleBetween", angle_between, "(other: CFrame): number",
     "The radians of the shortest turn to the other's rotation."},
    {"FuzzyEq", fuzzy_equal, "(other: CFrame, epsilon?: number): boolean",
     "Whether each component is within epsilon (1e-5), scaled up for large components."},
    {0}};

static const ApiMember operators[] = {
    {"__mul", multiply, "(CFrame): CFrame\n(Vector3): Vector3",
     "Takes a pose or a point from this frame into the world."},
    {"__add", add, "(Vector3): CFrame", "Shifts it along the world's axes."},
    {"__sub", subtract, "(Vector3): CFrame", "Shifts it back along the world's axes."},
    {"__eq", equal, "(CFrame): boolean", "Whether every component is equal."},
    {"__tostring", as_text, "(): string", "Its twelve components, with commas."},
    {0}};

static const ApiMember constants[] = {{"identity", identity, "CFrame", "At the origin and not turned."}, {0}};

const ApiType api_cframe = {"CFrame",
                            "A position and a rotation, in 32-bit floats. Right angles are exact.",
                            .functions = functions,
                            .constants = constants,
                            .methods = methods,
                            .getters = getters,
                            .operators = operators};

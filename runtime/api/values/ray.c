#include "api/values/datatype.h"

typedef struct {
  uint32_t tag;
  Vec3 origin, direction;
} LuaRay;

static const LuaRay *self(lua_State *L) { return api_check_tagged(L, 1, TAG_RAY, "Ray"); }

void api_push_ray(lua_State *L, Vec3 origin, Vec3 direction) {
  *(LuaRay *)api_new_tagged(L, &api_ray, TAG_RAY, sizeof(LuaRay), 0) = (LuaRay){TAG_RAY, origin, direction};
}

bool api_to_ray(lua_State *L, int index, Vec3 ray[2]) {
  const LuaRay *held = api_tagged(L, index, TAG_RAY);
  if (!held) return false;
  ray[0] = held->origin;
  ray[1] = held->direction;
  return true;
}

static int give(lua_State *L, Vec3 origin, Vec3 direction) {
  api_push_ray(L, origin, direction);
  return 1;
}

static int create(lua_State *L) {
  Vec3 origin = luaL_opt(L, api_check_vector, 1, glms_vec3_zero());
  return give(L, origin, luaL_opt(L, api_check_vector, 2, glms_vec3_zero()));
}

static int get_origin(lua_State *L) { return give_vector(L, self(L)->origin); }
static int get_direction(lua_State *L) { return give_vector(L, self(L)->direction); }
static int get_unit(lua_State *L) { return give(L, self(L)->origin, vec3_unit(self(L)->direction)); }

static Vec3 closest_to_argument(lua_State *L) {
  const LuaRay *ray = self(L);
  Vec3 unit = vec3_unit_or(ray->direction, ray->direction);
  float along = glms_vec3_dot(glms_vec3_sub(api_check_vector(L, 2), ray->origin), unit);
  return glms_vec3_muladds(unit, fmaxf(along, 0), ray->origin);
}

static int closest_point(lua_State *L) { return give_vector(L, closest_to_argument(L)); }

static int distance(lua_State *L) {
  Vec3 closest = closest_to_argument(L);
  return give_number(L, (float)vec3_length(glms_vec3_sub(api_check_vector(L, 2), closest)));
}

static int equal(lua_State *L) {
  const LuaRay *a = api_tagged(L, 1, TAG_RAY), *b = api_tagged(L, 2, TAG_RAY);
  return give_boolean(L, a && b && glms_vec3_eqv(a->origin, b->origin) && glms_vec3_eqv(a->direction, b->direction));
}

static int as_text(lua_State *L) {
  datatype_push_text(L, self(L)->origin.raw, 3);
  datatype_push_text(L, self(L)->direction.raw, 3);
  lua_pushfstring(L, "{%s}, {%s}", lua_tostring(L, -2), lua_tostring(L, -1));
  return 1;
}

static const ApiMember functions[] = {
    {"new", create, "(origin?: Vector3, direction?: Vector3): Ray", "From the origin, along the direction."}, {0}};

static const ApiMember getters[] = {
    {"Origin", get_origin, "Vector3", "Where it starts."},
    {"Direction", get_direction, "Vector3", "Which way it goes, with the length that it was given."},
    {"Unit", get_unit, "Ray", "The same ray with a direction of length 1."},
    {0}};

static const ApiMember methods[] = {
    {"ClosestPoint", closest_point, "(point: Vector3): Vector3",
     "The nearest point of the ray, never behind its origin."},
    {"Distance", distance, "(point: Vector3): number", "Studs from the point to its ClosestPoint."},
    {0}};

static const ApiMember operators[] = {{"__eq", equal, "(Ray): boolean", "Whether origins and directions are equal."},
                                      {"__tostring", as_text, "(): string", "Its origin and direction."},
                                      {0}};

const ApiType api_ray = {"Ray",
                         "A half line. It cannot be changed.",
                         .functions = functions,
                         .methods = methods,
                         .getters = getters,
                         .operators = operators};

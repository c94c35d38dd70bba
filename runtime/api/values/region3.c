#include "api/values/datatype.h"

typedef struct {
  uint32_t tag;
  Vec3 low, high;
} LuaRegion;

static const LuaRegion *self(lua_State *L) { return api_check_tagged(L, 1, TAG_REGION3, "Region3"); }

static int give(lua_State *L, Vec3 low, Vec3 high) {
  *(LuaRegion *)datatype_new(L, TAG_REGION3, sizeof(LuaRegion)) = (LuaRegion){TAG_REGION3, low, high};
  return 1;
}

static int create(lua_State *L) {
  Vec3 low = luaL_opt(L, api_check_vector, 1, glms_vec3_zero());
  return give(L, low, luaL_opt(L, api_check_vector, 2, glms_vec3_zero()));
}

static Vec3 centre_of(const LuaRegion *region) { return glms_vec3_center(region->low, region->high); }
static Vec3 size_of(const LuaRegion *region) { return glms_vec3_sub(region->high, region->low); }
static int get_size(lua_State *L) { return give_vector(L, size_of(self(L))); }

static int get_frame(lua_State *L) {
  api_push_cframe(L, &(CFrame){CFRAME_IDENTITY.rotation, centre_of(self(L))});
  return 1;
}

static int expand_to_grid(lua_State *L) {
  LuaRegion region = *self(L);
  float step = datatype_check_float(L, 2);
  luaL_argcheck(L, step > 0 && isfinite(step), 2, "a finite number above 0 expected");
  for (int i = 0; i < 3; i++) {
    region.low.raw[i] = floorf(region.low.raw[i] / step) * step;
    region.high.raw[i] = ceilf(region.high.raw[i] / step) * step;
  }
  return give(L, region.low, region.high);
}

static int equal(lua_State *L) {
  const LuaRegion *a = api_tagged(L, 1, TAG_REGION3), *b = api_tagged(L, 2, TAG_REGION3);
  return give_boolean(L, a && b && glms_vec3_eqv(a->low, b->low) && glms_vec3_eqv(a->high, b->high));
}

static int as_text(lua_State *L) {
  datatype_push_text(L, centre_of(self(L)).raw, 3);
  lua_pushliteral(L, ", 1, 0, 0, 0, 1, 0, 0, 0, 1; ");
  datatype_push_text(L, size_of(self(L)).raw, 3);
  lua_concat(L, 3);
  return 1;
}

// clang-format off
const ApiType api_region3 = {
  "Region3", "A box along the world's axes. It cannot be changed.",
  .functions = (const ApiMember[]){{"new", create, "(min: Vector3, max: Vector3): Region3", "The box between two corners."}, {0}},
  .getters = (const ApiMember[]){
    {"CFrame", get_frame, "CFrame", "Its centre."},
    {"Size", get_size, "Vector3", "`max - min`, which may be negative."},
    {0}},
  .methods = (const ApiMember[]){
    {"ExpandToGrid", expand_to_grid, "(step: number): Region3", "The least box around it whose corners are multiples of the step."}, {0}},
  .operators = (const ApiMember[]){
    {"__eq", equal, "(Region3): boolean", "Whether both have the same corners."},
    {"__tostring", as_text, "(): string", "Its CFrame and its Size."},
    {0}},
};
// clang-format on

// Raycasts and overlap queries from Lua. They see what is committed, never a draft.
#include "api/api.h"
#include "api/instances/query_params.h"
#include "base/memory.h"
#include "lua/budget.h"

static const double RANGE_LIMIT = 15000; // studs

// A result's user value is the part that was hit.
typedef struct {
  uint32_t tag;
  Vec3 position, normal;
  float distance;
  int material;
} LuaRaycastResult;

static const LuaRaycastResult *self_result(lua_State *L) {
  return api_check_tagged(L, 1, TAG_RAYCAST_RESULT, "RaycastResult");
}
static int get_instance(lua_State *L) {
  lua_getiuservalue(L, 1, 1);
  return 1;
}

static int get_position(lua_State *L) { return give_vector(L, self_result(L)->position); }
static int get_normal(lua_State *L) { return give_vector(L, self_result(L)->normal); }
static int get_distance(lua_State *L) { return give_number(L, self_result(L)->distance); }
static int get_material(lua_State *L) { return give_enum(L, ENUM_MATERIAL, self_result(L)->material); }

static const ApiMember result_getters[] = {
    {"Instance", get_instance, "BasePart", "The part that was hit."},
    {"Position", get_position, "Vector3", "Where it was hit."},
    {"Normal", get_normal, "Vector3", "The unit vector out of its surface there."},
    {"Distance", get_distance, "number", "Studs from the ray's origin."},
    {"Material", get_material, "Enum.Material", "The part's material."},
    {0}};

const ApiType api_raycast_result = {"RaycastResult", "What a ray hit.", .getters = result_getters};

static Vec3 check_finite(lua_State *L, int index) {
  Vec3 vector = api_check_vector(L, index);
  luaL_argcheck(L, vec3_is_finite(vector), index, "the vector has a NaN or an infinity");
  return vector;
}

static int raycast(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  Vec3 origin = check_finite(L, 2), reach = check_finite(L, 3), direction = vec3_unit(reach);
  QueryFilter filter;
  query_filter_open(L, 4, TAG_RAYCAST_PARAMS, NULL, &filter);
  double length = vec3_length(reach);
  SolidHit hit;
  const Instance *part = length > 0 ? query_raycast(&filter.query, origin, direction,
                                                    (float)(length < RANGE_LIMIT ? length : RANGE_LIMIT), &hit)
                                    : NULL;
  if (!part) return give_nil(L);
  LuaRaycastResult *result = api_new_tagged(L, &api_raycast_result, TAG_RAYCAST_RESULT, sizeof *result, 1);
  *result = (LuaRaycastResult){TAG_RAYCAST_RESULT, glms_vec3_muladds(direction, hit.distance, origin), hit.normal,
                               hit.distance, ((const Part *)part)->material};
  api_push_instance(L, part);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

// These are the results of the current query. They are gathered first, so that no Lua error can unwind through the
// index.
static Array(Instance *) found;

static bool gather(Instance *part, void *filter) {
  array_push(&found, part);
  return found.count != ((const QueryFilter *)filter)->most_parts;
}

static void begin_overlap(lua_State *L, int params, const Instance *skipped, QueryFilter *filter) {
  query_filter_open(L, params, TAG_OVERLAP_PARAMS, skipped, filter);
  found.count = 0;
}

static int give_found(lua_State *L) {
  lua_createtable(L, (int)found.count, 0);
  for (size_t i = 0; i < found.count; i++) {
    budget_check(L);
    api_push_instance(L, found.items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int parts_in_box(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  luaL_argcheck(L, cframe_is_finite(api_check_cframe(L, 2)), 2, "the CFrame has a NaN or an infinity");
  CFrame frame = cframe_orthonormalize(api_check_cframe(L, 2));
  Vec3 size = check_finite(L, 3);
  QueryFilter filter;
  begin_overlap(L, 4, NULL, &filter);
  query_box(&filter.query, &frame, vec3_of(fabsf(size.x), fabsf(size.y), fabsf(size.z)), gather, &filter);
  return give_found(L);
}

static int parts_in_radius(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  Vec3 centre = check_finite(L, 2);
  float radius = datatype_check_float(L, 3);
  luaL_argcheck(L, radius >= 0, 3, "a radius of 0 or more expected");
  QueryFilter filter;
  begin_overlap(L, 4, NULL, &filter);
  query_ball(&filter.query, centre, radius, gather, &filter);
  return give_found(L);
}

// Reads the property as the caller sees it, and converts it to what would be stored: a draft may hold anything.
static Value read_as_stored(lua_State *L, const Instance *part, PropertyId property) {
  Value value = api_read(part, field_of(property));
  Problem problem;
  if (!property_convert(property, &value, &problem) || !property_check(property, &value, &problem))
    luaL_error(L, "%s", problem.message);
  property_normalize(property, &value);
  return value;
}

// The part that is asked about is where its caller sees it, so that a tool can test a move before committing it.
static Solid solid_as_seen(lua_State *L, const Instance *part) {
  Solid solid = *instance_solid(part);
  solid.frame = read_as_stored(L, part, PROP_CFRAME).frame;
  solid.size = read_as_stored(L, part, PROP_SIZE).vector;
  if (instance_is_a(part, CLASS_PART)) solid.shape = (uint8_t)read_as_stored(L, part, PROP_SHAPE).item.value;
  return solid;
}

static int give_parts_in(lua_State *L, const Instance *part, bool solid_only) {
  Solid solid = solid_as_seen(L, part);
  QueryFilter filter;
  begin_overlap(L, 3, part, &filter);
  filter.query.solid_only |= solid_only;
  query_solid(&filter.query, &solid, gather, &filter);
  return give_found(L);
}

static int parts_in_part(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  return give_parts_in(L, api_check_instance(L, 2, CLASS_BASE_PART), false);
}

static int touching_parts(lua_State *L) {
  const Instance *part = api_self(L, CLASS_BASE_PART);
  lua_settop(L, 1);
  return give_parts_in(L, part, true);
}

static const ApiMember workspace_methods[] = {
    {"Raycast", raycast, "(origin: Vector3, direction: Vector3, params?: RaycastParams): RaycastResult?",
     "The first part along the direction, whose length is the range (at most 15,000). A part around the origin is not "
     "hit."},
    {"GetPartBoundsInBox", parts_in_box, "(frame: CFrame, size: Vector3, params?: OverlapParams): BasePart[]",
     "The parts whose own boxes reach into the box, in no set order. Flush faces do not count."},
    {"GetPartBoundsInRadius", parts_in_radius,
     "(position: Vector3, radius: number, params?: OverlapParams): BasePart[]",
     "The parts whose own boxes reach into the ball, in no set order."},
    {"GetPartsInPart", parts_in_part, "(part: BasePart, params?: OverlapParams): BasePart[]",
     "The other parts whose true shapes reach into the part's. It need not be in the workspace."},
    {0}};

static const ApiMember part_methods[] = {
    {"GetTouchingParts", touching_parts, "(): BasePart[]",
     "The parts with CanCollide whose true shapes reach into this one's. Flush faces do not count."},
    {0}};

const ApiType api_workspace_queries = {"Workspace", .methods = workspace_methods};
const ApiType api_part_queries = {"BasePart", .methods = part_methods};

// Methods that Roblox has replaced, but that its scripts still call. They are written in older.lua.
#include "api/api.h"
#include "api/globals.h"

static int call(lua_State *L, const char *function) {
  return api_call_builtin(L, "runtime/api/instances/older.lua", function);
}

static int l_remove(lua_State *L) {
  api_self(L, CLASS_INSTANCE);
  return call(L, "remove");
}

static int l_get_primary_part_cframe(lua_State *L) {
  if (api_read(api_self(L, CLASS_MODEL), field_of(PROP_PRIMARY_PART)).type == VALUE_NIL)
    return luaL_error(L, "%s has no PrimaryPart", api_to_instance(L, 1)->name->bytes);
  lua_getfield(L, 1, "PrimaryPart");
  lua_getfield(L, -1, "CFrame");
  return 1;
}

typedef enum { IGNORE_ONE, IGNORE_LIST, ONLY_LIST } Filter;

// The function gets the workspace, the Ray or Region3, a list, the most parts, and whether only the list counts.
static int query(lua_State *L, const char *function, uint32_t tag, Filter filter) {
  enum { MOST_PARTS = 20 };
  api_self(L, CLASS_WORKSPACE);
  api_check_tagged(L, 2, tag, tag == TAG_RAY ? "Ray" : "Region3");
  double most = tag == TAG_RAY ? 1 : luaL_optnumber(L, 4, MOST_PARTS);
  lua_settop(L, 3);
  if (filter == IGNORE_ONE) {
    if (!lua_isnil(L, 3)) api_check_instance(L, 3, CLASS_INSTANCE);
    lua_newtable(L);
    lua_insert(L, 3);
    lua_rawseti(L, 3, 1);
  }
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_pushnumber(L, most);
  lua_pushboolean(L, filter == ONLY_LIST);
  return call(L, function);
}

static int on_ray(lua_State *L) { return query(L, "partOnRay", TAG_RAY, IGNORE_ONE); }
static int on_ray_ignoring(lua_State *L) { return query(L, "partOnRay", TAG_RAY, IGNORE_LIST); }
static int on_ray_among(lua_State *L) { return query(L, "partOnRay", TAG_RAY, ONLY_LIST); }
static int in_region(lua_State *L) { return query(L, "partsInRegion", TAG_REGION3, IGNORE_ONE); }
static int in_region_ignoring(lua_State *L) { return query(L, "partsInRegion", TAG_REGION3, IGNORE_LIST); }
static int in_region_among(lua_State *L) { return query(L, "partsInRegion", TAG_REGION3, ONLY_LIST); }
static int is_empty(lua_State *L) { return query(L, "isEmpty", TAG_REGION3, IGNORE_ONE); }
static int is_empty_ignoring(lua_State *L) { return query(L, "isEmpty", TAG_REGION3, IGNORE_LIST); }

// clang-format off
const ApiType api_older_instance = {
    .name = "Instance",
    .methods = (const ApiMember[]){{"Remove", l_remove, "()", "Sets its Parent to nil, and that of each descendant."}, {0}},
};

const ApiType api_older_model = {
    .name = "Model",
    .methods = (const ApiMember[]){{"GetPrimaryPartCFrame", l_get_primary_part_cframe, "(): CFrame", "Its PrimaryPart's CFrame."}, {0}},
};

#define HIT "): BasePart?, Vector3, Vector3, Enum.Material"
#define PARTS ", maxParts?: integer): BasePart[]"

const ApiType api_older_queries = {
    .name = "Workspace",
    .methods = (const ApiMember[]){
        {"FindPartOnRay", on_ray, "(ray: Ray, ignored?: Instance" HIT, "As Raycast: the part, point, normal and material. A miss gives nil and the ray's end."},
        {"FindPartOnRayWithIgnoreList", on_ray_ignoring, "(ray: Ray, ignored: Instance[]" HIT, "The same, leaving out several."},
        {"FindPartOnRayWithWhitelist", on_ray_among, "(ray: Ray, among: Instance[]" HIT, "The same, among only those."},
        {"FindPartsInRegion3", in_region, "(region: Region3, ignored?: Instance" PARTS, "As GetPartBoundsInBox, for up to 20 parts unless told otherwise."},
        {"FindPartsInRegion3WithIgnoreList", in_region_ignoring, "(region: Region3, ignored: Instance[]" PARTS, "The same, leaving out several."},
        {"FindPartsInRegion3WithWhiteList", in_region_among, "(region: Region3, among: Instance[]" PARTS, "The same, among only those."},
        {"IsRegion3Empty", is_empty, "(region: Region3, ignored?: Instance): boolean", "Whether FindPartsInRegion3 finds none."},
        {"IsRegion3EmptyWithIgnoreList", is_empty_ignoring, "(region: Region3, ignored: Instance[]): boolean", "The same, leaving out several."},
        {0}},
};
// clang-format on

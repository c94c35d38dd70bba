// Workspace: reading, measuring and moving a whole list of parts in one call. Each call gives the same result as a loop
// over the parts would, so a tool reads and writes its draft.
#include "api/api.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "play/welds.h"

static lua_Integer check_list(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  frozen_open(L, index);
  return (lua_Integer)lua_rawlen(L, index);
}

static void raise_wrong_item(lua_State *L, int list, lua_Integer place, const char *wanted) {
  luaL_argerror(L, list, lua_pushfstring(L, "item %I is not %s", place, wanted));
}

// The list keeps the instance alive. Every loop over a list comes through here, so this polls the budget.
static Instance *check_item(lua_State *L, int list, lua_Integer place, ClassId class) {
  budget_check(L);
  lua_rawgeti(L, list, place);
  Instance *item = api_to_instance(L, -1);
  if (!item || !instance_is_a(item, class))
    raise_wrong_item(L, list, place, class == CLASS_BASE_PART ? "a BasePart" : "an Instance");
  lua_pop(L, 1);
  return item;
}

static CFrame check_frame(lua_State *L, int list, lua_Integer place) {
  Value value = NIL;
  lua_rawgeti(L, list, place);
  if (!values_to(L, -1, &value) || value.type != VALUE_CFRAME) raise_wrong_item(L, list, place, "a CFrame");
  lua_pop(L, 1);
  return value.frame;
}

// Both lists are checked first, so that a mistake in one item moves nothing. A tool's NaN is left for the ladder.
static int l_bulk_move_to(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  lua_Integer count = check_list(L, 2), frames = check_list(L, 3);
  if (count != frames)
    return luaL_error(L, "BulkMoveTo needs a CFrame for each part, but got %I for %I", frames, count);
  bool is_tool = process_is_tool(process_current());
  for (lua_Integer place = 1; place <= count; place++) {
    check_item(L, 2, place, CLASS_BASE_PART);
    CFrame frame = check_frame(L, 3, place);
    if (!is_tool && !cframe_is_finite(&frame)) raise_wrong_item(L, 3, place, "finite");
  }
  for (lua_Integer place = 1; place <= count; place++)
    api_write(L, check_item(L, 2, place, CLASS_BASE_PART), field_of(PROP_CFRAME),
              value_frame(check_frame(L, 3, place)));
  welds_catch_up();
  return 0;
}

// Where l_bulk_get_parts keeps its results on the stack.
enum { PARTS = 3, FRAMES, SIZES, MODELS };

static void list_instance(lua_State *L, const Instance *instance, lua_Integer *parts) {
  if (instance->is_part) {
    CFrame frame = api_read(instance, field_of(PROP_CFRAME)).frame;
    api_push_instance(L, instance);
    lua_rawseti(L, PARTS, ++*parts);
    api_push_cframe(L, &frame);
    lua_rawseti(L, FRAMES, *parts);
    api_push_vector(L, api_read(instance, field_of(PROP_SIZE)).vector);
    lua_rawseti(L, SIZES, *parts);
  } else if (instance_is_a(instance, CLASS_MODEL)) {
    api_push_instance(L, instance);
    lua_rawseti(L, MODELS, (lua_Integer)lua_rawlen(L, MODELS) + 1);
  }
}

static int l_bulk_get_parts(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  lua_Integer count = check_list(L, 2), most = luaL_optinteger(L, 3, LUA_MAXINTEGER), parts = 0;
  lua_settop(L, 2);
  for (int list = PARTS; list <= MODELS; list++) lua_newtable(L);
  for (lua_Integer place = 1; place <= count; place++) {
    const Instance *item = check_item(L, 2, place, CLASS_INSTANCE);
    for (const Instance *at = item; at && parts < most;) {
      budget_check(L);
      bool is_seen = process_sees(process_current(), at);
      if (is_seen) list_instance(L, at, &parts);
      at = is_seen && !item->is_part ? instance_next(at, item) : instance_after(at, item);
    }
  }
  return 4;
}

// It measures from the first part, and in doubles, so that a box far from the origin is as exact as one near it.
static int l_bulk_get_bounding_box(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  lua_Integer count = check_list(L, 2);
  luaL_argcheck(L, count > 0, 2, "the list is empty");
  CFrame origin = lua_isnoneornil(L, 3) ? CFRAME_IDENTITY : *api_check_cframe(L, 3);
  origin.position = api_read(check_item(L, 2, 1, CLASS_BASE_PART), field_of(PROP_CFRAME)).frame.position;
  CFrame inverse = cframe_inverse(&origin);
  double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (lua_Integer place = 1; place <= count; place++) {
    const Instance *part = check_item(L, 2, place, CLASS_BASE_PART);
    CFrame frame = api_read(part, field_of(PROP_CFRAME)).frame, local = cframe_multiply(&inverse, &frame);
    Vec3 size = api_read(part, field_of(PROP_SIZE)).vector;
    for (int axis = 0; axis < 3; axis++) {
      double reach = 0, middle = local.position.raw[axis];
      for (int side = 0; side < 3; side++) reach += fabsf(local.rotation.raw[side][axis]) * (size.raw[side] / 2.0);
      if (middle - reach < low[axis]) low[axis] = middle - reach;
      if (middle + reach > high[axis]) high[axis] = middle + reach;
    }
  }
  CFrame centre = CFRAME_IDENTITY;
  Vec3 size;
  for (int axis = 0; axis < 3; axis++) {
    centre.position.raw[axis] = (float)((low[axis] + high[axis]) / 2);
    size.raw[axis] = (float)(high[axis] - low[axis]);
  }
  centre = cframe_multiply(&origin, &centre);
  api_push_cframe(L, &centre);
  api_push_vector(L, size);
  return 2;
}

static const ApiMember methods[] = {
    {"BulkMoveTo", l_bulk_move_to, "(parts: BasePart[], cframes: CFrame[])",
     "Assigns each part the CFrame at the same place in the other list. If an item is wrong, nothing moves."},
    {"BulkGetParts", l_bulk_get_parts, "(items: Instance[], most?: integer): BasePart[], CFrame[], Vector3[], Model[]",
     "The parts in the list and inside its other items, their CFrames, their Sizes, and the models among all those. It "
     "stops at `most` parts."},
    {"BulkGetBoundingBox", l_bulk_get_bounding_box, "(parts: BasePart[], axes?: CFrame): CFrame, Vector3",
     "The centre and size of the box around one or more parts, turned as `axes` is (not at all)."},
    {0}};

const ApiType api_workspace_bulk = {"Workspace", .methods = methods};

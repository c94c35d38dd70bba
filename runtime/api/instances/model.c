// PVInstance and Model: pivots and bounding boxes.
#include "api/api.h"
#include "lua/budget.h"
#include "play/welds.h"
#include "world/query.h"

static int l_get_pivot(lua_State *L) {
  CFrame pivot = model_pivot(api_self(L, CLASS_PV_INSTANCE), api_lens());
  api_push_cframe(L, &pivot);
  return 1;
}

// A part that a LocalScript has put in the model is no part of a tool's commit.
static void write_pose(Instance *instance, PropertyId property, CFrame frame, void *L) {
  if (instance->local && !process_sees(process_current(), instance)) return;
  api_write(L, instance, field_of(property), value_frame(frame));
}

// Half a move would tear a model apart, so this is not interrupted.
static int move_pivot(lua_State *L, Instance *instance, CFrame target) {
  bool is_finite = cframe_is_finite(&target);
  if (!is_finite && !process_is_tool(process_current()))
    return luaL_error(L, "the pivot must be finite, but holds NaN or infinity");
  if (is_finite) target = cframe_orthonormalize(&target);
  model_pivot_to(instance, api_lens(), &target, write_pose, L);
  welds_catch_up();
  return 0;
}

static int l_pivot_to(lua_State *L) {
  Instance *instance = api_self(L, CLASS_PV_INSTANCE);
  return move_pivot(L, instance, *api_check_cframe(L, 2));
}

static int l_translate_by(lua_State *L) {
  Instance *model = api_self(L, CLASS_MODEL);
  CFrame pivot = model_pivot(model, api_lens());
  pivot.position = glms_vec3_add(pivot.position, api_check_vector(L, 2));
  return move_pivot(L, model, pivot);
}

typedef struct {
  const Instance *model;
  float top; // of the highest box among the obstacles that were found
} Obstacles;

static bool note_obstacle(Instance *part, void *context) {
  Obstacles *obstacles = context;
  const Solid *solid = instance_solid(part);
  if (!instance_is_within(part, obstacles->model))
    obstacles->top = fmaxf(obstacles->top, solid->frame.position.y + solid_world_reach(solid).y);
  return true;
}

// How far the part must rise next, once it has moved by `offset`; 0 if it is clear. A box says too much of a slope or a
// ball, so a step is at most a stud.
static float next_rise(const Instance *model, const Instance *part, Vec3 offset) {
  Solid solid = *instance_solid(part);
  solid.frame = api_read(part, field_of(PROP_CFRAME)).frame;
  solid.frame.position = glms_vec3_add(solid.frame.position, offset);
  if (!cframe_is_finite(&solid.frame)) return 0;
  Obstacles obstacles = {model, -INFINITY};
  query_solid(&(Query){.solid_only = true}, &solid, note_obstacle, &obstacles);
  float depth = obstacles.top - (solid.frame.position.y - solid_world_reach(&solid).y);
  return depth > 0 ? fminf(depth, 1) : 0;
}

// Returns the offset, raised until no part of the model would be inside another that has CanCollide.
static Vec3 clear_obstacles(lua_State *L, const Instance *model, Vec3 offset) {
  for (float before = NAN; before != offset.y;) {
    before = offset.y;
    instance_each_within (part, model) {
      for (float last = NAN; part->is_part && last != offset.y; offset.y += next_rise(model, part, offset)) {
        budget_check(L);
        last = offset.y;
      }
    }
  }
  return offset;
}

static int l_move_to(lua_State *L) {
  Instance *model = api_self(L, CLASS_MODEL);
  CFrame pivot = model_pivot(model, api_lens());
  const Instance *primary = model_primary_part(model, api_lens());
  Vec3 target = api_check_vector(L, 2),
       from = primary ? api_read(primary, field_of(PROP_POSITION)).vector : pivot.position;
  Vec3 offset = glms_vec3_sub(target, from);
  bool climbs = dialect_of_caller(L) == DIALECT_ROBLOX && instance_is_within(model, world_service(CLASS_WORKSPACE));
  if (climbs && vec3_is_finite(offset)) target.y += clear_obstacles(L, model, offset).y - offset.y;
  pivot.position = glms_vec3_add(target, glms_vec3_sub(pivot.position, from));
  return move_pivot(L, model, pivot);
}

static int l_set_primary_part_cframe(lua_State *L) {
  Instance *model = api_self(L, CLASS_MODEL);
  Value primary = api_read(model, field_of(PROP_PRIMARY_PART));
  const Instance *part = primary.type == VALUE_INSTANCE ? world_find(primary.id) : NULL;
  if (!part) return luaL_error(L, "%s has no PrimaryPart", model->name->bytes);
  CFrame offset = api_read(part, field_of(PROP_PIVOT_OFFSET)).frame;
  return move_pivot(L, model, cframe_multiply(api_check_cframe(L, 2), &offset));
}

static int l_get_bounding_box(lua_State *L) {
  CFrame centre;
  Vec3 size;
  model_bounding_box(api_self(L, CLASS_MODEL), api_lens(), &centre, &size);
  api_push_cframe(L, &centre);
  api_push_vector(L, size);
  return 2;
}

static int l_get_extents_size(lua_State *L) { return l_get_bounding_box(L) - 1; }

static int get_world_pivot(lua_State *L) {
  CFrame pivot = model_world_pivot(api_self(L, CLASS_MODEL), api_lens());
  api_push_cframe(L, &pivot);
  return 1;
}

// clang-format off
const ApiType api_pv_instance = {
    .name = "PVInstance",
    .methods = (const ApiMember[]){
        {"GetPivot", l_get_pivot, "(): CFrame", "The pose about which it moves and turns."},
        {"PivotTo", l_pivot_to, "(target: CFrame)", "Moves it and its descendants as one, so that its pivot is there."},
        {0}},
};

const ApiType api_model = {
    .name = "Model",
    .getters = (const ApiMember[]){{"WorldPivot", get_world_pivot, "CFrame", "The pivot while there is no PrimaryPart; the centre of its box until set."}, {0}},
    .methods = (const ApiMember[]){
        {"GetBoundingBox", l_get_bounding_box, "(): CFrame, Vector3", "The centre and size of the box around its parts, turned as its pivot is."},
        {"GetExtentsSize", l_get_extents_size, "(): Vector3", "The size of that box."},
        {"TranslateBy", l_translate_by, "(offset: Vector3)", "Moves it along the world's axes."},
        {"MoveTo", l_move_to, "(position: Vector3)", "Puts its PrimaryPart there, or else its pivot. In Roblox code, one in the workspace then rises until it is inside no part that has CanCollide."},
        {"SetPrimaryPartCFrame", l_set_primary_part_cframe, "(target: CFrame)", "Moves it so that its PrimaryPart is there."},
        {0}},
};
// clang-format on

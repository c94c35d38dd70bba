#include "edit/sense.h"
#include "edit/built.h"
#include "edit/culprit.h"
#include "edit/extent.h"
#include "edit/limits.h"
#include "world/spawns.h"

enum { SPAWN_HEADROOM = 5, REQUEST_TEXT_LIMIT = 4096, HUGE_STUDS = 1000000 };
#define GROWTH_BY_ROUNDING 1.00001F

typedef struct {
  const Request *request;
  const Instance *const *spawns;
  const Solid *headrooms; // over each spawn, where the request leaves it
  size_t spawn_count;
  Problem *problem;
} Check;

// The class table clamps the amounts of joints. This is for their places, and for speeds, which it leaves unbounded.
static bool is_huge(PropertyId property, const Value *value) {
  const Property *row = &properties[property];
  if (row->most > 0 || (property != PROP_VELOCITY && !class_is_joint(row->class))) return false;
  if (value->type != VALUE_CFRAME && value->type != VALUE_VECTOR3) return false;
  return glms_vec3_max(glms_vec3_abs(value->type == VALUE_CFRAME ? value->frame.position : value->vector)) > HUGE_STUDS;
}

bool sense_allows_value(Field field, const Value *value, Problem *problem) {
  if (!field_check(field, value, problem)) return false;
  if (!property_is_in_reach(field.property, value)) return fail(problem, "%s holds NaN or infinity", field_name(field));
  if (is_huge(field.property, value))
    return fail(problem, "%s holds a number beyond %d", field_name(field), HUGE_STUDS);
  return value->type != VALUE_TEXT || value->text->length <= REQUEST_TEXT_LIMIT ||
         fail(problem, "%s is longer than the %d bytes that a tool may store", field_name(field), REQUEST_TEXT_LIMIT);
}

// Sides are compared by rank, as a mirrored part has the same ones in another order.
static Vec3 sorted_sides(Vec3 size) {
  float middle = fmaxf(fminf(size.x, size.y), fminf(fmaxf(size.x, size.y), size.z));
  return vec3_of(glms_vec3_min(size), middle, glms_vec3_max(size));
}

// Clamping keeps the order of the sides, so the side that the tool gave has the same rank.
static bool refuse_side(const Check *check, const Instance *part, Vec3 size, int rank) {
  Value given = value_vector(culprit_given_size(part, size));
  float side = sorted_sides(given.vector).raw[rank];
  const char *beyond = side == (float)SHORTEST_PART_SIDE ? " or less" : "";
  problem_set(check->problem, "A side of %g%s is outside %g to %g", side, beyond, edit_limits.smallest_side,
              edit_limits.largest_side);
  return culprit_name_with(check->problem, part, "Size", &given);
}

// In the functions below, `before` is NULL for what is new.
static bool sides_fit(const Check *check, const Instance *part, const Solid *after, const Solid *before) {
  if (!before && request_is_admins(check->request)) return true;
  Vec3 sides = sorted_sides(after->size), old = before ? sorted_sides(before->size) : sides;
  for (int i = 0; i < 3; i++) {
    float least = (float)edit_limits.smallest_side, most = (float)edit_limits.largest_side;
    if (before) least = fminf(least, old.raw[i]);
    if (before) most = fmaxf(most, old.raw[i]);
    if (sides.raw[i] < least || sides.raw[i] > most) return refuse_side(check, part, after->size, i);
  }
  return true;
}

static bool stays_within(double limit, Vec3 centre, const Solid *after, const Solid *before) {
  float distance = glms_vec3_distance(after->frame.position, centre);
  return distance <= limit || (before && distance <= glms_vec3_distance(before->frame.position, centre));
}

// An admin's reach has no limit, as a whole map may be wider than it.
static bool is_near_enough(const Check *check, const Solid *after, const Solid *before) {
  bool is_admins = request_is_admins(check->request);
  bool is_exempt = is_admins && before && glms_vec3_norm(before->frame.position) > edit_limits.world_radius;
  if (!is_exempt && !stays_within(edit_limits.world_radius, vec3_of(0, 0, 0), after, before))
    return fail(check->problem, "That is more than %g studs from the centre of the world", edit_limits.world_radius);
  return is_admins || stays_within(edit_limits.reach, check->request->editor->position, after, before) ||
         fail(check->problem, "That is more than %g studs away from you", edit_limits.reach);
}

static Solid headroom_over(Solid spawn) {
  spawn.frame.position = cframe_point_to_world(&spawn.frame, vec3_of(0, (spawn.size.y + SPAWN_HEADROOM) / 2, 0));
  spawn.size.y = SPAWN_HEADROOM;
  spawn.shape = SHAPE_BLOCK;
  return spawn;
}

static bool buries(const Solid *solid, const Solid *headroom) { return solid_overlaps(solid, headroom, 0.01F); }

static bool has_grown(const Solid *after, const Solid *before) {
  return glms_vec3_max(glms_vec3_sub(after->size, glms_vec3_scale(before->size, GROWTH_BY_ROUNDING))) > 0;
}

// A spawn counts where the request leaves it, so a map can move together with its spawns.
static bool spares_spawns(const Check *check, const Instance *part, const Solid *after, const Solid *before) {
  for (size_t i = 0; i < check->spawn_count; i++) {
    const Instance *spawn = check->spawns[i];
    if (spawn == part || !buries(after, &check->headrooms[i])) continue;
    Solid old_headroom = headroom_over(*instance_solid(spawn));
    if (!before || has_grown(after, before) || !buries(before, &old_headroom))
      return fail(check->problem, "That would bury the spawn") || culprit_name(check->problem, part);
  }
  return true;
}

static bool part_fits(const Check *check, const Instance *part) {
  Solid after = extent_of_part(check->request->draft, part);
  const Solid *before = instance_in_game(part) ? instance_solid(part) : NULL;
  Value position = value_vector(after.frame.position);
  return sides_fit(check, part, &after, before) &&
         (is_near_enough(check, &after, before) || culprit_name_with(check->problem, part, "Position", &position)) &&
         spares_spawns(check, part, &after, before);
}

static bool mesh_size_fits(const Check *check, const Solid *after, const Solid *before) {
  Vec3 sides = sorted_sides(after->size), old = before ? sorted_sides(before->size) : vec3_of(0, 0, 0);
  for (int i = 0; i < 3; i++)
    if (sides.raw[i] > fmaxf((float)edit_limits.largest_side * GROWTH_BY_ROUNDING, old.raw[i]))
      return fail(check->problem, "A mesh would be drawn %g studs long; the limit is %g", sides.raw[i],
                  edit_limits.largest_side);
  return true;
}

static bool mesh_offset_fits(const Check *check, const Instance *mesh, bool stays_on_its_part) {
  double most = edit_limits.largest_side / 2;
  float after = glms_vec3_norm(draft_get(check->request->draft, mesh, field_of(PROP_MESH_OFFSET)).vector);
  float before = stays_on_its_part ? glms_vec3_norm(instance_property(mesh, PROP_MESH_OFFSET).vector) : 0;
  return after <= fmax(most, before) ||
         fail(check->problem, "A mesh would be drawn more than %g studs from its part", most);
}

static bool mesh_fits(const Check *check, const Instance *mesh) {
  const Instance *part = extent_bearer(check->request->draft, mesh);
  if (!part) return true;
  Solid after = extent_of_mesh(check->request->draft, mesh, part), old = extent_of_mesh(NULL, mesh, part);
  const Solid *before = instance_in_game(mesh) && mesh->parent == part ? &old : NULL;
  bool is_exempt = !before && request_is_admins(check->request);
  bool fits = is_exempt || (mesh_size_fits(check, &after, before) && mesh_offset_fits(check, mesh, before));
  return (fits || culprit_name(check->problem, part)) && spares_spawns(check, part, &after, before);
}

static bool meshes_fit(const Check *check, const Plan *plan) {
  Instances extras = extent_list_affected(plan);
  bool fit = true;
  array_each (extra, &extras) fit = fit && (!instance_is_a(*extra, CLASS_MESH) || mesh_fits(check, *extra));
  array_free(&extras);
  return fit;
}

typedef struct {
  const Check *check;
  const Instance *instance;
  bool failed;
} Inspection;

static bool value_fits(const Instance *instance, Field field, const Value *value, Problem *problem) {
  return sense_allows_value(field, value, problem) || culprit_name_with(problem, instance, field_name(field), value);
}

static void inspect_field(Field field, const Value *value, void *context) {
  Inspection *inspection = context;
  if (inspection->failed || draft_find(inspection->check->request->draft, inspection->instance->id, field)) return;
  inspection->failed = !value_fits(inspection->instance, field, value, inspection->check->problem);
}

static bool new_instance_fits(const Check *check, const Instance *created) {
  Inspection inspection = {check, created, false};
  instance_each_field(created, inspect_field, &inspection);
  return !inspection.failed && (!created->is_part || part_fits(check, created));
}

static bool moves_make_sense(const Plan *plan, Problem *problem) {
  array_each (move, &plan->moves) {
    if (move->depth + instance_height(move->instance) > TREE_DEPTH_LIMIT)
      return fail(problem, "%s would be inside itself, or nested too deep", move->instance->name->bytes);
  }
  return true;
}

bool sense_allows(const Plan *plan, Problem *problem) {
  if (!moves_make_sense(plan, problem)) return false;
  if (plan->request->restores) return true;
  Solid headrooms[SPAWNS_IN_USE];
  const Instance *spawns[SPAWNS_IN_USE];
  Check check = {plan->request, spawns, headrooms, spawns_find(spawns), problem};
  for (size_t i = 0; i < check.spawn_count; i++)
    headrooms[i] = headroom_over(extent_of_part(plan->request->draft, check.spawns[i]));
  array_each (set, &plan->sets)
    if (!value_fits(set->instance, set->edit->field, &set->edit->after, problem)) return false;
  array_each (created, &plan->created)
    if (!new_instance_fits(&check, *created)) return false;
  array_each (set, &plan->sets) {
    bool reshapes = property_reshapes(set->edit->field.property);
    if (reshapes && instance_in_game(set->instance) && !part_fits(&check, set->instance)) return false;
  }
  array_each (part, &plan->settled) {
    Solid after = extent_of_part(plan->request->draft, *part), built = built_solid(*part);
    if (!spares_spawns(&check, *part, &after, &built)) return false;
  }
  return meshes_fit(&check, plan);
}

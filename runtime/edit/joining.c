#include "edit/joining.h"
#include "edit/limits.h"
#include "world/joints.h"
#include "world/people.h"

#define FITTING_STUDS 1e-4F

static void list_joints_of(Instance *instance, Instances *joints) {
  if (instance->is_part) return;
  if (class_is_joint(instance->class)) array_push(joints, instance);
  if (instance->class == CLASS_ATTACHMENT) joints_collect(instance, joints);
}

Instances joining_list_affected(const Plan *plan, bool (*counts)(const Plan *plan, const Step *set)) {
  Instances joints = {0};
  array_each (created, &plan->created)
    if (!(*created)->is_part && class_is_joint((*created)->class)) array_push(&joints, *created);
  array_each (move, &plan->moves)
    if (!plan_is_own(plan->request, move->instance)) list_joints_of(move->instance, &joints);
  array_each (set, &plan->sets)
    if (!set->instance->is_part && instance_in_game(set->instance) && counts(plan, set))
      list_joints_of(set->instance, &joints);
  return joints;
}

// Turning a joint off needs only the right to the joint, and so does the undoing of what joining_fit_welds did.
static bool bears_on_parts(const Plan *plan, const Step *set) {
  PropertyId property = set->edit->field.property;
  const Value *after = &set->edit->after;
  if (!property || properties[property].class == CLASS_INSTANCE) return false;
  if (plan->request->restores && property == PROP_JOINT_C1) return false;
  return !(after->type == VALUE_BOOLEAN && !after->boolean && strcmp(properties[property].name, "Enabled") == 0);
}

typedef struct {
  const Plan *plan;
  Request request; // without a draft, as what else the commit does to a part gives no right to it
  Lens lens;
  Map passed;
  Problem *problem;
} Check;

// An end that is out of the world may come back by an undo, and the joint would then act on it.
static bool may_join(Check *check, const Instance *joint, Instance *end) {
  if (!end || plan_is_own(check->plan->request, end) || map_get(&check->passed, end->id)) return true;
  // An undo may bring back a joint that the end's own owner had put on the player's part.
  if (check->request.restores && end->owner == joint->owner && end->owner != check->request.editor->id) return true;
  const char *kind = classes[joint->class].name;
  if (!plan_is_present(end))
    return end->owner == check->request.editor->id || check->request.restores ||
           fail(check->problem, "That %s would hold something that is not in the world", kind);
  Refusal refusal;
  if (!ladder_can_edit(&check->request, end, &refusal))
    return fail(check->problem, "A %s needs the right to all that it holds. %.300s", kind, refusal.problem.message);
  map_put(&check->passed, end->id, end);
  return true;
}

// Where an end has no part, as an Attachment may not, what it names is judged instead.
static bool may_join_ends(Check *check, const Instance *joint) {
  Instance *parts[2];
  joint_parts(joint, &check->lens, parts);
  for (int i = 0; i < 2; i++) {
    PropertyId property = joint_end_property(joint->class, i);
    Value named = property && property != PROP_PARENT ? lens_get(&check->lens, joint, field_of(property)) : NIL;
    if (!may_join(check, joint, parts[i] || named.type != VALUE_INSTANCE ? parts[i] : world_find(named.id)))
      return false;
  }
  return true;
}

bool joining_allows(const Plan *plan, Problem *problem) {
  Instances joints = joining_list_affected(plan, bears_on_parts);
  if (!joints.count) return true;
  Check check = {plan, *plan->request, draft_lens(plan->request->draft), .problem = problem};
  check.request.draft = NULL;
  bool is_allowed = true;
  array_each (joint, &joints) is_allowed = is_allowed && may_join_ends(&check, *joint);
  map_free(&check.passed);
  array_free(&joints);
  return is_allowed;
}

bool joining_is_within_quota(const Plan *plan, Problem *problem) {
  size_t added = 0;
  array_each (created, &plan->created) added += class_is_moving_joint((*created)->class);
  double most = edit_limits.constraints_per_player;
  return !added || (double)(joints_count_constraints(plan->request->editor->id) + added) <= most ||
         fail(problem, "You can own at most %.0f hinges, ropes and other constraints", most);
}

bool joining_holds_part_of(const Instance *joint, UserId owner) {
  Instance *parts[2];
  if (joint->is_part || !joint_parts(joint, NULL, parts)) return false;
  return (parts[0] && parts[0]->owner == owner) || (parts[1] && parts[1]->owner == owner);
}

static bool is_in_place(const Instance *weld, Instance *parts[2], int turning_end) {
  CFrame offset = weld_offset_turning(weld, turning_end),
         held = cframe_multiply(&instance_solid(parts[0])->frame, &offset);
  return cframe_is_near(&held, &instance_solid(parts[1])->frame, FITTING_STUDS);
}

static void fit_weld(Instance *weld) {
  Instance *parts[2];
  if (!instance_is_a(weld, CLASS_JOINT) || !joint_parts(weld, NULL, parts) || !parts[0] || !parts[1]) return;
  if (!instance_in_game(weld) || !instance_in_game(parts[0]) || !instance_in_game(parts[1])) return;
  if (is_in_place(weld, parts, 0) || is_in_place(weld, parts, 1)) return;
  CFrame c1 = instance_property(weld, PROP_JOINT_C1).frame, offset = weld_offset(weld);
  CFrame held = cframe_multiply(&instance_solid(parts[0])->frame, &offset);
  CFrame meeting = cframe_multiply(&held, &c1);
  Value fitted = value_frame(cframe_to_object(&instance_solid(parts[1])->frame, &meeting));
  property_normalize(PROP_JOINT_C1, &fitted);
  if (value_is_finite(&fitted)) world_set_property(weld, PROP_JOINT_C1, fitted);
}

static bool is_any(const Plan *plan, const Step *set) {
  (void)plan, (void)set;
  return true;
}

void joining_fit_welds(const Plan *plan) {
  if (!joints_count()) return;
  Instances joints = joining_list_affected(plan, is_any);
  array_each (created, &plan->created)
    if ((*created)->is_part) joints_collect(*created, &joints);
  array_each (set, &plan->sets) {
    PropertyId property = set->edit->field.property;
    if (property == PROP_CFRAME || property == PROP_ANCHORED) joints_collect(set->instance, &joints);
  }
  array_each (joint, &joints) fit_weld(*joint);
  array_free(&joints);
}

// The rungs. Each is a function that looks at the whole plan, and its code is attached in one place: `rungs`.
#include "edit/ladder.h"
#include "edit/attachments.h"
#include "edit/built.h"
#include "edit/covering.h"
#include "edit/culprit.h"
#include "edit/joining.h"
#include "edit/layers.h"
#include "edit/plot_rights.h"
#include "edit/protection.h"
#include "edit/sense.h"
#include "world/motion.h"
#include "world/people.h"
#include <string.h>

enum { FIELDS_PER_EDIT = 32, EXTRA_MOVED = 1000000 };
#define ROUNDING 1e-6 // so that commits at exactly the limit's rate all pass

static const LadderRelay *relay;
static char *suspension;
static PlayerSet limited_to_own_work;

void ladder_suspend(const char *reason) {
  free(suspension);
  suspension = reason ? must_strdup(reason) : NULL;
}

const char *ladder_suspension(void) { return suspension; }

void ladder_limit_to_own_work(const PlayerSet *players) { limited_to_own_work = *players; }
bool ladder_is_limited(UserId player) { return player_set_has(&limited_to_own_work, player); }

size_t ladder_most_edits(void) { return (size_t)edit_limits.edits_per_commit; }
size_t ladder_most_fields(void) { return ladder_most_edits() * FIELDS_PER_EDIT + DRAFT_EDITS_PER_INSTANCE; }
double ladder_most_weight(void) { return edit_limits.megabytes_per_player * (1 << 20); }

void ladder_relay(const LadderRelay *new_relay) { relay = new_relay; }

static const char *name_of(const Instance *instance) { return instance->name->bytes; }

static bool has_arguments(const Plan *plan, Problem *problem) {
  const Request *request = plan->request;
  if (request->incomplete) return fail(problem, "An argument is missing: the target, or its properties");
  bool has_edits = plan->gone || plan->targets.count || plan->sets.count || plan->moves.count;
  return has_edits || request->odd_target || fail(problem, "There is nothing to commit: the draft is empty");
}

static bool targets_exist(const Plan *plan, Problem *problem) {
  const Instance *gone = world_find(plan->gone);
  return !plan->gone ||
         fail(problem, "%s is no longer in the world", gone && gone->public ? name_of(gone) : "The target");
}

static bool holds_a_part(const Instance *group) {
  instance_each_within (item, group)
    if (item->is_part) return true;
  return false;
}

static bool is_in_part_or_model(const Instance *instance) {
  while ((instance = instance->parent))
    if (instance->is_part || instance->class == CLASS_MODEL) return true;
  return false;
}

// Besides parts and groups of parts, what players make and what belongs to a part or a model.
static bool is_building(const Instance *target) {
  if (target->zone != ZONE_WORKSPACE || plan_is_top_level(target)) return false;
  if (target->is_part) return true;
  if (!ladder_may_create_class(target->class, true)) return false;
  return target->owner > 0 || is_in_part_or_model(target) || (plan_is_block(target) && holds_a_part(target));
}

static bool is_baseplate(const Instance *part, const Text *name) {
  return part->is_part && part->parent->class == CLASS_WORKSPACE && part->owner == OWNER_OPERATOR &&
         strcmp(name->bytes, "Baseplate") == 0;
}

static bool is_unlocked(const Request *request, const Instance *instance, Problem *problem) {
  if (instance->class == CLASS_HUMANOID && instance_living_body(instance))
    return fail(problem, "%s is a character", name_of(instance->parent));
  if (!instance->is_part) return true;
  if (is_baseplate(instance, instance->name)) return fail(problem, "The baseplate cannot be changed");
  if (!instance_is_on(instance, PROP_LOCKED)) return true;
  if (!request_is_admins(request)) return fail(problem, "%s is Locked", name_of(instance));
  return (request->draft && draft_find(request->draft, instance->id, field_of(PROP_LOCKED))) ||
         fail(problem, "%s is Locked. You can unlock it in Properties", name_of(instance));
}

static bool is_fair_target(const Request *request, const Instance *target, Problem *problem) {
  const Instance *character = instance_living_body(target);
  if (character) return fail(problem, "%s is a character", name_of(character));
  if (class_has(target->class, CLASS_FAR_REACHING) && !request_is_admins(request))
    return fail(problem, "Only an admin can change a %s", classes[target->class].name);
  if (!is_building(target)) return fail(problem, "%s is not a part or a model of parts", name_of(target));
  return is_unlocked(request, target->is_part ? target : target->parent, problem);
}

static bool targets_are_fair(const Plan *plan, Problem *problem) {
  if (plan->request->odd_target)
    return fail(problem, "A %s is not a part or a model of parts", plan->request->odd_target);
  array_each (target, &plan->targets) {
    bool is_restored_extra = plan->request->restores && (*target)->zone == ZONE_WORKSPACE && !(*target)->is_part;
    if (!is_restored_extra && !is_fair_target(plan->request, *target, problem)) return false;
  }
  array_each (descendant, &plan->descendants)
    if (!is_unlocked(plan->request, *descendant, problem)) return false;
  return true;
}

static bool name_culprit(const Step *set, Problem *problem) {
  return culprit_name_with(problem, set->instance, field_name(set->edit->field), &set->edit->after);
}

static bool has_right_type(const Step *set, Problem *problem) {
  Field field = set->edit->field;
  Value value = set->edit->after;
  if (field.kind == FIELD_PROPERTY && !instance_is_a(set->instance, properties[field.property].class))
    return property_explain_unknown(set->instance->class, field_name(field), problem);
  return field_convert(field, &value, problem) && world_can_refer(field, &value, problem);
}

static bool types_are_right(const Plan *plan, Problem *problem) {
  if (plan->request->odd_value) return fail(problem, "%s", plan->request->odd_value);
  array_each (set, &plan->sets)
    if (!plan->request->restores && !has_right_type(set, problem)) return name_culprit(set, problem);
  return true;
}

// A right to a view, such as Position, covers an edit that changes nothing else of the property behind it.
static bool may_through_view(const Rights *may, const Edit *edit) {
  for (PropertyId view = 1; view < PROP_LIMIT; view++) {
    if (!may->properties[view] || properties[view].view_of != edit->field.property) continue;
    Value part = property_view(view, &edit->after), merged = property_merge(view, &edit->before, &part);
    if (view != PROP_POSITION) merged.frame.rotation = edit->after.frame.rotation;
    if (value_equal(&merged, &edit->after)) return true;
  }
  return false;
}

static bool lacks(const char *right, Problem *problem) {
  return fail(problem, "This tool may not do that: \"%s\" is not in its `may` list", right);
}

static bool may_set(const Request *request, const Step *set, Problem *problem) {
  const Rights *may = request->may;
  Field field = set->edit->field;
  PropertyId property = field.property;
  if (properties[property].flags & (PROPERTY_READ_ONLY | PROPERTY_SECRET))
    return fail(problem, "No tool can change %s", field_name(field));
  if (property == PROP_LOCKED && !request_is_admins(request))
    return fail(problem, "Only an admin can lock or unlock a part");
  if (!instance_in_game(set->instance)) return true;
  if (property == PROP_NAME && is_baseplate(set->instance, set->edit->after.text))
    return fail(problem, "That name would make it the baseplate, which nobody can change");
  if (property == PROP_PROTECTED && !protection_has_owners_power(request, set->instance))
    return fail(problem, "Only %s can change the protection of %s", people_name_of(set->instance->owner),
                name_of(set->instance));
  if (field.kind == FIELD_TAG) return may->tags || lacks("tags", problem);
  if (field.kind != FIELD_PROPERTY) return may->attributes || lacks("attributes", problem);
  if (property == PROP_WORLD_PIVOT && (may->properties[PROP_CFRAME] || may->properties[PROP_POSITION])) return true;
  return may->properties[property] || may_through_view(may, set->edit) || lacks(field_name(field), problem);
}

bool ladder_may_create_class(ClassId class, bool is_admins) {
  bool is_for_admins = class == CLASS_SPAWN_LOCATION || class_has(class, CLASS_FAR_REACHING);
  return is_for_admins ? is_admins : class_has(class, CLASS_BUILDABLE);
}

static bool may_create(const Request *request, const Instance *created, Problem *problem) {
  if (!request->may->create) return lacks("create", problem);
  if (created->is_part && instance_is_on(created, PROP_LOCKED)) return fail(problem, "No tool can make a Locked part");
  const char *who = ladder_may_create_class(created->class, true) ? "Only an admin" : "No tool";
  return ladder_may_create_class(created->class, request_is_admins(request)) ||
         fail(problem, "%s can create a %s", who, classes[created->class].name);
}

static bool is_within_rights(const Plan *plan, Problem *problem) {
  const Rights *may = plan->request->may;
  if (plan->removals.count && !may->destroy)
    return lacks("destroy", problem) || culprit_name(problem, plan->removals.items[0].instance);
  array_each (created, &plan->created)
    if (!may_create(plan->request, *created, problem)) return culprit_name(problem, *created);
  array_each (set, &plan->sets)
    if (!may_set(plan->request, set, problem)) return name_culprit(set, problem);
  array_each (move, &plan->moves) {
    if (instance_in_game(move->instance) && !may->properties[PROP_PARENT])
      return lacks("Parent", problem) || culprit_name(problem, move->instance);
  }
  return true;
}

static bool is_allowed(const Plan *plan, Problem *problem) {
  const Request *request = plan->request;
  if (request->editor->locked) return fail(problem, "An admin has locked building");
  if (!plot_rights_allow(plan, problem) || !protection_allows(plan, problem) || !covering_allows(plan, problem))
    return false;
  if (!joining_allows(plan, problem)) return false;
  return request->restores || (is_within_rights(plan, problem) && attachments_stay_near(plan, problem));
}

static bool fields_fit(const Plan *plan) {
  if (plan->request->draft->overflowed) return false;
  array_each (set, &plan->sets) {
    if (instance_room(set->instance) >= DRAFT_EDITS_PER_INSTANCE) continue;
    int added = 0;
    for (const Edit *edit = set->edit; edit; edit = edit->previous_of_instance)
      added += edit->field.name && edit->before.type == VALUE_NIL;
    if (added > 0 && added > instance_room(set->instance)) return false;
  }
  return true;
}

// What an undo gives back to the operator counts against no player.
static bool counts_as_new(const Plan *plan, const Instance *created) {
  return !plan->request->restores || created->owner > 0;
}

static bool count_fits(const Plan *plan) {
  size_t added = 0;
  array_each (created, &plan->created) added += counts_as_new(plan, *created);
  return !added || (double)(people_owned_count(plan->request->editor->id) + added) <= edit_limits.parts_per_player;
}

// Each owner whose instances it adds to must have room for all that it adds.
static bool weight_fits(const Plan *plan) {
  size_t added = 0, held = 0;
  array_each (created, &plan->created) added += counts_as_new(plan, *created) ? instance_weight(*created) : 0;
  if (added) held = people_owned_weight(plan->request->editor->id);
  array_each (set, &plan->sets) {
    size_t before = field_weight(set->edit->field, &set->edit->before),
           after = field_weight(set->edit->field, &set->edit->after);
    if (after <= before) continue;
    added += after - before;
    size_t weight = people_owned_weight(set->instance->owner);
    held = weight > held ? weight : held;
  }
  return (double)(held + added) <= ladder_most_weight();
}

static bool are_own(const Instances *instances, UserId player) {
  array_each (instance, instances)
    if ((*instance)->owner != player && !(*instance)->transient) return false;
  return true;
}

static bool history_has_room(const Plan *plan) {
  UserId player = plan->request->editor->id;
  return !ladder_is_limited(player) || (are_own(&plan->targets, player) && are_own(&plan->descendants, player));
}

// What lies under several moved instances is moved once for each of them.
static bool moves_fit(const Plan *plan) {
  size_t left = EXTRA_MOVED + world_instance_count();
  array_each (move, &plan->moves)
    instance_each_within (item, move->instance)
      if (--left == 0) return false;
  return true;
}

static bool is_within_quota(const Plan *plan, Problem *problem) {
  Editor *editor = plan->request->editor;
  if (suspension) return fail(problem, "%s", suspension);
  if ((double)plan->touched > edit_limits.edits_per_commit)
    return fail(problem, "That is %zu edits at once; the limit is %.0f", plan->touched, edit_limits.edits_per_commit);
  if (plan->request->draft->edits.count > ladder_most_fields())
    return fail(problem, "That changes more than %zu values at once", ladder_most_fields());
  if (!moves_fit(plan)) return fail(problem, "That moves too many groups out of each other at once");
  if (!fields_fit(plan)) return fail(problem, "That is too many attributes and tags for one instance");
  if (!count_fits(plan)) return fail(problem, "You can own at most %.0f parts", edit_limits.parts_per_player);
  if (!joining_is_within_quota(plan, problem)) return false;
  if (!weight_fits(plan))
    return fail(problem, "One owner can have at most %g MB of attributes, tags and text",
                edit_limits.megabytes_per_player);
  if (!history_has_room(plan))
    return fail(problem, "History has no room for more of your changes to other people's work this week");
  return allowance_take(&editor->allowance, plan->request->now, 1, edit_limits.commits_per_second,
                        edit_limits.commit_burst + ROUNDING) ||
         fail(problem, "Too fast: the limit is %g commits a second", edit_limits.commits_per_second);
}

// No page knows such a pose exactly. The page's own ladder has checked it against what the page had.
static bool is_moving_pose(const Step *step) {
  return motion_is_moving(step->instance) && field_equal(step->edit->field, motion_field(step->instance));
}

// What physics has done to a part since it was drafted is nobody's work. An undo knows that already, and expects
// another value only where a person has made a change.
static bool is_excused(const Request *request, const Step *step) {
  if (step->edit->field.property != PROP_CFRAME || !built_has_moved(step->instance)) return is_moving_pose(step);
  return !request->restores;
}

static bool are_undisturbed(const Request *request, const Steps *steps, Problem *problem) {
  array_each (step, steps) {
    if (!instance_in_game(step->instance) || is_excused(request, step)) continue;
    Value now = instance_get(step->instance, step->edit->field);
    if (!value_equal(&now, &step->edit->before))
      return fail(problem, "Someone else has changed %s in the meantime", name_of(step->instance));
  }
  return true;
}

static bool has_no_conflict(const Plan *plan, Problem *problem) {
  if (plan->request->restores && plan->descendants.count)
    return fail(problem, "Someone else has added %s to it in the meantime", name_of(plan->descendants.items[0]));
  return are_undisturbed(plan->request, &plan->sets, problem) &&
         are_undisturbed(plan->request, &plan->moves, problem) &&
         are_undisturbed(plan->request, &plan->removals, problem);
}

static const struct {
  bool (*holds)(const Plan *plan, Problem *problem);
  Rung rung;
  bool about_targets; // asked by ladder_can_edit too
} rungs[] = {
    {has_arguments, RUNG_MISSING, true},   {targets_exist, RUNG_GONE, true},
    {targets_are_fair, RUNG_TARGET, true}, {types_are_right, RUNG_TYPE, false},
    {sense_allows, RUNG_SENSE, false},     {is_allowed, RUNG_ALLOWED, true},
    {is_within_quota, RUNG_QUOTA, false},  {has_no_conflict, RUNG_CONFLICT, false},
};

void refusal_begin(Refusal *refusal, int program, Rung rung) {
  refusal->code = program * 16 + (int)rung;
  refusal->gone = 0;
  refusal->severity = SEVERITY_WARNING;
  if (rung == RUNG_MISSING || rung == RUNG_TYPE || rung == FAULT_ERROR) refusal->severity = SEVERITY_EXCEPTION;
  if (rung == FAULT_TIME || rung == FAULT_MEMORY) refusal->severity = SEVERITY_FATAL;
}

static bool climb(const Plan *plan, bool targets_only, Refusal *refusal) {
  for (size_t i = 0; i < COUNT_OF(rungs); i++) {
    if ((targets_only && !rungs[i].about_targets) || rungs[i].holds(plan, &refusal->problem)) continue;
    refusal_begin(refusal, plan->request->program, rungs[i].rung);
    if (rungs[i].rung == RUNG_GONE) refusal->gone = plan->gone;
    return false;
  }
  return true;
}

// The host pays for what is committed, as that counts against the player's quota instead.
static void apply(Plan *plan) {
  Actor committer = actor_on_behalf_of((Author){plan->request->editor->id, plan->request->pack});
  const Actor *before = actor_switch(&committer);
  plan_apply(plan);
  layers_update(plan);
  actor_switch(before);
}

static bool pass_on(const Plan *plan, Refusal *refusal) {
  if (!relay || relay->send(plan, &refusal->problem)) return true;
  refusal_begin(refusal, plan->request->program, RUNG_QUOTA);
  return false;
}

bool ladder_submit(const Request *request, Refusal *refusal) {
  if (relay) relay->begin();
  Plan plan = plan_request(request);
  bool passed = climb(&plan, false, refusal) && pass_on(&plan, refusal);
  if (passed) apply(&plan);
  plan_free(&plan);
  if (relay) relay->end();
  return passed;
}

bool ladder_can_edit(const Request *request, const Instance *target, Refusal *refusal) {
  Plan plan = {.request = request};
  if (!target) return climb(&plan, true, refusal);
  if (plan_is_own(request, target)) return true;
  if (!plan_is_present(target)) plan.gone = target->id;
  array_push(&plan.targets, (Instance *)target);
  if (instance_is_group(target) && !plan_is_top_level(target))
    instance_each_within (item, target)
      if (!item->local) array_push(&plan.descendants, item);
  bool passed = climb(&plan, true, refusal);
  plan_free(&plan);
  return passed;
}

#include "edit/plan.h"
#include "edit/built.h"
#include "edit/joining.h"
#include "world/people.h"

bool plan_is_own(const Request *request, const Instance *instance) {
  return instance->transient && !instance_in_game(instance) && instance->maker == request->maker;
}

bool plan_is_top_level(const Instance *parent) {
  return parent->class == CLASS_WORKSPACE ||
         (parent->class == CLASS_FOLDER && instance_property(parent, PROP_HOME_OF).integer != 0);
}

static const Edit *parent_edit(const Plan *plan, const Instance *instance) {
  return draft_find(plan->request->draft, instance->id, field_of(PROP_PARENT));
}

bool plan_is_present(const Instance *instance) { return instance && instance_in_game(instance) && instance->public; }

Id plan_saved_parent(const Instance *instance) { return instance_id(instance_nearest_saved(instance->parent)); }

bool plan_is_block(const Instance *instance) {
  return instance_is_a(instance, CLASS_PV_INSTANCE) || instance->class == CLASS_FOLDER;
}

Instance *plan_home_for(const Instance *instance) {
  return instance->owner > 0 && plan_is_block(instance) ? people_home(instance->owner) : NULL;
}

// A saved instance that is older than what holds it was somewhere else before, and must not be lost.
bool plan_is_script_extra(const Instance *instance, bool is_later) {
  return instance->owner <= 0 && (instance->transient || is_later);
}

static Instance *top_folder_for(const Request *request, const Instance *instance) {
  UserId owner = plan_is_own(request, instance) ? request->editor->id : instance->owner;
  return owner > 0 ? people_home(owner) : world_service(CLASS_WORKSPACE);
}

static Instance *future_parent(const Plan *plan, const Instance *instance) {
  const Edit *edit = parent_edit(plan, instance);
  if (!edit) return instance->parent;
  Instance *asked = edit->after.type == VALUE_INSTANCE ? world_find(edit->after.id) : NULL;
  bool goes_to_top = plan_is_present(asked) && plan_is_top_level(asked) && !plan->request->restores;
  return goes_to_top ? top_folder_for(plan->request, instance) : asked;
}

// Sets the step's depth, and says whether it ends up in the game.
static bool trace_ancestors(const Plan *plan, Step *step) {
  const Instance *top = step->instance;
  for (const Instance *parent; step->depth <= TREE_DEPTH_LIMIT && (parent = future_parent(plan, top)); top = parent)
    step->depth++;
  return step->depth > TREE_DEPTH_LIMIT || top->class == CLASS_DATA_MODEL;
}

// Lists what will still be under `root`: all that the request does not itself move or destroy.
static void list_followers(const Plan *plan, Instance *root, Instances *list) {
  for (Instance *item = root->first_child; item;) {
    bool follows = !parent_edit(plan, item);
    bool is_ignored = plan->request->restores && instance_in_game(item) &&
                      plan_is_script_extra(item, item->id >= plan->request->first_later);
    if (follows && !is_ignored && !item->local) array_push(list, item);
    item = follows ? instance_next(item, root) : instance_after(item, root);
  }
}

// Taking a block out of a group needs no right to the group, so neither does undoing that. A sign or a light would
// change its parent's looks, and does.
static bool needs_right_to_parent(const Plan *plan, const Step *move) {
  if (!instance_in_game(move->parent) || plan_is_top_level(move->parent)) return false;
  return !(plan->request->restores && plan_is_block(move->instance));
}

static void plan_move(Plan *plan, Step step, bool own) {
  step.parent = future_parent(plan, step.instance);
  bool is_hidden = step.parent && instance_in_game(step.parent) && !step.parent->public;
  if (!step.parent || step.parent->destroyed || is_hidden || !trace_ancestors(plan, &step)) {
    bool stays_private = own && step.parent && plan_is_own(plan->request, step.parent);
    if (!stays_private) plan->gone = step.edit->after.id;
    return;
  }
  array_push(&plan->moves, step);
  if (needs_right_to_parent(plan, &step)) array_push(&plan->targets, step.parent);
  if (!own) return;
  array_push(&plan->created, step.instance);
  list_followers(plan, step.instance, &plan->created);
}

static bool is_removed(const Plan *plan, const Instance *instance) {
  const Edit *edit = instance ? parent_edit(plan, instance) : NULL;
  return edit && edit->after.type == VALUE_NIL;
}

// An undo names each instance that it removes. A sign or light that goes with its part needs no right of its own.
static bool is_withdrawn_extra(const Plan *plan, const Instance *instance) {
  return plan->request->restores && !plan_is_block(instance) && is_removed(plan, instance) &&
         is_removed(plan, instance->parent);
}

// The host changed it in the course of a commit, so taking that back needs no right to its part.
static bool is_only_of_built_pose(const Plan *plan, const Edit *edit) {
  return edit->field.property == PROP_BUILT_CFRAME && plan->request->restores &&
         map_get(&plan->request->draft->last_of_instance, edit->id) == edit;
}

static void plan_edit(Plan *plan, const Edit *edit, size_t order) {
  Step step = {.edit = edit, .instance = world_find(edit->id), .order = order};
  bool own = step.instance && plan_is_own(plan->request, step.instance);
  if (own && step.instance->destroyed) return;
  if (!own && !plan_is_present(step.instance)) {
    plan->gone = edit->id;
    return;
  }
  bool reparents = edit->field.property == PROP_PARENT;
  if (!own && !edit->previous_of_instance && (reparents || !parent_edit(plan, step.instance))) {
    bool is_hosts = is_only_of_built_pose(plan, edit);
    if (!is_hosts && !is_withdrawn_extra(plan, step.instance)) array_push(&plan->targets, step.instance);
    plan->touched += !is_hosts;
  }
  if (reparents && edit->after.type == VALUE_INSTANCE) {
    plan_move(plan, step, own);
  } else if (!reparents || edit->after.type != VALUE_NIL) {
    array_push(&plan->sets, step);
  } else if (!own) {
    array_push(&plan->removals, step);
    list_followers(plan, step.instance, &plan->descendants);
  }
}

Plan plan_request(const Request *request) {
  Plan plan = {.request = request};
  for (size_t i = 0; i < request->draft->edits.count; i++) plan_edit(&plan, request->draft->edits.items[i], i);
  plan.touched += plan.descendants.count + plan.created.count;
  plan.settled = built_list_settled(&plan);
  return plan;
}

void plan_free(Plan *plan) {
  array_free(&plan->sets);
  array_free(&plan->moves);
  array_free(&plan->removals);
  array_free(&plan->targets);
  array_free(&plan->descendants);
  array_free(&plan->created);
  array_free(&plan->settled);
}

static int shallowest_first(const void *first, const void *second) {
  const Step *a = first, *b = second;
  if (a->depth != b->depth) return a->depth - b->depth;
  return a->order < b->order ? -1 : 1;
}

static void hand_over(const Request *request, Instance *created) {
  if (!request->restores) world_set_property(created, PROP_OWNER, value_integer(request->editor->id));
  const Actor *maker = request->restores ? map_get(request->makers, created->id) : NULL;
  created->transient = maker != NULL;
  world_give_to(created, maker);
}

// A child that is given another parent, or none, must not enter the world with its old one: no rung has seen it there.
static void detach_edited_children(const Plan *plan, const Instance *created) {
  for (Instance *child = created->first_child, *next; child; child = next) {
    next = child->next_sibling;
    if (parent_edit(plan, child)) world_set_parent(child, NULL);
  }
}

// Every parent reaches its place before its new children come, so no move in between can make a cycle.
static void apply_moves(Plan *plan) {
  if (plan->moves.count > 1) qsort(plan->moves.items, plan->moves.count, sizeof(Step), shallowest_first);
  array_each (created, &plan->created) detach_edited_children(plan, *created);
  array_each (move, &plan->moves) world_set_parent(move->instance, move->parent);
}

void plan_apply(Plan *plan) {
  const Request *request = plan->request;
  undo_begin_step(request->editor);
  built_prepare(plan);
  array_each (set, &plan->sets) {
    world_set(set->instance, set->edit->field, set->edit->after);
    if (instance_in_game(set->instance)) field_charge_to_host(set->edit->field, &set->edit->after);
  }
  array_each (created, &plan->created) hand_over(request, *created);
  apply_moves(plan);
  array_each (removal, &plan->removals) world_destroy(removal->instance);
  built_update(plan);
  joining_fit_welds(plan);
  undo_end_step(plan);
  request->editor->commits++;
}

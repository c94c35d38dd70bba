#include "edit/protection.h"
#include "edit/joining.h"
#include "edit/layers.h"
#include "edit/plot_rights.h"
#include "world/people.h"

bool protection_has_owners_power(const Request *request, const Instance *instance) {
  return instance->owner == OWNER_NOBODY || instance->owner == request->editor->id || request_is_admins(request);
}

bool protection_gives_claim(const Editor *editor, const Instance *part) {
  return part->owner == editor->id || plot_rights_give_claim(editor->id, part) || layers_intrudes_on(part, editor->id);
}

bool protection_lets_push(int64_t pusher, const Instance *part) {
  if (pusher <= 0 || part->owner <= 0 || part->owner == pusher || !instance_is_on(part, PROP_PROTECTED)) return true;
  return people_trusts(part->owner, (UserId)pusher) || plot_rights_give_claim((UserId)pusher, part);
}

// The part that a sign, a light or a mesh is on, or else the instance itself.
static const Instance *bearer_of(const Instance *instance) {
  bool is_fitting = !instance->is_part && !instance_is_group(instance) && instance->parent && instance->parent->is_part;
  return is_fitting ? instance->parent : instance;
}

static bool is_open_itself(const Request *request, const Instance *instance) {
  if (bearer_of(instance)->class == CLASS_SPAWN_LOCATION) return request_is_admins(request);
  if (instance->owner > 0 && bearer_of(instance)->owner == request->editor->id) return true;
  if (joining_holds_part_of(instance, request->editor->id)) return true;
  return protection_has_owners_power(request, instance) || !instance_is_on(instance, PROP_PROTECTED) ||
         people_trusts(instance->owner, request->editor->id) || plot_rights_give_claim(request->editor->id, instance) ||
         (instance->is_part && layers_intrudes_on(instance, request->editor->id));
}

static bool is_on_a_part(const Instance *instance) {
  while ((instance = instance->parent))
    if (instance->is_part) return true;
  return false;
}

// For what goes along with something else. A group is judged by what it holds, and a sign or light by its part.
static bool may_take_along(const Request *request, const Instance *item) {
  return item->local || instance_is_group(item) || (!item->is_part && is_on_a_part(item)) ||
         is_open_itself(request, item);
}

static bool are_contents_open(const Request *request, const Instance *group) {
  instance_each_within (item, group)
    if (!may_take_along(request, item)) return false;
  return true;
}

bool protection_opens_contents(Editor *editor, const Instance *group) {
  return are_contents_open(&(Request){.editor = editor, .trusted = true}, group);
}

// A block in the player's plot counts as the player's.
static bool holds_block_of(const Instance *group, UserId owner) {
  instance_each_within (item, group)
    if (item->is_part && (item->owner == owner || plot_rights_give_claim(owner, item))) return true;
  return false;
}

static bool is_open(const Request *request, const Instance *target) {
  if (is_open_itself(request, target)) return true;
  return instance_is_group(target) && target->owner > 0 && holds_block_of(target, request->editor->id) &&
         are_contents_open(request, target);
}

bool protection_only_sends_home(const Request *request, const Instance *target) {
  const Draft *draft = request->draft;
  const Edit *move = draft ? draft_find(draft, target->id, field_of(PROP_PARENT)) : NULL;
  const Instance *from = target->parent,
                 *to = move && move->after.type == VALUE_INSTANCE ? world_find(move->after.id) : NULL;
  if (!to || target->owner <= 0 || map_get(&draft->last_of_instance, target->id)) return false;
  UserId player = request->editor->id;
  return (from->owner == player && plan_is_top_level(to)) ||
         (request->restores && plan_is_top_level(from) && to->owner == player);
}

static bool refuse(const Instance *closed, Problem *problem) {
  if (bearer_of(closed)->class == CLASS_SPAWN_LOCATION) return fail(problem, "Only an admin can change a spawn");
  return fail(problem, "%s belongs to %s, and is protected", closed->name->bytes, people_name_of(closed->owner));
}

// A group is listed once for each thing that is put in it, but its contents are looked through only once.
static const Instance *first_closed_target(const Plan *plan) {
  const Instance *closed = NULL;
  Map open_groups = {0};
  for (size_t i = 0; i < plan->targets.count && !closed; i++) {
    Instance *target = plan->targets.items[i];
    if (map_get(&open_groups, target->id)) continue;
    if (!is_open(plan->request, target) && !protection_only_sends_home(plan->request, target)) closed = target;
    if (instance_is_group(target)) map_put(&open_groups, target->id, target);
  }
  map_free(&open_groups);
  return closed;
}

// Sending a thing home gives no right to put anything in it.
static bool are_new_parents_open(const Plan *plan, Problem *problem) {
  array_each (move, &plan->moves) {
    const Instance *parent = move->parent;
    if (instance_in_game(parent) && protection_only_sends_home(plan->request, parent) &&
        !is_open(plan->request, parent))
      return refuse(parent, problem);
  }
  return true;
}

static bool is_all_open(const Plan *plan, Problem *problem) {
  const Instance *closed = first_closed_target(plan);
  if (closed) return refuse(closed, problem);
  array_each (descendant, &plan->descendants)
    if (!may_take_along(plan->request, *descendant)) return refuse(*descendant, problem);
  array_each (created, &plan->created)
    if ((*created)->class == CLASS_SPAWN_LOCATION && !request_is_admins(plan->request))
      return fail(problem, "Only an admin can place a spawn");
  return are_new_parents_open(plan, problem);
}

bool protection_allows(const Plan *plan, Problem *problem) {
  layers_limit_searches(true);
  bool is_allowed = is_all_open(plan, problem);
  layers_limit_searches(false);
  return is_allowed;
}

#include "process/side.h"
#include "process/changes.h"
#include "process/options.h"
#include "process/present.h"
#include "process/scripts.h"
#include "process/signal.h"
#include "world/limbs.h"
#include "world/local.h"

WorldObserver side_observer;

static bool is_page(void) { return script_side() == SIDE_PAGE; }
static bool is_written_directly(const Instance *instance) { return is_page() || instance->local || instance->personal; }

// The side whose list has what LocalScripts have changed.
static UserId listing_side(const Editor *editor) { return is_page() ? SERVERS_SIDE : editor->id; }

static Instance *referent_of(Value value) { return value.type == VALUE_INSTANCE ? world_find(value.id) : NULL; }

static void set_in_world(Instance *instance, Field field, Value value) {
  if (field.property == PROP_PARENT)
    world_set_parent(instance, referent_of(value));
  else
    world_set(instance, field, value);
}

// What a player takes out of their PlayerGui must not come into everyone's sight.
static void keep_private(const Editor *editor, Instance *root, const Instance *parent) {
  if (is_page() || root->local || !parent || parent->personal) return;
  world_set_parent(root, NULL);
  instance_each_within (item, root) {
    item->local = true;
    item->owner = editor->id;
  }
}

static void set_on_list(UserId side, Instance *instance, Field field, Value value) {
  Value before = local_get(side, instance, field), shared = instance_get(instance, field);
  if (value_equal(&before, &value)) return;
  value_retain(before);
  if (value_equal(&shared, &value))
    local_drop(side, local_difference(side, instance, field));
  else
    local_put(side, instance, field, value);
  Change change = {CHANGE_SET, instance, actor->author, true, .field = field, .before = before, .after = value};
  signal_side = side;
  changes_fire_signals(&change);
  signal_side = 0;
  scripts_observe(&change);
  if (side_observer) side_observer(&change);
  value_release(before);
}

// A page would report it as its next move, and the server would believe that.
static bool is_teleport(const Editor *editor, const Instance *part, Field field, const Value *pose) {
  if (field.property != PROP_CFRAME || !instance_is_root(part) || !part->parent) return false;
  if (glms_vec3_eqv(pose->frame.position, instance_solid(part)->frame.position)) return false;
  array_each (present, &present_players) {
    const Instance *player = world_find(present->player);
    if (present->editor == editor && instance_referent(player, PROP_CHARACTER) == part->parent)
      return !instance_is_on(player, PROP_MOVES_CHECKED);
  }
  return false;
}

void side_set(const Editor *editor, Instance *instance, Field field, Value value) {
  Actor player = actor_on_side(editor->id);
  const Actor *before = actor_switch(&player);
  if (field.property == PROP_PARENT && instance->personal) keep_private(editor, instance, referent_of(value));
  if (is_written_directly(instance) || is_teleport(editor, instance, field, &value))
    set_in_world(instance, field, value);
  else
    set_on_list(editor->id, instance, field, value);
  actor_switch(before);
}

bool side_can_parent(const Editor *editor, const Instance *instance, const Instance *parent, Problem *problem) {
  const char *name = instance->name->bytes;
  if (parent && local_is_destroyed(editor->id, instance))
    return fail(problem, "the Parent of %s is locked, as it was destroyed", name);
  if (local_is_within(editor->id, parent, instance)) return fail(problem, "%s cannot be put inside itself", name);
  return world_can_parent(instance, parent, problem);
}

static void fire_destroying(UserId side, const Instance *instance) {
  if (!instance->watched) return;
  signal_side = side;
  signal_fire(signal_of(instance, EVENT_DESTROYING), NULL, 0);
  signal_side = 0;
  if (is_page()) signal_note_destroyed(instance->id);
}

static bool is_really_destroyed(const Editor *editor, const Instance *instance) {
  return instance->local ? instance->owner == editor->id : instance->personal && !is_page();
}

static void remove_for_good(const Editor *editor, Instance *root) {
  Field field = field_of(PROP_PARENT);
  Value parent = local_get(listing_side(editor), root, field);
  side_set(editor, root, field, NIL);
  local_put(listing_side(editor), root, field, is_page() ? parent : NIL)->is_destroyed = true;
}

// The tree may have the player's instances and the server's in any order, so it is cut wherever the kind changes.
void side_destroy(const Editor *editor, Instance *root) {
  if (root->destroyed || local_is_destroyed(editor->id, root)) return;
  Array(Instance *) own = {0}, shared = {0};
  for (Instance *item = root; item; item = local_next(editor->id, item, root)) {
    bool is_own = is_really_destroyed(editor, item);
    if (!is_own) fire_destroying(editor->id, item);
    if (item != root && is_own == is_really_destroyed(editor, local_parent(editor->id, item))) continue;
    if (is_own) array_push(&own, item);
    if (!is_own) array_push(&shared, item);
  }
  array_each (item, &shared) remove_for_good(editor, *item);
  array_each (item, &own) world_destroy(*item);
  array_free(&own);
  array_free(&shared);
}

void side_unlock(const Editor *editor, Instance *instance) {
  Difference *move = editor ? local_difference(listing_side(editor), instance, field_of(PROP_PARENT)) : NULL;
  if (move) move->is_destroyed = false;
  instance->destroyed = false;
}

void side_take_back(const Editor *editor, Instance *instance, Field field) {
  Difference *difference = local_difference(listing_side(editor), instance, field);
  if (!difference) return;
  difference->is_destroyed = false;
  Value value = is_page() ? difference->value : instance_get(instance, field);
  value_lend(value);
  if (field.name) value_lend(value_text(field.name));
  if (field.property != PROP_PARENT || side_can_parent(editor, instance, referent_of(value), &(Problem){0}))
    side_set(editor, instance, field, value);
  local_drop(listing_side(editor), local_difference(listing_side(editor), instance, field));
}

// All that have moved are taken out first, so that they make no cycle on their way back.
void side_take_back_all(const Editor *editor, const Text *pack) {
  Differences all = local_list(listing_side(editor));
  Array(Difference) taken = {0};
  array_each (difference, &all)
    if ((*difference)->pack == pack) array_push(&taken, **difference);
  array_each (one, &taken)
    if (one->field.property == PROP_PARENT) side_set(editor, one->instance, one->field, NIL);
  array_each (one, &taken) side_take_back(editor, one->instance, one->field);
  array_free(&taken);
  array_free(&all);
}

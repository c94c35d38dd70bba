#include "world/local.h"
#include "base/map.h"

typedef struct {
  UserId id;
  Map first_by_instance;
  Differences moves; // those of Parent, oldest first
} Side;

static Array(Side) sides;
static bool is_observing;

static Side *find_side(UserId id) {
  array_each (side, &sides)
    if (side->id == id) return side;
  return NULL;
}

bool local_differs(UserId id) {
  const Side *side = find_side(id);
  return side && side->first_by_instance.count;
}

Difference *local_first(UserId id, const Instance *instance) {
  const Side *side = find_side(id);
  return side ? map_get(&side->first_by_instance, instance->id) : NULL;
}

Difference *local_difference(UserId side, const Instance *instance, Field field) {
  Difference *difference = local_first(side, instance);
  while (difference && !field_equal(difference->field, field)) difference = difference->next_of_instance;
  return difference;
}

static Difference *find_move(UserId side, const Instance *instance) {
  return local_difference(side, instance, field_of(PROP_PARENT));
}

Differences local_list(UserId id) {
  Differences all = {0};
  const Side *side = find_side(id);
  for (size_t i = 0; side && i < side->first_by_instance.capacity; i++)
    for (Difference *one = side->first_by_instance.entries[i].value; one; one = one->next_of_instance)
      array_push(&all, one);
  return all;
}

void local_drop(UserId id, Difference *difference) {
  if (!difference) return;
  Side *side = find_side(id);
  Id key = difference->instance->id;
  Difference *first = map_remove(&side->first_by_instance, key), **link = &first;
  while (*link != difference) link = &(*link)->next_of_instance;
  *link = difference->next_of_instance;
  if (first) map_put(&side->first_by_instance, key, first);
  if (difference->field.property == PROP_PARENT) array_remove_value(&side->moves, difference);
  text_release(difference->field.name);
  text_release(difference->pack);
  value_release(difference->value);
  world_release(difference->instance);
  metered_free(difference, sizeof *difference);
}

void local_drop_instance(UserId side, const Instance *instance) {
  for (Difference *difference; (difference = local_first(side, instance));) local_drop(side, difference);
}

// The server may put an instance inside one that the player has put inside that instance. The server's move stands.
static void undo_moves_in_cycle(const Side *side, const Instance *moved) {
  if (!side->moves.count || !local_is_within(side->id, moved->parent, moved)) return;
  for (const Instance *at = moved->parent, *above; at != moved; at = above) {
    above = local_parent(side->id, at);
    local_drop(side->id, find_move(side->id, at));
  }
  undo_moves_in_cycle(side, moved);
}

static void observe(const Change *change) {
  array_each (side, &sides) {
    if (change->kind == CHANGE_DESTROY || change->kind == CHANGE_REMOVE)
      local_drop_instance(side->id, change->instance);
    if (change->kind != CHANGE_SET) continue;
    Difference *difference = local_difference(side->id, change->instance, change->field);
    if (difference && !difference->is_destroyed) local_drop(side->id, difference);
    if (change->field.property == PROP_PARENT) undo_moves_in_cycle(side, change->instance);
  }
}

static Difference *add(UserId id, Instance *instance, Field field) {
  if (!find_side(id)) array_push(&sides, (Side){.id = id});
  if (id != SERVERS_SIDE && !is_observing) world_observe(observe);
  is_observing |= id != SERVERS_SIDE;
  Side *side = find_side(id);
  Difference *difference = metered_alloc(sizeof *difference);
  *difference = (Difference){instance, field, NIL, text_retain(actor->author.pack),
                             .next_of_instance = local_first(id, instance)};
  text_retain(field.name);
  world_hold(instance);
  map_put(&side->first_by_instance, instance->id, difference);
  if (field.property == PROP_PARENT) array_push(&side->moves, difference);
  return difference;
}

Difference *local_put(UserId side, Instance *instance, Field field, Value value) {
  Difference *difference = local_difference(side, instance, field);
  if (!difference) difference = add(side, instance, field);
  value_retain(value);
  value_release(difference->value);
  difference->value = value;
  return difference;
}

void local_drop_all(UserId id) {
  Side *side = find_side(id);
  if (!side) return;
  Differences all = local_list(id);
  array_each (difference, &all) local_drop(id, *difference);
  array_free(&all);
  map_free(&side->first_by_instance);
  array_free(&side->moves);
  array_remove(&sides, side);
}

void local_close(void) {
  while (sides.count) local_drop_all(sides.items[0].id);
  array_free(&sides);
  if (is_observing) world_unobserve(observe);
  is_observing = false;
}

Value local_get(UserId side, const Instance *instance, Field field) {
  PropertyId behind = properties[field.property].view_of;
  const Difference *difference = local_difference(side, instance, behind ? field_of(behind) : field);
  if (!difference) return instance_get(instance, field);
  return behind ? property_view(field.property, &difference->value) : difference->value;
}

static Value get_through(const void *side, const Instance *instance, Field field) {
  return local_get((UserId)(intptr_t)side, instance, field);
}

static void each_overlaid(const void *side, const Instance *instance, FieldVisitor visit, void *context) {
  for (const Difference *one = local_first((UserId)(intptr_t)side, instance); one; one = one->next_of_instance)
    visit(one->field, &one->value, context);
}

Lens local_lens(UserId side) {
  return (Lens){get_through, each_overlaid, (const void *)(intptr_t)side}; // NOLINT(performance-no-int-to-ptr)
}

Instance *local_parent(UserId side, const Instance *instance) {
  const Difference *move = find_move(side, instance);
  if (!move) return instance->parent;
  return move->value.type == VALUE_INSTANCE ? world_find(move->value.id) : NULL;
}

bool local_is_within(UserId side, const Instance *instance, const Instance *root) {
  while (instance && instance != root) instance = local_parent(side, instance);
  return instance != NULL;
}

// Those that the player has moved here come after the parent's own.
Instance *local_next_child(UserId id, const Instance *parent, const Instance *child) {
  const Side *side = find_side(id);
  const Difference *last_moved = child ? find_move(id, child) : NULL;
  Instance *next = last_moved ? NULL : child ? child->next_sibling : parent->first_child;
  while (next && find_move(id, next)) next = next->next_sibling;
  if (next || !side) return next;
  array_each (move, &side->moves) {
    if (!last_moved && local_parent(id, (*move)->instance) == parent) return (*move)->instance;
    if (*move == last_moved) last_moved = NULL;
  }
  return NULL;
}

Instance *local_after(UserId side, const Instance *instance, const Instance *root) {
  for (const Instance *parent; instance != root; instance = parent) {
    parent = local_parent(side, instance);
    Instance *sibling = local_next_child(side, parent, instance);
    if (sibling) return sibling;
  }
  return NULL;
}

Instance *local_next(UserId side, const Instance *instance, const Instance *root) {
  Instance *child = local_next_child(side, instance, NULL);
  return child ? child : local_after(side, instance, root);
}

// How the top of the instance's tree came to have no parent, if that is a LocalScript's doing.
static const Difference *find_removal(UserId side, const Instance *instance) {
  if (!sides.count) return NULL;
  for (const Instance *parent; (parent = local_parent(side, instance));) instance = parent;
  return find_move(find_side(SERVERS_SIDE) ? SERVERS_SIDE : side, instance);
}

bool local_is_removed(UserId side, const Instance *instance) { return find_removal(side, instance) != NULL; }

bool local_is_destroyed(UserId side, const Instance *instance) {
  const Difference *move = find_move(find_side(SERVERS_SIDE) ? SERVERS_SIDE : side, instance);
  return move && move->is_destroyed;
}

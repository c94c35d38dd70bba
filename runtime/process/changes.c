#include "process/changes.h"
#include "process/signal.h"
#include "world/local.h"

static void fire(const Instance *instance, EventId event, Value argument) {
  if (instance->watched) signal_fire(signal_of(instance, event), &argument, 1);
}

static void fire_child_named(const Instance *child) {
  Value argument = value_instance(child->id);
  const Instance *parent = local_parent(signal_side, child);
  if (!parent || !parent->watched) return;
  Text *name = local_get(signal_side, child, field_of(PROP_NAME)).text;
  signal_fire((Signal){parent->id, EVENT_CHILD_NAMED, name}, &argument, 1);
}

static void fire_property(const Instance *instance, PropertyId property) {
  const Property *row = &properties[property];
  if (row->flags & PROPERTY_INTERNAL) return;
  Text *name = text_from(row->name);
  if (!instance_is_a(instance, CLASS_VALUE_BASE))
    fire(instance, EVENT_CHANGED, value_text(name));
  else if (row->class == instance->class)
    fire(instance, EVENT_CHANGED, local_get(signal_side, instance, field_of(property)));
  signal_fire((Signal){instance->id, EVENT_ONE_PROPERTY, name}, NULL, 0);
  text_release(name);
}

static bool hears_properties(const Instance *instance) {
  return signal_is_heard(signal_of(instance, EVENT_CHANGED)) ||
         connections_topic(signal_of(instance, EVENT_ONE_PROPERTY));
}

static void fire_property_and_views(const Change *change) {
  PropertyId property = change->field.property;
  fire_property(change->instance, property);
  for (PropertyId view = 1; view < PROP_LIMIT; view++) {
    if (properties[view].view_of != property) continue;
    Value before = property_view(view, &change->before), after = property_view(view, &change->after);
    if (!value_equal(&before, &after)) fire_property(change->instance, view);
  }
}

// Fires the event of each instance from `parent` up that does not hold `other_parent` as well.
static void fire_descendants(const Instance *parent, const Instance *other_parent, EventId event, Instance *moved) {
  for (const Instance *ancestor = parent; ancestor; ancestor = ancestor->parent) {
    if (!ancestor->watched || !signal_is_heard(signal_of(ancestor, event))) continue;
    if (instance_is_within(other_parent, ancestor)) return;
    instance_each_within (item, moved) fire(ancestor, event, value_instance(item->id));
  }
}

static void fire_move(Instance *moved, const Instance *from) {
  const Instance *to = local_parent(signal_side, moved);
  Value arguments[] = {value_instance(moved->id), value_instance(instance_id(to))};
  fire_descendants(from, to, EVENT_DESCENDANT_REMOVING, moved);
  if (from) fire(from, EVENT_CHILD_REMOVED, arguments[0]);
  if (to) fire(to, EVENT_CHILD_ADDED, arguments[0]);
  fire_child_named(moved);
  fire_descendants(to, from, EVENT_DESCENDANT_ADDED, moved);
  instance_each_within (item, moved)
    if (item->watched) signal_fire(signal_of(item, EVENT_ANCESTRY_CHANGED), arguments, 2);
}

static void fire_set(const Change *change) {
  Instance *instance = change->instance;
  Field field = change->field;
  if (field.property == PROP_PARENT)
    fire_move(instance, change->before.type == VALUE_INSTANCE ? world_find(change->before.id) : NULL);
  if (field.property == PROP_NAME) fire_child_named(instance);
  if (!instance->watched) return;
  if (field.kind == FIELD_PROPERTY && hears_properties(instance)) fire_property_and_views(change);
  if (field.kind == FIELD_ATTRIBUTE) {
    fire(instance, EVENT_ATTRIBUTE_CHANGED, value_text(field.name));
    signal_fire((Signal){instance->id, EVENT_ONE_ATTRIBUTE, field.name}, NULL, 0);
  }
}

static bool is_watched_at_or_above(const Instance *instance) {
  while (instance && !instance->watched) instance = instance->parent;
  return instance != NULL;
}

// Most changes have no listener, and this finds that out at little cost.
static bool may_be_heard(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->watched || signal_side) return true;
  if (change->field.property == PROP_NAME) return instance->parent && instance->parent->watched;
  if (change->field.property != PROP_PARENT) return false;
  return instance->first_child || change->before.type != VALUE_NIL || is_watched_at_or_above(instance->parent);
}

__attribute__((noinline)) static void fire_all(const Change *change) {
  if (change->kind == CHANGE_SET && !change->is_simulated) fire_set(change);
  if (change->kind == CHANGE_DESTROY && change->instance->watched) {
    signal_fire(signal_of(change->instance, EVENT_DESTROYING), NULL, 0);
    signal_note_destroyed(change->instance->id);
  }
}

void changes_fire_signals(const Change *change) {
  if (may_be_heard(change)) fire_all(change);
}

#include "play/humanoid.h"
#include "process/signal.h"
#include "world/limbs.h"
#include "world/local.h"

static Instance *part_named(Instance *model, const char *name) {
  Instance *child = instance_find_child(model, name, strlen(name));
  return child && child->is_part ? child : NULL;
}

Instance *humanoid_root(const Instance *humanoid) {
  Instance *model = humanoid->parent;
  if (!model || model->class != CLASS_MODEL) return NULL;
  Instance *root = part_named(model, ROOT_NAME);
  if (!root) root = part_named(model, "Torso");
  if (root && !instance_is_limb(root)) return root;
  root = instance_referent(model, PROP_PRIMARY_PART);
  return root && instance_is_within(root, model) ? root : NULL;
}

static Value value_of(const Instance *humanoid, PropertyId property, UserId side) {
  return local_get(side, humanoid, field_of(property));
}

static bool allows(const Instance *humanoid, int state, UserId side) {
  return !(value_of(humanoid, PROP_DISABLED_STATES, side).integer >> state & 1);
}

bool humanoid_is_shielded(const Instance *humanoid) {
  const Instance *model = humanoid->parent, *root = humanoid_root(humanoid);
  return (model && instance_find_child_of_class(model, CLASS_FORCE_FIELD)) ||
         (root && instance_find_child_of_class(root, CLASS_FORCE_FIELD));
}

bool humanoid_allows(const Instance *humanoid, int state) { return allows(humanoid, state, 0); }

static bool is_limp(const Instance *humanoid, UserId side) {
  return instance_is_on(humanoid, PROP_DEAD) || value_of(humanoid, PROP_PLATFORM_STAND, side).boolean;
}

double humanoid_gravity(UserId side) {
  return fmax(1, value_of(world_service(CLASS_WORKSPACE), PROP_GRAVITY, side).number);
}

float humanoid_walk_speed(const Instance *humanoid, UserId side) {
  return is_limp(humanoid, side) ? 0 : (float)value_of(humanoid, PROP_WALK_SPEED, side).number;
}

float humanoid_jump_speed(const Instance *humanoid, UserId side) {
  if (is_limp(humanoid, side) || !allows(humanoid, STATE_JUMPING, side)) return 0;
  if (value_of(humanoid, PROP_USE_JUMP_POWER, side).boolean)
    return (float)value_of(humanoid, PROP_JUMP_POWER, side).number;
  return (float)sqrt(2 * humanoid_gravity(side) * value_of(humanoid, PROP_JUMP_HEIGHT, side).number);
}

void humanoid_kill(Instance *humanoid) {
  world_set_property(humanoid, PROP_HEALTH, value_number(0));
  world_set_property(humanoid, PROP_DEAD, value_boolean(true));
}

void humanoid_die_if_spent(Instance *humanoid) {
  bool is_spent = instance_property(humanoid, PROP_HEALTH).number <= 0;
  if (is_spent && humanoid->zone == ZONE_WORKSPACE && humanoid_allows(humanoid, STATE_DEAD)) humanoid_kill(humanoid);
}

void humanoid_fire_state(const Instance *humanoid, int before, int after) {
  Value states[] = {value_enum(ENUM_HUMANOID_STATE_TYPE, before), value_enum(ENUM_HUMANOID_STATE_TYPE, after)};
  signal_fire(signal_of(humanoid, EVENT_STATE_CHANGED), states, 2);
}

void humanoid_observe(const Change *change) {
  const Instance *humanoid = change->instance;
  if (change->kind != CHANGE_SET || !humanoid->watched) return;
  if (change->field.property == PROP_HEALTH) signal_fire(signal_of(humanoid, EVENT_HEALTH_CHANGED), &change->after, 1);
  if (change->field.property == PROP_SEAT_PART) {
    Value arguments[] = {value_boolean(change->after.type == VALUE_INSTANCE), change->after};
    signal_fire(signal_of(humanoid, EVENT_SEATED), arguments, 2);
  }
  if (change->field.property != PROP_DEAD || !change->after.boolean) return;
  humanoid_fire_state(humanoid, STATE_RUNNING, STATE_DEAD);
  signal_fire(signal_of(humanoid, EVENT_DIED), NULL, 0);
}

#include "wire/world/encode.h"
#include "base/memory.h"
#include "wire/motion/pose.h"
#include "wire/world/baseline.h"
#include "world/motion.h"
#include "world/record.h"

static struct {
  Bytes *out;
  size_t start;
  Id id, parent;
  uint64_t kind; // the class and the transience of the last put
} section;

// The fields of the instance that is being put: as it has them, and in the order in which the decoder will list them.
static Array(FieldValue) found, listed;

static const Instance *addressee;
static bool is_personal;

void encode_address(const Instance *player) { addressee = player; }
bool encode_was_personal(void) { return is_personal; }

bool encode_sends(const Instance *instance) {
  if (!instance_in_game(instance)) return false;
  if (!instance->personal) return instance->public || instance->class == CLASS_PERSON;
  is_personal = true;
  return !addressee || instance_reaches(instance, addressee);
}

bool encode_sends_field(const Instance *instance, Field field) {
  if (instance->class == CLASS_PERSON) return field.property == PROP_NAME || field.property == PROP_PERSON_ID;
  if (!(properties[field.property].flags & PROPERTY_SECRET)) return field.property != PROP_SAVED_NOW;
  return instance->class == CLASS_MODULE_SCRIPT || instance->class == CLASS_LOCAL_SCRIPT;
}

void encode_begin(Bytes *out) {
  section.out = out;
  section.start = section_begin(out, SECTION_CHANGES);
  section.id = section.kind = 0;
  is_personal = false;
  baselines_begin_section();
}

void encode_end(void) { section_end_or_drop(section.out, section.start); }

static void put_head(Id id, Operation operation) {
  bytes_put_varint(section.out, zigzag((int64_t)(id - section.id)) * OPERATION_COUNT + operation);
  section.id = id;
}

static void find_field(Field field, const Value *value, void *instance) {
  if (encode_sends_field(instance, field)) array_push(&found, (FieldValue){field, *value});
}

// Moves the found property to the list, if there is one, and says how it compares.
static Likeness list_like(const FieldValue *known, PropertyId moving) {
  array_each (one, &found) {
    if (one->field.property != known->field.property) continue;
    array_push(&listed, *one);
    one->field = field_of(PROP_NONE);
    if (known->field.property == moving) return LIKENESS_ROUNDED;
    return value_equal(&one->value, &known->value) ? LIKENESS_SAME : LIKENESS_DIFFERENT;
  }
  return LIKENESS_ABSENT;
}

static void put_known_fields(const Instance *instance, const Baseline *baseline) {
  PropertyId moving = motion_is_moving(instance) ? motion_field(instance).property : PROP_NONE;
  uint64_t likenesses = 0;
  for (size_t i = 0; i < baseline->count; i++)
    likenesses |= (uint64_t)list_like(&baseline->properties[i], moving) << 2 * i;
  bytes_put_varint(section.out, likenesses);
  for (size_t next = 0; likenesses; likenesses >>= 2) {
    if (likenesses % 4 == LIKENESS_DIFFERENT) record_put_value(section.out, &listed.items[next].value);
    if (likenesses % 4 == LIKENESS_ROUNDED)
      listed.items[next].value.frame = pose_put_alone(section.out, &listed.items[next].value.frame);
    next += likenesses % 4 != LIKENESS_ABSENT;
  }
}

static void put_fields(Instance *instance) {
  Baseline *baseline = baseline_of(instance->class);
  found.count = listed.count = 0;
  instance_each_field(instance, find_field, instance);
  put_known_fields(instance, baseline);
  array_each (one, &found) {
    if (!one->field.property && !one->field.name) continue;
    record_put_field(section.out, one->field);
    record_put_value(section.out, &one->value);
    array_push(&listed, *one);
  }
  bytes_put_byte(section.out, 0);
  baseline_set(baseline, listed.items, listed.count);
}

static void put(Instance *instance) {
  uint64_t kind = instance->class * 2U + instance->transient;
  Id parent = instance_id(instance->parent);
  bool is_alike = kind == section.kind && parent == section.parent;
  put_head(instance->id, is_alike ? OPERATION_PUT_ALIKE : OPERATION_PUT);
  if (!is_alike) {
    bytes_put_varint(section.out, section.kind = kind);
    bytes_put_varint(section.out, section.parent = parent);
  }
  put_fields(instance);
}

static bool is_detached_in_sight(const Instance *instance) {
  return !instance_in_game(instance) && (instance->public || instance->personal);
}

void encode_whole(Id id) {
  Instance *instance = world_find(id);
  if (!instance || instance->destroyed)
    put_head(id, OPERATION_DESTROY);
  else if (encode_sends(instance))
    put(instance);
  else
    put_head(id, is_detached_in_sight(instance) ? OPERATION_DETACH : OPERATION_HIDE);
}

void encode_place(Id id) { put_head(id, OPERATION_PLACE); }

void encode_field(Id id, Field field) {
  const Instance *instance = world_find(id);
  if (!instance || !encode_sends(instance)) return;
  Value value = instance_get(instance, field);
  put_head(id, OPERATION_SET);
  record_put_field(section.out, field);
  record_put_value(section.out, &value);
}

void encode_kept(Id id) {
  const Instance *instance = world_find(id);
  if (instance && encode_sends(instance) && !instance->transient) put_head(id, OPERATION_KEEP);
}

#include "wire/world/encode.h"
#include "wire/world/encode_values.h"

enum { LEAST_COST = 4, KEPT_CAPACITY = 1 << 20 };

static struct {
  Bytes *out;
  size_t records;
} section;

// The last put of each likeness, and the last of each class. These are hints, which are checked before use.
static uint32_t last_alike[1 << 13], last_of_class[CLASS_LIMIT];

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
  section.records = section_bytes.length = 0;
  is_personal = false;
  recall_begin_section();
}

// The zeros that follow the bits read as OPERATION_END.
void encode_end(void) {
  recall_end_section();
  if (section.records == 0) return;
  size_t start = section_begin(section.out, SECTION_CHANGES);
  bytes_put_counted(section.out, bits_finish(&section_bits));
  bytes_put_span(section.out, bytes_span(&section_bytes));
  section_end(section.out, start);
  if (section_bytes.capacity > KEPT_CAPACITY) bytes_free(&section_bytes);
  if (section_bits.bytes.capacity > KEPT_CAPACITY) bytes_free(&section_bits.bytes);
}

size_t encode_spent(void) {
  size_t bytes = section_bits.bytes.length + section_bytes.length;
  size_t least = (section.records + recall.put_fields.count) * LEAST_COST;
  return bytes > least ? bytes : least;
}

static bool put_flag(bool flag) { return bits_put_flag(&section_bits, flag); }

static void put_step(Id to, Id from) { bytes_put_varint(&section_bytes, zigzag((int64_t)(to - from))); }

static void put_id(Id id) {
  size_t run = 0;
  while (run < COUNT_OF(recall.run_ends) && recall.run_ends[run] + 1 != id) run++;
  if (put_flag(run < COUNT_OF(recall.run_ends)))
    bits_put(&section_bits, run, RUN_BITS);
  else
    put_step(id, recall.id);
  recall_end_run(run);
}

static void put_head(Id id, Operation operation) {
  if (!put_flag(operation == recall.operation && id == recall.id + 1)) {
    if (!put_flag(operation == recall.operation)) bits_put(&section_bits, operation, OPERATION_BITS);
    put_id(id);
  }
  recall.operation = operation;
  recall.id = id;
  section.records++;
}

// Parts are alike if they have one size, however they are painted. All else is alike if it has the same traits.
static uint32_t likeness_of(const Put *put) { return put->size ? put->size * 2 : put->traits * 2 + 1; }
static uint32_t *last_like(const Put *put) { return &last_alike[likeness_of(put) % COUNT_OF(last_alike)]; }

static bool is_alike(size_t model, const Put *put) {
  return model < recall.puts.count && likeness_of(&recall.puts.items[model]) == likeness_of(put);
}

static bool is_of_class(size_t model, ClassId class) {
  return model < recall.puts.count &&
         recall.traits.items[recall.puts.items[model].traits].numbers[TRAIT_CLASS] == class;
}

static size_t choose_model(const Instance *instance, const Put *put) {
  size_t next = recall.puts.count - recall.distance;
  if (is_alike(next, put)) return next;
  if (is_alike(*last_like(put), put)) return *last_like(put);
  size_t last = last_of_class[instance->class];
  return !is_of_class(next, instance->class) && is_of_class(last, instance->class) ? last : next;
}

static void put_distance(size_t distance) {
  if (!put_flag(distance == recall.distance))
    bits_put(&section_bits, distance - 1, bits_needed((uint32_t)recall.puts.count - 1));
  recall.distance = distance;
}

static void put_parent(const Put *put, const Put *model) {
  if (put_flag(put->parent == recall_ancestor(model->rise))) return;
  uint32_t rise = recall_rise_to(put->parent);
  if (put_flag(rise < recall.path.count))
    bits_put_small(&section_bits, rise, 1);
  else if (put_flag(put->parent < put->id / 2))
    bytes_put_varint(&section_bytes, put->parent);
  else
    put_step(put->parent, put->id);
}

static bool has_rotation(const Instance *part, uint32_t rotation) {
  return rotations_are_same(&instance_solid(part)->frame.rotation, &recall.rotations.items[rotation]);
}

static void put_size_and_rotation(const Instance *part, Put *put, const Put *model) {
  const Solid *solid = instance_solid(part);
  if (!put_flag(put->size == model->size))
    put->size = section_put_vector(&solid->size, put->size, recall.vectors.items[model->size]);
  if (put_flag(has_rotation(part, model->rotation))) return;
  put->rotation =
      put_flag(has_rotation(part, recall.rotation)) ? recall.rotation : section_put_rotation(&solid->frame.rotation);
}

static void put_position(const Instance *part, Put *put, const Put *model) {
  Vec3 position = instance_solid(part)->frame.position;
  section_put_position(position, recall.position, recall_guess_position(model, put->rotation));
  recall_note_part(put, position);
}

static void list_field(Field field, const Value *value, void *instance) {
  if (encode_sends_field(instance, field)) array_push(&recall.put_fields, (FieldValue){field, *value});
}

static void put_fields(const Put *put, const Put *model) {
  for (size_t n = 0; n < put->field_count; n++) {
    const FieldValue *one = recall_field(put, n), *known = recall_field(model, n);
    Value base = value_in_copy(known->value, model->id, put->id);
    section_put_field(one->field, known->field);
    section_put_value(&one->value, &base, put->id);
  }
}

static Traits sent_traits(const Instance *instance) {
  Traits traits = traits_of(instance);
  if (instance->class == CLASS_PERSON) traits.numbers[TRAIT_OWNER] = traits.numbers[TRAIT_SWITCHES] = 0;
  return traits;
}

static Put describe(Instance *instance, const Traits *traits) {
  size_t first_field = recall.put_fields.count;
  traits_each_other_field(instance, list_field, instance);
  return (Put){.traits = section_find_traits(traits),
               .size = instance->is_part ? section_find_vector(&instance_solid(instance)->size) : 0,
               .first_field = (uint32_t)first_field,
               .field_count = (uint32_t)(recall.put_fields.count - first_field),
               .id = instance->id,
               .parent = instance_id(instance->parent)};
}

static bool is_copy(const Instance *instance, const Put *put, const Put *model) {
  return put->traits == model->traits && put->size == model->size && put->field_count == model->field_count &&
         put->parent == recall_ancestor(model->rise) && (!instance->is_part || has_rotation(instance, model->rotation));
}

static void put(Instance *instance) {
  Traits traits = sent_traits(instance);
  Put put = describe(instance, &traits);
  size_t distance = recall.puts.count - choose_model(instance, &put);
  const Put *model = &recall.puts.items[recall.puts.count - distance];
  put.rotation = instance->is_part ? model->rotation : 0;
  put_head(put.id, OPERATION_PUT);
  if (!put_flag(distance == recall.distance && is_copy(instance, &put, model))) {
    put_distance(distance);
    if (!put_flag(put.traits == model->traits))
      put.traits = section_put_traits(&traits, put.traits, &recall.traits.items[model->traits]);
    put_parent(&put, model);
    if (!put_flag(put.field_count == model->field_count)) bytes_put_varint(&section_bytes, put.field_count);
    if (instance->is_part) put_size_and_rotation(instance, &put, model);
  }
  if (instance->is_part) put_position(instance, &put, model);
  put_fields(&put, model);
  *last_like(&put) = last_of_class[instance->class] = (uint32_t)recall.puts.count;
  recall_add_put(&put);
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
  section_put_field(field, recall.set.field);
  section_put_value(&value, &recall.set.value, id);
  recall.set = (FieldValue){field, value};
}

void encode_kept(Id id) {
  const Instance *instance = world_find(id);
  if (instance && encode_sends(instance) && !instance->transient) put_head(id, OPERATION_KEEP);
}

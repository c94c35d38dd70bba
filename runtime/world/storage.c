// Where an instance keeps its fields. What nearly every part has is in the struct; all else is a list of slots.
#include "world/storage.h"
#include "base/account.h"
#include "base/memory.h"
#include "math/color.h"
#include "world/tree.h"
#include "world/world.h"
#include <string.h>

// A bit of `switches` is set while its property differs from the default. It has ten bits, so 512 is the last.
static const uint16_t switch_bits[PROP_LIMIT] = {
    [PROP_ARCHIVABLE] = 1,   [PROP_PROTECTED] = 2,  [PROP_ANCHORED] = 4,   [PROP_LOCKED] = 8,
    [PROP_CAN_COLLIDE] = 16, [PROP_CAN_QUERY] = 32, [PROP_CAN_TOUCH] = 64, [PROP_CAST_SHADOW] = 128,
};
// The same properties, by the place of their bits.
static const PropertyId switched[] = {PROP_ARCHIVABLE,  PROP_PROTECTED, PROP_ANCHORED,  PROP_LOCKED,
                                      PROP_CAN_COLLIDE, PROP_CAN_QUERY, PROP_CAN_TOUCH, PROP_CAST_SHADOW};

static size_t extras_size(size_t capacity) { return sizeof(Extras) + capacity * sizeof(Slot); }
size_t storage_size(ClassId class) { return class_is_a(class, CLASS_BASE_PART) ? sizeof(Part) : sizeof(Instance); }

Text *storage_class_name(ClassId class) {
  static Text *names[CLASS_LIMIT];
  if (!names[class]) names[class] = text_from(classes[class].name);
  return names[class];
}

bool storage_has_switches(ClassId class, uint32_t switches) {
  for (size_t i = 0; switches; i++, switches >>= 1)
    if (i == COUNT_OF(switched) || (switches & 1 && !class_is_a(class, properties[switched[i]].class))) return false;
  return true;
}

static const Part *default_part(void) {
  static Part part;
  static const PropertyId inline_properties[] = {PROP_CFRAME, PROP_SIZE, PROP_SHAPE, PROP_COLOR, PROP_MATERIAL};
  if (part.material) return &part;
  for (size_t i = 0; i < COUNT_OF(inline_properties); i++) {
    Value value = property_default(inline_properties[i]);
    storage_put(&part.instance, field_of(inline_properties[i]), &value);
  }
  return &part;
}

static void copy_part_fields(Part *to, const Part *from) {
  to->entry.solid = from->entry.solid;
  to->transparency = from->transparency;
  to->material = from->material;
  memcpy(to->color, from->color, sizeof to->color);
}

void storage_init(Instance *instance) {
  instance->name = text_retain(storage_class_name(instance->class));
  instance->owner = OWNER_NOBODY;
  instance->switches = 0;
  if (!instance->is_part) return;
  Part *part = (Part *)instance;
  copy_part_fields(part, default_part());
  if (instance->class == CLASS_WEDGE_PART) part->entry.solid.shape = SHAPE_WEDGE;
  if (instance->class == CLASS_CORNER_WEDGE_PART) part->entry.solid.shape = SHAPE_CORNER_WEDGE;
  if (instance->class == CLASS_CORNER_WEDGE_PART || instance->class == CLASS_TRUSS_PART)
    part->entry.solid.size = vec3_of(2, 2, 2);
}

static void release_slot(Slot *slot) {
  text_release(slot->field.name);
  value_release(slot->value);
}

void storage_free(Instance *instance) {
  text_release(instance->name);
  instance->name = NULL;
  Extras *extras = instance->extras;
  if (!extras) return;
  for (uint32_t i = 0; i < extras->count; i++) release_slot(&extras->slots[i]);
  tree_forget_names(extras);
  metered_free(extras, extras_size(extras->capacity));
  instance->extras = NULL;
}

void world_give_to(Instance *instance, const Actor *maker) {
  instance->maker = maker ? maker->maker : 0;
  metered_transfer(instance, storage_size(instance->class), maker ? maker->host_memory : NULL);
  text_charge_to_host(instance->name);
  Extras *extras = instance->extras;
  if (extras) metered_transfer(extras, extras_size(extras->capacity), NULL);
  for (uint32_t i = 0; extras && i < extras->count; i++)
    field_charge_to_host(extras->slots[i].field, &extras->slots[i].value);
}

size_t instance_weight(const Instance *instance) {
  const Extras *extras = instance->extras;
  size_t weight = 0;
  for (uint32_t i = 0; extras && i < extras->count; i++)
    weight += field_weight(extras->slots[i].field, &extras->slots[i].value);
  return weight;
}

static Extras *resize_extras(Instance *instance, uint32_t capacity) {
  Extras *old = instance->extras, *extras = metered_alloc(extras_size(capacity));
  if (old) memcpy(extras, old, extras_size(old->count));
  if (old) metered_free(old, extras_size(old->capacity));
  extras->capacity = capacity;
  return instance->extras = extras;
}

Extras *storage_extras(Instance *instance) { return instance->extras ? instance->extras : resize_extras(instance, 1); }

static Slot *find_slot(const Instance *instance, Field field) {
  Extras *extras = instance->extras;
  for (uint32_t i = 0; extras && i < extras->count; i++)
    if (field_equal(extras->slots[i].field, field)) return &extras->slots[i];
  return NULL;
}

static Value slot_default(Field field) { return field.kind == FIELD_PROPERTY ? property_default(field.property) : NIL; }

static void add_slot(Instance *instance, Field field, const Value *value) {
  Extras *extras = storage_extras(instance);
  if (extras->count == extras->capacity) extras = resize_extras(instance, extras->capacity * 2);
  text_retain(field.name);
  extras->slots[extras->count++] = (Slot){field, value_retain(*value)};
}

static void put_slot(Instance *instance, Field field, const Value *value) {
  Slot *slot = find_slot(instance, field);
  Value initial = slot_default(field);
  if (value_equal(value, &initial)) {
    if (!slot) return;
    release_slot(slot);
    Extras *extras = instance->extras;
    memmove(slot, slot + 1, (size_t)(extras->slots + --extras->count - slot) * sizeof *slot);
  } else if (slot) {
    Value old = slot->value;
    slot->value = value_retain(*value);
    value_release(old);
  } else {
    add_slot(instance, field, value);
  }
}

static void put_switch(Instance *instance, PropertyId property, bool on) {
  instance->switches &= (uint16_t)~switch_bits[property];
  if (on != properties[property].initial.boolean) instance->switches |= switch_bits[property];
}

void storage_put(Instance *instance, Field field, const Value *value) {
  Part *part = (Part *)instance;
  switch (field.property) {
  case PROP_NAME: tree_rename(instance, value->text); break;
  case PROP_OWNER: instance->owner = (UserId)value->integer; break;
  case PROP_CFRAME: part->entry.solid.frame = value->frame; break;
  case PROP_SIZE: part->entry.solid.size = value->vector; break;
  case PROP_SHAPE: part->entry.solid.shape = (uint8_t)value->item.value; break;
  case PROP_COLOR: color_to_bytes(value->color, part->color); break;
  case PROP_MATERIAL: part->material = value->item.value; break;
  case PROP_TRANSPARENCY: part->transparency = (float)value->number; break;
  default:
    if (switch_bits[field.property]) put_switch(instance, field.property, value->boolean);
    if (!switch_bits[field.property]) put_slot(instance, field, value);
  }
}

void storage_copy(Instance *copy, const Instance *original) {
  tree_rename(copy, original->name);
  copy->switches = original->switches;
  if (copy->is_part) copy_part_fields((Part *)copy, (const Part *)original);
  for (uint32_t i = 0; original->extras && i < original->extras->count; i++) {
    const Slot *slot = &original->extras->slots[i];
    PropertyId property = slot->field.property;
    if (slot->field.kind != FIELD_TIMER && property != PROP_HOME_OF && property != PROP_BUILT_CFRAME)
      add_slot(copy, slot->field, &slot->value);
  }
}

static bool switch_is_on(const Instance *instance, PropertyId property) {
  return ((instance->switches & switch_bits[property]) != 0) != properties[property].initial.boolean;
}

// It is kept out of line, so that reading a common field saves no registers.
__attribute__((noinline)) static Value get_uncommon(const Instance *instance, Field field) {
  if (switch_bits[field.property]) return value_boolean(switch_is_on(instance, field.property));
  if (properties[field.property].view_of) {
    Value whole = instance_property(instance, properties[field.property].view_of);
    return property_view(field.property, &whole);
  }
  const Slot *slot = find_slot(instance, field);
  return slot ? slot->value : slot_default(field);
}

Value instance_get(const Instance *instance, Field field) {
  const Part *part = (const Part *)instance;
  switch (field.property) {
  case PROP_NAME: return value_text(instance->name);
  case PROP_PARENT: return value_instance(instance_id(instance->parent));
  case PROP_OWNER: return value_integer(instance->owner);
  case PROP_CFRAME: return value_frame(part->entry.solid.frame);
  case PROP_POSITION: return value_vector(part->entry.solid.frame.position);
  case PROP_SIZE: return value_vector(part->entry.solid.size);
  case PROP_SHAPE: return value_enum(ENUM_PART_TYPE, part->entry.solid.shape);
  case PROP_COLOR: return value_color(color_from_bytes(part->color));
  case PROP_MATERIAL: return value_enum(ENUM_MATERIAL, part->material);
  case PROP_TRANSPARENCY: return value_number(part->transparency);
  default: return get_uncommon(instance, field);
  }
}

bool instance_is_on(const Instance *instance, PropertyId property) {
  return switch_bits[property] ? switch_is_on(instance, property) : instance_property(instance, property).boolean;
}

Instance *instance_referent(const Instance *instance, PropertyId property) {
  Value value = instance_property(instance, property);
  return value.type == VALUE_INSTANCE ? world_find(value.id) : NULL;
}

static void visit_property(const Instance *instance, PropertyId property, FieldVisitor visit, void *context) {
  Value value = instance_property(instance, property);
  visit(field_of(property), &value, context);
}

static void each_part_field(const Instance *instance, FieldVisitor visit, void *context) {
  const Part *part = (const Part *)instance, *initial = default_part();
  visit_property(instance, PROP_CFRAME, visit, context);
  visit_property(instance, PROP_SIZE, visit, context);
  if (memcmp(part->color, initial->color, 3) != 0) visit_property(instance, PROP_COLOR, visit, context);
  if (part->material != initial->material) visit_property(instance, PROP_MATERIAL, visit, context);
  if (part->transparency != 0) visit_property(instance, PROP_TRANSPARENCY, visit, context);
  if (part->entry.solid.shape != SHAPE_BLOCK && instance_is_a(instance, CLASS_PART))
    visit_property(instance, PROP_SHAPE, visit, context);
}

void instance_each_field(const Instance *instance, FieldVisitor visit, void *context) {
  if (instance->name != storage_class_name(instance->class)) visit_property(instance, PROP_NAME, visit, context);
  if (instance->owner != OWNER_NOBODY) visit_property(instance, PROP_OWNER, visit, context);
  if (instance->is_part) each_part_field(instance, visit, context);
  for (size_t i = 0; instance->switches >> i; i++)
    if (instance->switches >> i & 1) visit_property(instance, switched[i], visit, context);
  for (uint32_t i = 0; instance->extras && i < instance->extras->count; i++)
    visit(instance->extras->slots[i].field, &instance->extras->slots[i].value, context);
}

bool instance_has_room_for(const Instance *instance, Field field) {
  return field.kind == FIELD_PROPERTY || instance_room(instance) > 0 || find_slot(instance, field);
}

int instance_room(const Instance *instance) {
  return FIELDS_PER_INSTANCE - (instance->extras ? (int)instance->extras->count : 0);
}

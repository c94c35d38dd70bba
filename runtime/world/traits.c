#include "world/traits.h"
#include "base/bytes.h"
#include "world/storage.h"
#include "world/tree.h"

Traits traits_of(const Instance *instance) {
  Traits traits = {instance->name == storage_class_name(instance->class) ? NULL : instance->name,
                   {instance->class, instance->transient, (uint32_t)zigzag(instance->owner), instance->switches}};
  if (!instance->is_part) return traits;
  const Part *part = (const Part *)instance;
  traits.numbers[TRAIT_COLOR] = (uint32_t)(part->color[0] | part->color[1] << 8 | part->color[2] << 16);
  traits.numbers[TRAIT_MATERIAL] = part->material;
  traits.numbers[TRAIT_SHAPE] = part->entry.solid.shape;
  memcpy(&traits.numbers[TRAIT_TRANSPARENCY], &part->transparency, sizeof part->transparency);
  return traits;
}

// Makes an instance that the world knows nothing of. It needs storage_free.
static Instance *begin_sample(Part *space, ClassId class) {
  *space = (Part){.instance = {.class = (uint16_t) class, .is_part = class_is_a(class, CLASS_BASE_PART)}};
  storage_init(&space->instance);
  return &space->instance;
}

Traits traits_of_class(ClassId class) {
  Part space;
  Traits traits = traits_of(begin_sample(&space, class));
  storage_free(&space.instance);
  return traits;
}

static float transparency_of(const Traits *traits) {
  float transparency;
  memcpy(&transparency, &traits->numbers[TRAIT_TRANSPARENCY], sizeof transparency);
  return transparency;
}

bool traits_are_valid(const Traits *traits) {
  const uint32_t *numbers = traits->numbers;
  if (numbers[TRAIT_CLASS] >= CLASS_LIMIT || !classes[numbers[TRAIT_CLASS]].name) return false;
  if (!storage_has_switches(numbers[TRAIT_CLASS], numbers[TRAIT_SWITCHES])) return false;
  if (!class_is_a(numbers[TRAIT_CLASS], CLASS_BASE_PART)) return true;
  return enum_item_valued(ENUM_MATERIAL, numbers[TRAIT_MATERIAL]) &&
         enum_item_valued(ENUM_PART_TYPE, numbers[TRAIT_SHAPE]) && isfinite(transparency_of(traits));
}

void traits_store(Instance *instance, const Traits *traits, const CFrame *frame, Vec3 size) {
  const uint32_t *numbers = traits->numbers;
  if (traits->name) tree_rename(instance, traits->name);
  instance->transient = numbers[TRAIT_TRANSIENT] != 0;
  instance->owner = (UserId)unzigzag(numbers[TRAIT_OWNER]);
  instance->switches = (uint16_t)numbers[TRAIT_SWITCHES];
  if (!instance->is_part) return;
  Part *part = (Part *)instance;
  part->entry.solid.frame = *frame;
  part->entry.solid.size = size;
  part->entry.solid.shape = (uint8_t)numbers[TRAIT_SHAPE];
  memcpy(part->color, &numbers[TRAIT_COLOR], sizeof part->color);
  part->material = (uint16_t)numbers[TRAIT_MATERIAL];
  part->transparency = transparency_of(traits);
}

void traits_each_field(const Traits *traits, const CFrame *frame, Vec3 size, FieldVisitor visit, void *context) {
  Part space;
  Instance *sample = begin_sample(&space, traits->numbers[TRAIT_CLASS]);
  traits_store(sample, traits, frame, size);
  instance_each_field(sample, visit, context);
  storage_free(sample);
}

void traits_each_other_field(const Instance *instance, FieldVisitor visit, void *context) {
  for (uint32_t i = 0; instance->extras && i < instance->extras->count; i++)
    visit(instance->extras->slots[i].field, &instance->extras->slots[i].value, context);
}

#include "wire/world/recall.h"

enum { KEPT_ITEMS = 1 << 14 };

Recall recall;

void recall_begin_section(void) {
  recall.traits.count = recall.vectors.count = recall.rotations.count = recall.floats.count = 0;
  recall.fields.count = recall.values.count = recall.puts.count = recall.put_fields.count = 0;
  recall.position = vec3_of(0, 0, 0);
  recall.distance = 1;
  recall.set = (FieldValue){field_of(PROP_CFRAME), value_frame(CFRAME_IDENTITY)};
  recall.id = recall.operation = recall.rotation = 0;
  array_push(&recall.traits, traits_of_class(CLASS_PART));
  array_push(&recall.vectors, property_default(PROP_SIZE).vector);
  array_push(&recall.rotations, CFRAME_IDENTITY.rotation);
  array_push(&recall.puts, (Put){.follows_sibling = true, .parent = CLASS_WORKSPACE});
}

void recall_end_section(void) {
  if (recall.puts.count + recall.put_fields.count + recall.floats.count + recall.values.count <= KEPT_ITEMS) return;
  void *lists[] = {recall.traits.items, recall.vectors.items, recall.rotations.items, recall.floats.items,
                   recall.fields.items, recall.values.items,  recall.puts.items,      recall.put_fields.items};
  for (size_t i = 0; i < COUNT_OF(lists); i++) free(lists[i]);
  recall = (Recall){0};
}

// An axis has length 1, and the third is at right angles to the other two.
float recall_guess_rotation(const mat3s *rotation, int n) {
  Vec3 axis = rotation->col[n / 3];
  if (n >= 6) return sound_guess(fabsf(glms_vec3_cross(rotation->col[0], rotation->col[1]).raw[n % 3]));
  return n % 3 == 2 ? sound_guess((float)sqrt(1 - (double)axis.x * axis.x - (double)axis.y * axis.y)) : 1;
}

// If the part is turned from its model, the step turns with it.
Vec3 recall_guess_position(const Put *model, uint32_t rotation) {
  Vec3 step = model->step;
  if (rotation != model->rotation) {
    step = glms_mat3_mulv(glms_mat3_transpose(recall.rotations.items[model->rotation]), step);
    step = glms_mat3_mulv(recall.rotations.items[rotation], step);
  }
  Vec3 guess = glms_vec3_add(recall.position, step);
  return vec3_of(sound_guess(guess.x), sound_guess(guess.y), sound_guess(guess.z));
}

const FieldValue *recall_field(const Put *model, size_t n) {
  static const FieldValue none;
  return n < model->field_count ? &recall.put_fields.items[model->first_field + n] : &none;
}

#include "wire/world/recall.h"

enum { KEPT_ITEMS = 1 << 14 };

Recall recall;

void recall_begin_section(void) {
  recall.traits.count = recall.vectors.count = recall.rotations.count = recall.floats.count = 0;
  recall.fields.count = recall.values.count = recall.puts.count = recall.put_fields.count = recall.path.count = 0;
  memset(recall.run_ends, 0, sizeof recall.run_ends);
  recall.position = vec3_of(0, 0, 0);
  recall.distance = 1;
  recall.set = (FieldValue){field_of(PROP_CFRAME), value_frame(CFRAME_IDENTITY)};
  recall.id = recall.operation = recall.rotation = recall.runs = 0;
  array_push(&recall.traits, traits_of_class(CLASS_PART));
  array_push(&recall.vectors, property_default(PROP_SIZE).vector);
  array_push(&recall.rotations, CFRAME_IDENTITY.rotation);
  array_push(&recall.puts, (Put){.rise = 1});
  array_push(&recall.path, CLASS_WORKSPACE);
}

void recall_end_section(void) {
  if (recall.puts.count + recall.put_fields.count + recall.floats.count + recall.values.count <= KEPT_ITEMS) return;
  void *lists[] = {recall.traits.items, recall.vectors.items, recall.rotations.items, recall.floats.items,
                   recall.fields.items, recall.values.items,  recall.puts.items,      recall.put_fields.items};
  for (size_t i = 0; i < COUNT_OF(lists); i++) free(lists[i]);
  array_free(&recall.path);
  recall = (Recall){0};
}

static float rest_of_unit(float a, float b) { return (float)sqrt(1 - (double)a * a - (double)b * b); }

// Rows and columns have length 1 and are at right angles, so three numbers and the signs settle the other six.
static float guess_rotation(const mat3s *rotation, int n) {
  Vec3 x = rotation->col[0], y = rotation->col[1], z = rotation->col[2];
  float across = x.y * x.y + x.z * x.z;
  switch (n) {
  case 2: return rest_of_unit(x.x, x.y);
  case 6: return rest_of_unit(x.x, y.x);
  case 4: return across < 1e-4F ? 1 : (x.x * y.x * x.y + x.z * z.x) / across;
  case 5: return across < 1e-4F ? rest_of_unit(y.x, y.y) : (x.x * y.x * x.z - x.y * z.x) / across;
  case 7:
  case 8: return glms_vec3_cross(x, y).raw[n % 3];
  default: return 1;
  }
}

float recall_guess_rotation(const mat3s *rotation, int n) { return sound_guess(fabsf(guess_rotation(rotation, n))); }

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

// No tree is deeper than the limit, so a longer path comes of bad bytes, and is begun again.
void recall_add_put(Put *put) {
  put->rise = recall_rise_to(put->parent);
  recall.path.count -= put->rise;
  if (recall.path.count == 0 || recall.path.count > TREE_DEPTH_LIMIT) {
    recall.path.count = 0;
    array_push(&recall.path, put->parent);
    put->rise = 1;
  }
  array_push(&recall.path, put->id);
  array_push(&recall.puts, *put);
}

const FieldValue *recall_field(const Put *model, size_t n) {
  static const FieldValue none;
  return n < model->field_count ? &recall.put_fields.items[model->first_field + n] : &none;
}

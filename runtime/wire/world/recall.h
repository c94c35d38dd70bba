// What the encoder and the decoder both remember of a section so far, and the guesses that both make from that. Any
// difference between the two sides would change values, so guesses use only arithmetic that IEEE 754 fixes bit for bit.
#pragma once
#include "base/memory.h"
#include "world/traits.h"

typedef struct {
  Field field;
  Value value;
} FieldValue;

enum { RUN_BITS = 4 };

// A put, as a later one may copy it.
typedef struct {
  uint32_t traits, size, rotation; // places in the lists. The last two are 0, except for a part
  uint32_t first_field, field_count;
  Vec3 step;     // from the position of the part before it
  uint32_t rise; // how far up the path its parent was: 0 for the put before it, and 1 for a sibling of that
  Id id, parent;
} Put;

typedef struct {
  // Each of these lists what the section has spelt out. Texts are borrowed until it ends.
  Array(Traits) traits;
  Array(Vec3) vectors;
  Array(mat3s) rotations;
  Array(float) floats;
  Array(Field) fields;
  Array(Value) values; // of the types that have no form of their own

  Array(Put) puts;
  Array(FieldValue) put_fields; // those of all puts, apart from their traits
  size_t distance;              // from the last put back to its model
  uint32_t rotation;            // this and the next are of the last part
  Vec3 position;
  FieldValue set; // the last set
  Id id;          // of the last record
  unsigned operation;
  Array(Id) path;             // down the tree to the last put, from as high as the section has told
  Id run_ends[1 << RUN_BITS]; // the last ids of earlier runs of consecutive ones
  unsigned runs;
} Recall;

extern Recall recall;

// Forgets all, and then lists one put: a new Part in the workspace.
void recall_begin_section(void);
// Frees the lists if they are large.
void recall_end_section(void);

// How a float is sent, given a base that it may equal or be a round step from, and a guess that it may be close to.
typedef enum {
  FLOAT_BASE,
  FLOAT_NEAR, // so many floats away from the guess
  FLOAT_STEP, // so many steps from the base, and then so many floats away
  FLOAT_ELSE, // listed, or spelt out
} FloatForm;

enum { STEPS_IN_STUD = 20, STEPS_ORDER = 4, EXPONENT_ORDER = 1, MANTISSA_BITS = 23, ROTATION_ID_BITS = 6 };

typedef enum { FORM_LISTED, FORM_VECTOR, FORM_FRAME, FORM_INSTANCE } ValueForm;

static inline uint32_t float_bits(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static inline float float_of_bits(uint32_t bits) {
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

// Machines differ in the bits of the NaNs that they make, so no guess is one.
static inline float sound_guess(float guess) { return isnan(guess) ? 0 : guess; }

static inline float float_stepped(float base, int32_t steps) { return base + (float)steps / STEPS_IN_STUD; }

// Bit for bit.
static inline bool rotations_are_same(const mat3s *a, const mat3s *b) {
  return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

// What a vector or a frame is told from, when its base may be of another type.
static inline Vec3 vector_in(const Value *base) {
  return base->type == VALUE_VECTOR3 ? base->vector : vec3_of(1, 1, 1);
}
static inline const CFrame *frame_in(const Value *base) {
  static const CFrame identity = CFRAME_IDENTITY_INIT;
  return base->type == VALUE_CFRAME ? &base->frame : &identity;
}

// The order in which a rotation's numbers are sent, counted by columns.
static const uint8_t rotation_order[] = {0, 1, 2, 3, 6, 4, 5, 7, 8};
// Guesses the size of the nth number from those sent before it. The sign is sent apart.
float recall_guess_rotation(const mat3s *rotation, int n);
// Guesses that a part lies from the last one as its model lay from the one before that.
Vec3 recall_guess_position(const Put *model, uint32_t rotation);

// The id that is so many places up the path from its end, or the one at its top.
static inline Id recall_ancestor(size_t rise) {
  return recall.path.items[rise < recall.path.count ? recall.path.count - 1 - rise : 0];
}

// How far up the path the id is. The path's length means that it is not there.
static inline uint32_t recall_rise_to(Id id) {
  uint32_t rise = 0;
  while (rise < recall.path.count && recall_ancestor(rise) != id) rise++;
  return rise;
}

// Ends the run of consecutive ids, and remembers it in the place of the run that is taken up again. For a new run, the
// place is past the end. An imported file has a run for each class, and the players have one each.
static inline void recall_end_run(size_t place) {
  recall.run_ends[place < COUNT_OF(recall.run_ends) ? place : recall.runs++ % COUNT_OF(recall.run_ends)] = recall.id;
}

// Makes it the last part.
static inline void recall_note_part(Put *put, Vec3 position) {
  put->step = glms_vec3_sub(position, recall.position);
  recall.position = position;
  recall.rotation = put->rotation;
}

// Lists it, and makes the path end with it.
void recall_add_put(Put *put);

// The model's nth field, or one that no instance has.
const FieldValue *recall_field(const Put *model, size_t n);
// What a value of one instance would be in a copy of it with another id.
static inline Value value_in_copy(Value value, Id original, Id copy) {
  if (value.type == VALUE_INSTANCE) value.id += copy - original;
  return value;
}

// The functions that client/world/looks.ts calls to learn where things are and how they look. Each gives the address
// of floats, which are good until the next call.
#include "page/page.h"
#include "page/shown.h"
#include "page/view.h"
#include "play/controls/held.h"
#include "play/look.h"
#include "wire/motion/glide.h"
#include "world/attachment.h"
#include "world/limbs.h"

typedef enum { ROW_ABSENT, ROW_OTHER, ROW_PART, ROW_MOVING_PART, ROW_FIGURE } RowKind;

typedef struct {
  float kind;
  Look look; // of a part or a figure
} Row;

typedef struct {
  Vec3 position;
  float rotation[4];
  Vec3 size;
} Box;

// A mesh counts as absent, since it is drawn through its part.
static Row row_of(Id id) {
  const Instance *instance = shown_find(id);
  if (!instance || !instance->is_part)
    return (Row){.kind = instance && !instance_is_a(instance, CLASS_MESH) ? ROW_OTHER : ROW_ABSENT};
  if (shown_is_figure(instance) || held_carrier(instance))
    return (Row){ROW_FIGURE, look_of(instance, NULL, shown_lens_for(instance))};
  const Instance *mesh = shown_mesh(instance);
  bool may_move = glide_is_moving(instance) || !instance_is_on(instance, PROP_ANCHORED);
  return (Row){may_move ? ROW_MOVING_PART : ROW_PART,
               look_of(instance, mesh, mesh && shown_overlaid(mesh->id) ? &shown_lens : shown_lens_for(instance))};
}

// Gives a Row for each id in the buffer.
PAGE_EXPORT("looks_rows") const Row *looks_rows(void) {
  static Array(Row) rows;
  rows.count = 0;
  for (Reader ids = bytes_span(&page_buffer); !reader_is_empty(ids);) {
    double id;
    reader_copy(&ids, &id, sizeof id);
    view_note_drawn((Id)id);
    array_push(&rows, row_of((Id)id));
  }
  return rows.items;
}

// NULL unless it is a part that is shown.
PAGE_EXPORT("looks_part") const Look *looks_part(double id) {
  static Row row;
  row = row_of((Id)id);
  return row.kind >= ROW_PART ? &row.look : NULL;
}

// A part's own box, or the box of what another instance holds, along its pivot's axes. NULL if there is no part.
// An Attachment's has no size.
PAGE_EXPORT("looks_bounds") const Box *looks_bounds(double id) {
  static Box box;
  const Instance *instance = shown_find((Id)id);
  if (!instance) return NULL;
  Solid solid = {0};
  if (instance->is_part) {
    solid = look_solid(instance, shown_lens_for(instance));
  } else if (!attachment_locate(instance, &shown_lens, &solid.frame)) {
    model_bounding_box(instance, &shown_lens, &solid.frame, &solid.size);
    if (glms_vec3_max(solid.size) == 0) return NULL;
  }
  versors turn = cframe_quaternion(&solid.frame);
  box = (Box){solid.frame.position, {turn.x, turn.y, turn.z, turn.w}, solid.size};
  return &box;
}

// Whether the instance has more descendants than that. It looks at no more.
PAGE_EXPORT("looks_holds_more") bool looks_holds_more(double id, int most) {
  const Instance *root = world_find((Id)id), *item = root;
  while (item && most-- >= 0) item = instance_next(item, root);
  return item != NULL;
}

// The centre of a part, of a model's PrimaryPart, or else of the bounds.
PAGE_EXPORT("looks_centre") const Vec3 *looks_centre(double id) {
  static Vec3 centre;
  const Instance *part = shown_find((Id)id);
  if (part && instance_is_a(part, CLASS_MODEL)) {
    Value primary = lens_get(&shown_lens, part, field_of(PROP_PRIMARY_PART));
    part = primary.type == VALUE_INSTANCE ? shown_find(primary.id) : NULL;
  }
  if (part && part->is_part) {
    centre = lens_get(&shown_lens, part, field_of(PROP_CFRAME)).frame.position;
    return &centre;
  }
  const Box *box = looks_bounds(id);
  return box ? &box->position : NULL;
}

// The id of the part in whose place the model's figure is drawn, or 0.
PAGE_EXPORT("looks_root") double looks_root(double model) {
  const Instance *root = shown_root_part(world_find((Id)model));
  return root && shown_is_figure(root) ? (double)root->id : 0;
}

// The box of a part or an Attachment, which are what can hold an emitter. NULL for anything else.
PAGE_EXPORT("looks_holder") const Box *looks_holder(double id) {
  const Instance *instance = shown_find((Id)id);
  return instance && (instance->is_part || instance->class == CLASS_ATTACHMENT) ? looks_bounds(id) : NULL;
}

// How many particles Emit has asked of it, or how often Clear has been called; 0 if it has no such method.
PAGE_EXPORT("looks_calls") double looks_calls(double id, bool of_clear) {
  const Instance *instance = shown_find((Id)id);
  if (!instance) return 0;
  PropertyId clears = instance->class == CLASS_TRAIL ? PROP_TRAIL_CLEARS : PROP_EMITTER_CLEARS;
  PropertyId counter = of_clear ? clears : PROP_EMITTED;
  if (instance->class != properties[counter].class) return 0;
  return (double)lens_get(&shown_lens, instance, field_of(counter)).integer;
}

// The root of the character whose figure draws this part, or the part that this Attachment is on; or NULL.
static const Instance *wearers_root(const Instance *instance) {
  while (instance && instance->class == CLASS_ATTACHMENT) instance = instance->parent;
  if (!instance || !instance->is_part || !(shown_is_figure(instance) || held_carrier(instance))) return NULL;
  return shown_root_part(instance_character(instance));
}

// Whether it is a part that is drawn by itself, so that the script hears of its every move.
PAGE_EXPORT("looks_is_plain_part") bool looks_is_plain_part(double id) {
  const Instance *part = shown_find((Id)id);
  return part && part->is_part && !instance_is_limb(part) && !shown_is_figure(part) && !held_carrier(part);
}

// The id of that character, or 0.
PAGE_EXPORT("looks_wearer") double looks_wearer(double id) {
  const Instance *root = wearers_root(shown_find((Id)id));
  return root ? (double)root->parent->id : 0;
}

// The pose, relative to the root, of something that has a wearer.
PAGE_EXPORT("looks_from_root") const Box *looks_from_root(double id) {
  static Box box;
  const Instance *instance = shown_find((Id)id);
  CFrame frame;
  attachment_locate(instance, NULL, &frame);
  frame = cframe_to_object(&instance_solid(wearers_root(instance))->frame, &frame);
  versors turn = cframe_quaternion(&frame);
  box = (Box){frame.position, {turn.x, turn.y, turn.z, turn.w}, GLMS_VEC3_ZERO};
  return &box;
}

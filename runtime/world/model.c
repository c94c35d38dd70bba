#include "world/model.h"
#include "base/account.h"
#include "base/memory.h"
#include "world/limbs.h"
#include "world/world.h"
#include <float.h>

static CFrame frame_of(const Lens *lens, const Instance *instance, PropertyId property) {
  return lens_get(lens, instance, field_of(property)).frame;
}

static bool same_frame(const CFrame *a, const CFrame *b) {
  Value first = value_frame(*a), second = value_frame(*b);
  return value_equal(&first, &second);
}

// The box around every part, aligned to `axes`.
static void enclose(const Instance *root, const Lens *lens, const CFrame *axes, CFrame *centre, Vec3 *size) {
  Vec3 low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
  CFrame to_axes = cframe_inverse(axes);
  instance_each_within (part, root) {
    if (!part->is_part) continue;
    CFrame frame = frame_of(lens, part, PROP_CFRAME), local = cframe_multiply(&to_axes, &frame);
    Vec3 sides = lens_get(lens, part, field_of(PROP_SIZE)).vector, reach = {{0}};
    for (int axis = 0; axis < 3; axis++)
      reach = glms_vec3_muladds(glms_vec3_abs(local.rotation.col[axis]), sides.raw[axis] / 2, reach);
    low = glms_vec3_minv(low, glms_vec3_sub(local.position, reach));
    high = glms_vec3_maxv(high, glms_vec3_add(local.position, reach));
  }
  if (low.x > high.x) low = high = vec3_of(0, 0, 0);
  *size = glms_vec3_sub(high, low);
  *centre = (CFrame){axes->rotation, cframe_point_to_world(axes, glms_vec3_center(low, high))};
}

const Instance *model_primary_part(const Instance *model, const Lens *lens) {
  Value primary = lens_get(lens, model, field_of(PROP_PRIMARY_PART));
  const Instance *part = primary.type == VALUE_INSTANCE ? world_find(primary.id) : NULL;
  return part && part->is_part && instance_is_within(part, model) ? part : NULL;
}

CFrame model_world_pivot(const Instance *model, const Lens *lens) {
  Value pivot = lens_get(lens, model, field_of(PROP_WORLD_PIVOT));
  if (pivot.type == VALUE_CFRAME) return pivot.frame;
  CFrame centre;
  Vec3 size;
  enclose(model, lens, &CFRAME_IDENTITY, &centre, &size);
  return centre;
}

CFrame model_pivot(const Instance *instance, const Lens *lens) {
  const Instance *part = instance->is_part ? instance : model_primary_part(instance, lens);
  if (!part) return model_world_pivot(instance, lens);
  CFrame frame = frame_of(lens, part, PROP_CFRAME), offset = frame_of(lens, part, PROP_PIVOT_OFFSET);
  return same_frame(&offset, &CFRAME_IDENTITY) ? frame : cframe_multiply(&frame, &offset);
}

void model_bounding_box(const Instance *instance, const Lens *lens, CFrame *centre, Vec3 *size) {
  CFrame pivot = model_pivot(instance, lens);
  enclose(instance, lens, &pivot, centre, size);
}

// Rounding would deform a model that is moved every tick, if each move measured its parts' offsets anew. So for the
// models moved lately, an offset is reused while the part is still where the last move put it.
typedef struct {
  CFrame offset, written;
} Placement;

typedef struct {
  Id model;
  CFrame pivot;
  Placement *placements;
  size_t count;
} OffsetCache;

static OffsetCache caches[256];

static void empty_cache(OffsetCache *cache) {
  metered_free(cache->placements, cache->count * sizeof(Placement));
  *cache = (OffsetCache){0};
}

void model_close(void) {
  for (size_t i = 0; i < COUNT_OF(caches); i++) empty_cache(&caches[i]);
}

static PropertyId pose_property(const Instance *instance, const Lens *lens) {
  if (instance->is_part) return PROP_CFRAME;
  bool has_pivot =
      instance_is_a(instance, CLASS_MODEL) && lens_get(lens, instance, field_of(PROP_WORLD_PIVOT)).type != VALUE_NIL;
  return has_pivot ? PROP_WORLD_PIVOT : PROP_NONE;
}

// Most models are placed once, so only a second move starts remembering.
static OffsetCache *cache_for(const Instance *root, const CFrame *pivot) {
  OffsetCache *cache = &caches[root->id % COUNT_OF(caches)];
  if (cache->model != root->id || !same_frame(&cache->pivot, pivot)) {
    empty_cache(cache);
  } else if (!cache->placements) {
    instance_each_within (instance, root) cache->count++;
    cache->placements = metered_alloc(cache->count * sizeof(Placement));
  }
  cache->model = root->id;
  return cache;
}

void model_pivot_to(Instance *root, const Lens *lens, const CFrame *target, PoseWriter write, void *context) {
  CFrame pivot = model_pivot(root, lens), from_pivot = cframe_inverse(&pivot);
  OffsetCache *cache = cache_for(root, &pivot);
  size_t at = 0;
  instance_each_within (instance, root) {
    PropertyId property = pose_property(instance, lens);
    if (!property || (instance != root && limbs_root(instance))) continue; // a BodyPart follows its root
    Placement fresh = {0}, *placement = at < cache->count ? &cache->placements[at++] : &fresh;
    CFrame frame = frame_of(lens, instance, property);
    if (!same_frame(&frame, &placement->written)) placement->offset = cframe_multiply(&from_pivot, &frame);
    CFrame moved = same_frame(&frame, &pivot) ? *target : cframe_multiply(target, &placement->offset);
    write(instance, property, moved, context);
    if (placement != &fresh) placement->written = frame_of(lens, instance, property);
  }
  if (!root->is_part && !model_primary_part(root, lens)) write(root, PROP_WORLD_PIVOT, *target, context);
  cache->pivot = model_pivot(root, lens);
}

void model_write_pose(Instance *instance, PropertyId property, CFrame frame, void *unused) {
  (void)unused;
  world_set_property(instance, property, value_frame(frame));
}

// The index's queries: each settles the backlog and hands over to the best walker for this processor.
#include "index/walk.h"

const IndexWalker index_plain_walker = {walk_ray, walk_region};
const IndexWalker *index_walker;

static const IndexWalker *best_walker(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
    return &index_avx2_walker;
#endif
  return &index_plain_walker;
}

static inline const IndexWalker *ready_walker(void) {
  index_settle();
  return index_walker ? index_walker : (index_walker = best_walker());
}

const IndexEntry *index_raycast(Vec3 origin, Vec3 direction, float range, IndexVisitor accept, void *context,
                                SolidHit *hit) {
  Lanes from = lanes_of(origin), along = lanes_of(direction);
  if (lanes_mask(lanes_abs(from) + lanes_abs(along) < INFINITY) != 0xF || !(range >= 0)) return NULL;
  return ready_walker()->ray(from, along, range < 1e13F ? range + 0 : 1e13F, accept, context, hit);
}

// The margin is more than rounding can add up to, in the walk or in the exact test. It is 0 for a box that is too large
// to judge by bounds.
static float margin_of(const Solid *box, Bounds bounds) {
  Lanes scale = lanes_max(-bounds.low, bounds.high) + lanes_of(box->size) * 4;
  float margin = 0.03F + 2e-6F * (scale[0] + scale[1] + scale[2]);
  return margin < 1000 ? margin : 0;
}

void index_overlap_box(const CFrame *frame, Vec3 size, IndexVisitor found, void *context) {
  Region region;
  region.solid.frame = *frame;
  region.solid.size = size;
  region.solid.shape = SHAPE_BLOCK;
  region.bounds = bounds_of(&region.solid);
  region.margin = margin_of(&region.solid, region.bounds);
  ready_walker()->region(&region, found, context);
}

void index_overlap_ball(Vec3 centre, float radius, IndexVisitor found, void *context) {
  Solid ball = {cframe_at(centre), glms_vec3_broadcast(radius), SHAPE_BALL};
  ready_walker()->region(&(Region){ball, bounds_around(centre, ball.size), 0}, found, context);
}

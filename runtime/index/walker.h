// What a query hands to the walks of walk.h.
#pragma once
#include "index/node.h"

// What an overlap query looks in: a box, or a ball whose `size` is its radius.
typedef struct {
  Solid solid;
  Bounds bounds;
  float margin; // studs by which a child's bounds must be clear of a face to be judged by them; 0 if none may be
} Region;

static inline bool region_meets(const Region *region, const Solid *solid) {
  const Solid *own = &region->solid;
  if (own->shape == SHAPE_BALL) return solid_box_overlaps_ball(solid, own->frame.position, own->size.x, 0);
  return solid_boxes_overlap(own, solid, 0);
}

// The walks, as compiled for one instruction set.
typedef struct {
  const IndexEntry *(*ray)(Lanes origin, Lanes direction, float range, IndexVisitor accept, void *context,
                           SolidHit *hit);
  void (*region)(const Region *region, IndexVisitor found, void *context);
} IndexWalker;

extern const IndexWalker index_plain_walker, index_avx2_walker;
extern const IndexWalker *index_walker; // chosen by the first query, unless set

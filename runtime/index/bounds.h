// Boxes that are aligned to the world's axes.
#pragma once
#include "math/lanes.h"
#include "math/solid.h"

typedef struct {
  Lanes low, high;
} Bounds;

#define NO_BOUNDS ((Bounds){lanes_all(1e30F), lanes_all(-1e30F)})

static inline Bounds bounds_join(Bounds a, Bounds b) {
  return (Bounds){lanes_min(a.low, b.low), lanes_max(a.high, b.high)};
}

// Half the surface, which is in proportion to the chance that a ray meets it.
static inline float bounds_area(Bounds bounds) {
  Lanes size = bounds.high - bounds.low, faces = size * lanes_next(size);
  return faces[0] + faces[1] + faces[2];
}

// A little loose, to cover rounding; and never so large that an area overflows.
static inline Bounds bounds_around(Vec3 centre, Vec3 reach) {
  Lanes middle = lanes_of(centre), half = lanes_of(reach), limit = lanes_all(1e12F);
  half += (half + lanes_abs(middle)) * 4e-7F + 1e-4F;
  return (Bounds){lanes_max(lanes_min(middle - half, limit), -limit),
                  lanes_min(lanes_max(middle + half, -limit), limit)};
}

static inline Bounds bounds_of(const Solid *solid) {
  return bounds_around(solid->frame.position, solid_world_reach(solid));
}

static inline bool bounds_within(Bounds inner, Bounds outer) {
  return (lanes_mask((inner.low < outer.low) | (inner.high > outer.high)) & 7) == 0;
}

static inline Bounds bounds_clamp(Bounds bounds, Bounds limits) {
  return (Bounds){lanes_min(lanes_max(bounds.low, limits.low), limits.high),
                  lanes_min(lanes_max(bounds.high, limits.low), limits.high)};
}

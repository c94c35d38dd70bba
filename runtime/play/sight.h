// Testing a straight line for solid parts, for lines of sight and for moves.
#pragma once
#include "world/query.h"

// As a Query's `accept`, this passes over `root` and its descendants.
static inline bool is_outside_of(const Instance *part, void *root) { return !instance_is_within(part, root); }

// Whether no solid part, except those within `ignored`, lies on the line or within `margin` beyond its end.
static inline bool line_is_clear(Vec3 from, Vec3 to, float margin, Instance *ignored) {
  float length = glms_vec3_distance(from, to);
  Query solids = {.solid_only = true, .accept = is_outside_of, .context = ignored};
  SolidHit hit;
  return length < 1e-6F ||
         !query_raycast(&solids, from, glms_vec3_divs(glms_vec3_sub(to, from), length), length + margin, &hit);
}

// Testing a straight line for solid parts, for lines of sight and for moves.
#pragma once
#include "world/query.h"

// As a Query's `accept`, this passes over `root` and its descendants.
static inline bool is_outside_of(const Instance *part, void *root) { return !instance_is_within(part, root); }

// Whether none of those parts lies on the line or within `margin` beyond its end.
static inline bool line_is_clear_of(const Query *parts, Vec3 from, Vec3 to, float margin) {
  float length = glms_vec3_distance(from, to);
  SolidHit hit;
  return length < 1e-6F ||
         !query_raycast(parts, from, glms_vec3_divs(glms_vec3_sub(to, from), length), length + margin, &hit);
}

// The same for all solid parts, except those within `ignored`.
static inline bool line_is_clear(Vec3 from, Vec3 to, float margin, Instance *ignored) {
  return line_is_clear_of(&(Query){.solid_only = true, .accept = is_outside_of, .context = ignored}, from, to, margin);
}

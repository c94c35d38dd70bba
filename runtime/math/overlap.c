// Whether two solids overlap. Flat-faced pairs are settled by separating axes. A pair with a ball or a cylinder is
// settled by its distance (math/convex.h), with the round one thinned by the tolerance.
#include "math/convex.h"
#include "math/lanes.h"
#include <float.h>

// Below this squared sine two edges count as parallel, and give no axis.
static const float PARALLEL = 1e-10F;

// How deep rounding alone can push two flush solids into each other. It stays below half the thinnest that a tool
// can make, so that even far from the origin a solid overlaps itself.
static inline float rounding_depth(const Solid *a, const Solid *b) {
  Lanes scale = lanes_abs(lanes_of(b->frame.position)) + lanes_of(a->size) + lanes_of(b->size);
  return glm_min(FLT_EPSILON * (scale[0] + scale[1] + scale[2]), 0.02F);
}

static inline bool any_of_three(IntLanes truth) { return lanes_mask(truth) & 7; }
static inline bool all_of_three(IntLanes truth) { return (lanes_mask(truth) & 7) == 7; }

// Whether an edge of each box spans a plane between them. All is in the first box's frame, and `axes` are the second's.
// The cross products are worked out, not taken to be the third axis: for edges that are nearly parallel, the rounding
// that this hides would outweigh the answer.
static bool edges_separate(Lanes half_a, Lanes half_b, const Lanes axes[3], Lanes offset, float depth) {
  Lanes across[3];
  for (int i = 0; i < 3; i++) across[i] = lanes_abs(lanes_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    Lanes next = lanes_next(axes[i]), previous = lanes_previous(axes[i]), square = next * next + previous * previous;
    Lanes room = lanes_next(half_a) * lanes_abs(previous) + lanes_previous(half_a) * lanes_abs(next) +
                 across[k] * half_b[j] + across[j] * half_b[k] - lanes_abs(lanes_cross(axes[i], offset));
    if (any_of_three((room * lanes_abs(room) <= square * (depth * depth)) & (square > PARALLEL))) return true;
  }
  return false;
}

// This works in the frame of `a`, in which `axes` are those of `b`. Each comparison tries three axes.
bool solid_boxes_overlap(const Solid *a, const Solid *b, float tolerance) {
  Rows rows = rows_of(&a->frame);
  Lanes apart = lanes_of(b->frame.position) - lanes_of(a->frame.position), offset = rows_apply(&rows, apart);
  Lanes half_a = lanes_of(a->size) * 0.5F, half_b = lanes_of(b->size) * 0.5F;
  float depth = tolerance + rounding_depth(a, b);
  Lanes axes[3], spans[3], reach = half_a;
  for (int i = 0; i < 3; i++) {
    axes[i] = rows_apply(&rows, lanes_axis(&b->frame, i));
    spans[i] = lanes_abs(axes[i]);
    reach += spans[i] * half_b[i];
  }
  if (!all_of_three(lanes_abs(offset) + depth < reach)) return false;
  Rows b_rows = rows_of(&b->frame), b_spans = rows_from_columns(spans[0], spans[1], spans[2]);
  if (!all_of_three(lanes_abs(rows_apply(&b_rows, apart)) + depth < half_b + rows_apply(&b_spans, half_a)))
    return false;
  return !edges_separate(half_a, half_b, axes, offset, depth);
}

bool solid_box_overlaps_ball(const Solid *solid, Vec3 centre, float radius, float tolerance) {
  Rows rows = rows_of(&solid->frame);
  Lanes beyond =
      lanes_abs(rows_apply(&rows, lanes_of(centre) - lanes_of(solid->frame.position))) - lanes_of(solid->size) * 0.5F;
  float reach = radius - tolerance - rounding_depth(solid, solid);
  if (reach <= 0) return all_of_three(beyond < reach);
  return vec3_length(lanes_to_vec3(lanes_max(lanes_all(0), beyond))) < reach;
}

// The directions, in the world, of a flat-faced solid's face normals and edges.
typedef struct {
  Vec3 normals[5], edges[6];
  int normal_count, edge_count;
} Features;

static Features features_of(const Solid *solid) {
  Features features = {.normal_count = 3, .edge_count = 3};
  for (int i = 0; i < 3; i++) features.normals[i] = features.edges[i] = solid->frame.rotation.col[i];
  Vec3 slopes[2];
  int count = solid_slopes(solid, slopes);
  for (int i = 0; i < count; i++) {
    Vec3 normal = vec3_unit(cframe_vector_to_world(&solid->frame, slopes[i]));
    Vec3 level = solid->frame.rotation.col[count == 2 && i == 0 ? 2 : 0];
    features.normals[features.normal_count++] = normal;
    features.edges[features.edge_count++] = glms_vec3_cross(normal, level);
  }
  if (count == 2)
    features.edges[features.edge_count++] = vec3_unit(glms_vec3_cross(features.normals[3], features.normals[4]));
  return features;
}

static bool axis_separates(const Convex *a, const Convex *b, Vec3 axis, float depth) {
  if (glms_vec3_norm2(axis) <= PARALLEL) return false;
  Vec3 unit = vec3_unit(axis);
  return convex_depth_along(a, b, unit) <= depth || convex_depth_along(b, a, unit) <= depth;
}

static bool polyhedra_overlap(const Solid *a, const Solid *b, float depth) {
  Convex first = convex_of(a), second = convex_of(b);
  Features of_a = features_of(a), of_b = features_of(b);
  for (int i = 0; i < of_a.normal_count; i++)
    if (axis_separates(&first, &second, of_a.normals[i], depth)) return false;
  for (int i = 0; i < of_b.normal_count; i++)
    if (axis_separates(&first, &second, of_b.normals[i], depth)) return false;
  for (int i = 0; i < of_a.edge_count; i++)
    for (int j = 0; j < of_b.edge_count; j++)
      if (axis_separates(&first, &second, glms_vec3_cross(of_a.edges[i], of_b.edges[j]), depth)) return false;
  return true;
}

static bool round_overlaps(const Solid *round, const Solid *other, float depth) {
  Convex thinned = convex_of(round), whole = convex_of(other);
  thinned.half = glms_vec3_maxv(glms_vec3_subs(thinned.half, depth), glms_vec3_zero());
  return convex_intersects(&thinned, &whole);
}

bool solid_overlaps(const Solid *a, const Solid *b, float tolerance) {
  if (!solid_boxes_overlap(a, b, tolerance)) return false;
  if (a->shape == SHAPE_BLOCK && b->shape == SHAPE_BLOCK) return true;
  float depth = tolerance + rounding_depth(a, b);
  if (a->shape == SHAPE_BALL) return round_overlaps(a, b, depth);
  if (b->shape == SHAPE_BALL || b->shape == SHAPE_CYLINDER) return round_overlaps(b, a, depth);
  return a->shape == SHAPE_CYLINDER ? round_overlaps(a, b, depth) : polyhedra_overlap(a, b, depth);
}

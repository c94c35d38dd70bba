// The Gilbert-Johnson-Keerthi search for the point of (a - b) that is nearest to the origin. It is in doubles, which
// cglm lacks, since a side of 2,048 studs may meet one of 0.001.
#include "math/convex.h"

enum { STEP_LIMIT = 64 };
static const double TOUCHING = 1e-9; // studs

typedef struct {
  double x, y, z;
} Point;

typedef struct {
  Point corners[4];
  int count;
} Simplex;

static Point point_of(Vec3 v) { return (Point){v.x, v.y, v.z}; }
static Point scaled(Point p, double by) { return (Point){p.x * by, p.y * by, p.z * by}; }
static Point plus(Point p, Point q) { return (Point){p.x + q.x, p.y + q.y, p.z + q.z}; }
static Point minus(Point p, Point q) { return plus(p, scaled(q, -1)); }
static double dot(Point p, Point q) { return p.x * q.x + p.y * q.y + p.z * q.z; }
static Point cross(Point p, Point q) {
  return (Point){p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
}
static Point farther(Point p, Point q, Point toward) { return dot(p, toward) >= dot(q, toward) ? p : q; }

static Point with_length(Point p, double length) {
  double square = dot(p, p);
  return square > 0 ? scaled(p, length / sqrt(square)) : p;
}

// Both wedges are a rectangular base and what stands on it: an edge or an apex.
static Point farthest_in_own_frame(const Convex *convex, Point toward) {
  Point half = point_of(convex->half);
  Point corner = {copysign(half.x, toward.x), copysign(half.y, toward.y), copysign(half.z, toward.z)};
  Point on_base = {corner.x, -half.y, corner.z};
  switch (convex->shape) {
  case SHAPE_BALL: return with_length(toward, half.x);
  case SHAPE_CYLINDER: return plus((Point){corner.x, 0, 0}, with_length((Point){0, toward.y, toward.z}, half.y));
  case SHAPE_WEDGE: return farther(on_base, (Point){corner.x, half.y, half.z}, toward);
  case SHAPE_CORNER_WEDGE: return farther(on_base, (Point){half.x, half.y, -half.z}, toward);
  default: return corner;
  }
}

// The point is measured from the shape's centre, along the world's axes.
static Point farthest(const Convex *convex, Point toward) {
  const Vec3 *axes = convex->frame->rotation.col;
  Point x = point_of(axes[0]), y = point_of(axes[1]), z = point_of(axes[2]);
  Point own = farthest_in_own_frame(convex, (Point){dot(x, toward), dot(y, toward), dot(z, toward)});
  return plus(plus(scaled(x, own.x), scaled(y, own.y)), scaled(z, own.z));
}

static Point farthest_of_difference(const Convex *a, const Convex *b, Point toward) {
  Point apart = minus(point_of(a->frame->position), point_of(b->frame->position));
  return plus(apart, minus(farthest(a, toward), farthest(b, scaled(toward, -1))));
}

double convex_depth_along(const Convex *a, const Convex *b, Vec3 unit) {
  return dot(farthest_of_difference(a, b, point_of(unit)), point_of(unit));
}

// Each of these finds the foot of the perpendicular from the origin, and is false unless that lies inside.
static bool project_on_segment(const Point *p, Point *foot) {
  Point edge = minus(p[1], p[0]);
  if (!(dot(p[0], edge) < 0 && dot(p[1], edge) > 0)) return false;
  *foot = scaled(cross(edge, cross(p[0], edge)), 1 / dot(edge, edge));
  return true;
}

static bool project_on_triangle(const Point *p, Point *foot) {
  Point normal = cross(minus(p[1], p[0]), minus(p[2], p[0]));
  for (int i = 0; i < 3; i++)
    if (!(dot(cross(p[i], minus(p[(i + 1) % 3], p[i])), normal) > 0)) return false;
  *foot = scaled(normal, dot(normal, p[0]) / dot(normal, normal));
  return true;
}

static bool project_on_tetrahedron(const Point *p, Point *foot) {
  for (int i = 0; i < 4; i++) {
    Point base = p[(i + 1) % 4], normal = cross(minus(p[(i + 2) % 4], base), minus(p[(i + 3) % 4], base));
    if (!(dot(normal, base) * dot(normal, minus(base, p[i])) > 0)) return false;
  }
  *foot = (Point){0, 0, 0};
  return true;
}

static bool project(const Simplex *simplex, Point *foot) {
  if (simplex->count == 2) return project_on_segment(simplex->corners, foot);
  if (simplex->count == 3) return project_on_triangle(simplex->corners, foot);
  return project_on_tetrahedron(simplex->corners, foot);
}

// Adds a corner, keeps only the part of the simplex that is nearest to the origin, and returns its nearest point.
static Point advance(Simplex *simplex, Point corner) {
  Simplex best = {{corner}, 1};
  Point nearest = corner, foot;
  for (int kept = 1; kept < 1 << simplex->count; kept++) {
    Simplex part = {{corner}, 1};
    for (int i = 0; i < simplex->count; i++)
      if (kept >> i & 1) part.corners[part.count++] = simplex->corners[i];
    if (!project(&part, &foot) || dot(foot, foot) >= dot(nearest, nearest)) continue;
    best = part;
    nearest = foot;
  }
  *simplex = best;
  return nearest;
}

// A search that runs out of steps has found no plane between the two, and has come within rounding of the origin.
bool convex_intersects(const Convex *a, const Convex *b) {
  Simplex simplex = {.count = 0};
  Point nearest = {1, 0, 0};
  for (int step = 0; step < STEP_LIMIT && dot(nearest, nearest) > TOUCHING * TOUCHING; step++) {
    Point corner = farthest_of_difference(a, b, scaled(nearest, -1));
    if (dot(corner, nearest) > 0) return false;
    nearest = advance(&simplex, corner);
  }
  return true;
}

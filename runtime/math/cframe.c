#include "math/cframe.h"
#include "math/lanes.h"
#include "math/solid.h"
#include <float.h>
#include <string.h>

// How far from unit length and from right angles the axes of a rotation may be, and still be left alone.
static const float SQUARE_TOLERANCE = 4e-6F;

static const struct {
  int first, second, third;
} order_axes[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

typedef struct {
  float sine, cosine;
} Turn;

// No float is a multiple of pi/2, so those within rounding of one stand for it.
static Turn turn_of(float radians) {
  static const Turn right_angles[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
  double quarters = rint(radians / M_PI_2);
  if (fabs(quarters) <= 64 && fabs(radians - quarters * M_PI_2) <= 1.5 * FLT_EPSILON * fabsf(radians))
    return right_angles[(int)quarters & 3];
  return (Turn){(float)sin(radians), (float)cos(radians)};
}

// A rotation about the origin. Adding zero turns each -0 into +0, so that equal rotations have equal bits.
static CFrame from_axes(Vec3 x, Vec3 y, Vec3 z) {
  return (CFrame){.rotation.col = {glms_vec3_adds(x, 0), glms_vec3_adds(y, 0), glms_vec3_adds(z, 0)}};
}

static inline Lanes turned(const CFrame *frame, Vec3 v) {
  return lanes_axis(frame, 0) * v.x + lanes_axis(frame, 1) * v.y + lanes_axis(frame, 2) * v.z;
}

Vec3 cframe_vector_to_world(const CFrame *frame, Vec3 vector) { return lanes_to_vec3(turned(frame, vector)); }

Vec3 cframe_vector_to_object(const CFrame *frame, Vec3 vector) {
  const Vec3 *axes = frame->rotation.col;
  return vec3_of(glms_vec3_dot(axes[0], vector), glms_vec3_dot(axes[1], vector), glms_vec3_dot(axes[2], vector));
}

Vec3 cframe_point_to_world(const CFrame *frame, Vec3 point) {
  return lanes_to_vec3(turned(frame, point) + lanes_of(frame->position));
}

Vec3 cframe_point_to_object(const CFrame *frame, Vec3 point) {
  return cframe_vector_to_object(frame, glms_vec3_sub(point, frame->position));
}

CFrame cframe_multiply(const CFrame *a, const CFrame *b) {
  const Vec3 *axes = b->rotation.col;
  return (CFrame){.rotation.col = {cframe_vector_to_world(a, axes[0]), cframe_vector_to_world(a, axes[1]),
                                   cframe_vector_to_world(a, axes[2])},
                  .position = cframe_point_to_world(a, b->position)};
}

CFrame cframe_to_object(const CFrame *frame, const CFrame *other) {
  CFrame result = {.position = cframe_point_to_object(frame, other->position)};
  for (int i = 0; i < 3; i++) result.rotation.col[i] = cframe_vector_to_object(frame, other->rotation.col[i]);
  return result;
}

CFrame cframe_inverse(const CFrame *frame) {
  return (CFrame){glms_mat3_transpose(frame->rotation), vec3_opposite(cframe_vector_to_object(frame, frame->position))};
}

bool cframe_is_near(const CFrame *first, const CFrame *second, float tolerance) {
  Vec3 gap = glms_vec3_abs(glms_vec3_sub(first->position, second->position));
  for (int i = 0; i < 3; i++)
    gap = glms_vec3_maxv(gap, glms_vec3_abs(glms_vec3_sub(first->rotation.col[i], second->rotation.col[i])));
  return glms_vec3_max(gap) <= tolerance;
}

bool cframe_is_finite(const CFrame *frame) {
  const Vec3 *axes = frame->rotation.col;
  return vec3_is_finite(axes[0]) && vec3_is_finite(axes[1]) && vec3_is_finite(axes[2]) &&
         vec3_is_finite(frame->position);
}

// Turns the frame about one of its own axes.
static void turn_about(CFrame *frame, int axis, float radians) {
  Turn turn = turn_of(radians);
  Vec3 *u = &frame->rotation.col[(axis + 1) % 3], *v = &frame->rotation.col[(axis + 2) % 3];
  Lanes old_u = lanes_of(*u), old_v = lanes_of(*v);
  *u = lanes_to_vec3(old_u * turn.cosine + old_v * turn.sine + 0);
  *v = lanes_to_vec3(old_v * turn.cosine - old_u * turn.sine + 0);
}

CFrame cframe_from_angles(Vec3 radians, RotationOrder order) {
  CFrame frame = CFRAME_IDENTITY;
  turn_about(&frame, order_axes[order].first, radians.raw[order_axes[order].first]);
  turn_about(&frame, order_axes[order].second, radians.raw[order_axes[order].second]);
  turn_about(&frame, order_axes[order].third, radians.raw[order_axes[order].third]);
  return frame;
}

// In (-pi, pi]. A sine that is only rounding noise counts as zero.
static double angle_of(double sine, double cosine) {
  return atan2(fabs(sine) < FLT_EPSILON * fabs(cosine) ? 0 : sine, cosine);
}

// The third angle is whatever the first leaves over, so the result holds near gimbal lock too.
Vec3 cframe_to_angles(const CFrame *frame, RotationOrder order) {
  int i = order_axes[order].first, j = order_axes[order].second, k = order_axes[order].third;
  const float *u = frame->rotation.raw[i], *v = frame->rotation.raw[j], *w = frame->rotation.raw[k];
  double sign = j == (i + 1) % 3 ? 1 : -1, second_cosine = hypot(w[j], w[k]);
  bool locked = second_cosine < 1e-6;
  double first = locked ? angle_of(sign * v[k], v[j]) : angle_of(-sign * w[j], w[k]);
  double cosine = cos(first), sine = sign * sin(first);
  Vec3 angles;
  angles.raw[i] = (float)first;
  angles.raw[j] = (float)angle_of(sign * w[i], second_cosine);
  angles.raw[k] = locked ? 0 : (float)angle_of(sign * (cosine * u[j] + sine * u[k]), cosine * v[j] + sine * v[k]);
  return angles;
}

CFrame cframe_from_axis_angle(Vec3 axis, float radians) {
  if (vec3_length(axis) == 0) return CFRAME_IDENTITY;
  Vec3 unit = vec3_unit(axis), axes[3];
  Turn turn = turn_of(radians);
  for (int i = 0; i < 3; i++) {
    Lanes along = lanes_of(unit) * unit.raw[i], across = lanes_of(vec3_axis(i)) - along;
    axes[i] = lanes_to_vec3(along + across * turn.cosine + lanes_of(glms_vec3_cross(unit, vec3_axis(i))) * turn.sine);
  }
  return from_axes(axes[0], axes[1], axes[2]);
}

static float quaternion_to_axis_angle(Vec3 imaginary, float real, Vec3 *axis) {
  *axis = vec3_unit_or(real < 0 ? vec3_opposite(imaginary) : imaginary, vec3_axis(0));
  return (float)(2 * atan2(vec3_length(imaginary), fabsf(real)));
}

float cframe_to_axis_angle(const CFrame *frame, Vec3 *axis) {
  versors quaternion = glms_mat3_quat(frame->rotation);
  return quaternion_to_axis_angle(quaternion.imag, quaternion.real, axis);
}

versors cframe_quaternion(const CFrame *frame) {
  versors turn = glms_quat_normalize(glms_mat3_quat(frame->rotation));
  bool is_upright = !isfinite(turn.x + turn.y + turn.z + turn.w) || (turn.x == 0 && turn.y == 0 && turn.z == 0);
  return is_upright ? glms_quat_identity() : turn;
}

CFrame cframe_from_quaternion(Vec3 imaginary, float real) {
  Vec3 axis;
  float radians = quaternion_to_axis_angle(imaginary, real, &axis);
  return cframe_from_axis_angle(axis, radians);
}

// The unit vector square to `unit` that is nearest to `wanted`, or if they are parallel, to a world axis.
static Vec3 square_to(Vec3 unit, Vec3 wanted) {
  Vec3 side = glms_vec3_cross(unit, vec3_unit_or(wanted, unit));
  if (vec3_length(side) < 1e-6) side = glms_vec3_cross(unit, vec3_axis(fabsf(unit.x) < 0.9F ? 0 : 1));
  return vec3_unit(glms_vec3_cross(side, unit));
}

CFrame cframe_between(Vec3 from, Vec3 to) {
  if (vec3_length(from) == 0 || vec3_length(to) == 0) return CFRAME_IDENTITY;
  Vec3 start = vec3_unit(from), end = vec3_unit(to);
  return cframe_from_axis_angle(glms_vec3_cross(start, square_to(start, end)), (float)vec3_angle(start, end));
}

CFrame cframe_look_along(Vec3 position, Vec3 direction, Vec3 up) {
  Vec3 z = vec3_unit_or(vec3_opposite(direction), vec3_axis(2)), y = square_to(z, up);
  return (CFrame){from_axes(glms_vec3_cross(y, z), y, z).rotation, position};
}

CFrame cframe_lerp(const CFrame *from, const CFrame *to, double alpha) {
  if (alpha == 0 || alpha == 1) return alpha == 0 ? *from : *to;
  CFrame difference = cframe_to_object(from, to);
  Vec3 axis;
  float radians = cframe_to_axis_angle(&difference, &axis);
  CFrame turn = cframe_from_axis_angle(axis, (float)(radians * alpha));
  return (CFrame){cframe_multiply(from, &turn).rotation, vec3_lerp(from->position, to->position, alpha)};
}

static bool is_square(const Vec3 axes[3]) {
  Vec3 products = {{glms_vec3_norm2(axes[0]) - 1, glms_vec3_norm2(axes[1]) - 1, glms_vec3_dot(axes[0], axes[1])}};
  Vec3 third_axis_error = glms_vec3_sub(glms_vec3_cross(axes[0], axes[1]), axes[2]);
  return glms_vec3_norm2(products) + glms_vec3_norm2(third_axis_error) <= SQUARE_TOLERANCE * SQUARE_TOLERANCE;
}

CFrame cframe_orthonormalize(const CFrame *frame) {
  const Vec3 *axes = frame->rotation.col;
  if (is_square(axes)) return *frame;
  Vec3 x = vec3_unit_or(axes[0], vec3_axis(0)), y = square_to(x, axes[1]);
  return (CFrame){from_axes(x, y, glms_vec3_cross(x, y)).rotation, frame->position};
}

// The number is 6 * (the NormalId of the X axis) + (that of the Y axis) + 1.
bool cframe_set_rotation_id(CFrame *frame, int id) {
  if (id < 1 || id > 36) return false;
  Face x_face = (Face)((id - 1) / 6), y_face = (Face)((id - 1) % 6);
  if (x_face % 3 == y_face % 3) return false;
  Vec3 x = face_normal(x_face), y = face_normal(y_face);
  frame->rotation = from_axes(x, y, glms_vec3_cross(x, y)).rotation;
  return true;
}

// The face whose normal has exactly those bits, or -1.
static int exact_face(const Vec3 *axis) {
  static const Vec3 normals[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{0, -1, 0}}, {{0, 0, -1}}};
#pragma GCC unroll 6
  for (int face = 0; face <= FACE_FRONT; face++)
    if (memcmp(axis, &normals[face], sizeof *axis) == 0) return face;
  return -1;
}

int cframe_rotation_id(const CFrame *frame) {
  // The face of the third axis, by those of the first two. No face is numbered 9.
  static const uint8_t crossed[6][6] = {{9, 2, 4, 9, 5, 1}, {5, 9, 0, 2, 9, 3}, {1, 3, 9, 4, 0, 9},
                                        {9, 5, 1, 9, 2, 4}, {2, 9, 3, 5, 9, 0}, {4, 0, 9, 1, 3, 9}};
  const Vec3 *axes = frame->rotation.col;
  int x = exact_face(&axes[0]), y = x < 0 ? x : exact_face(&axes[1]);
  return y >= 0 && exact_face(&axes[2]) == crossed[x][y] ? 6 * x + y + 1 : 0;
}

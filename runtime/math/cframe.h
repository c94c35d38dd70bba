// A pose, with Roblox's conventions. The rotation's columns are the frame's X, Y and Z axes; angles are radians.
#pragma once
#include "math/vector.h"

typedef struct {
  mat3s rotation;
  Vec3 position;
} CFrame;

// clang-format off
#define CFRAME_IDENTITY_INIT {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {{0, 0, 0}}}
// clang-format on
#define CFRAME_IDENTITY ((CFrame)CFRAME_IDENTITY_INIT)

// The values of Enum.RotationOrder: the matrix product, left to right.
typedef enum { ORDER_XYZ, ORDER_XZY, ORDER_YZX, ORDER_YXZ, ORDER_ZXY, ORDER_ZYX } RotationOrder;

static inline CFrame cframe_at(Vec3 position) { return (CFrame){CFRAME_IDENTITY.rotation, position}; }

CFrame cframe_multiply(const CFrame *a, const CFrame *b);
CFrame cframe_inverse(const CFrame *frame);
Vec3 cframe_point_to_world(const CFrame *frame, Vec3 point);
Vec3 cframe_point_to_object(const CFrame *frame, Vec3 point);
Vec3 cframe_vector_to_world(const CFrame *frame, Vec3 vector);
Vec3 cframe_vector_to_object(const CFrame *frame, Vec3 vector);
CFrame cframe_to_object(const CFrame *frame, const CFrame *other); // inverse(frame) * other
bool cframe_is_finite(const CFrame *frame);
// Whether their positions, and the tips of their axes, are that close in each coordinate.
bool cframe_is_near(const CFrame *first, const CFrame *second, float tolerance);

// Right angles come out exact.
CFrame cframe_from_angles(Vec3 radians, RotationOrder order);
Vec3 cframe_to_angles(const CFrame *frame, RotationOrder order);
// The axis may have any length; a zero axis gives no rotation. The angle comes back in 0..pi.
CFrame cframe_from_axis_angle(Vec3 axis, float radians);
float cframe_to_axis_angle(const CFrame *frame, Vec3 *axis);
// The quaternion may have any length; a zero one gives no rotation.
CFrame cframe_from_quaternion(Vec3 imaginary, float real);
// A unit quaternion, even if the rotation is skewed or not finite.
versors cframe_quaternion(const CFrame *frame);
// The shortest turn that takes one direction to the other.
CFrame cframe_between(Vec3 from, Vec3 to);
// Its -Z axis lies along `direction`. A zero direction means -Z, and one parallel to `up` still gives a true rotation.
CFrame cframe_look_along(Vec3 position, Vec3 direction, Vec3 up);
// A straight line for the position, and the shortest arc at constant speed for the rotation. Exact at both ends.
CFrame cframe_lerp(const CFrame *from, const CFrame *to, double alpha);

// A rotation that is already square to within rounding comes back bit for bit, so this is idempotent.
// Any finite input, even a degenerate one, gives a true rotation.
CFrame cframe_orthonormalize(const CFrame *frame);

// Roblox's number for one of the 24 axis-aligned rotations, or 0 unless the rotation is that one bit for bit.
int cframe_rotation_id(const CFrame *frame);
// Sets the rotation alone. False if no rotation has that number.
bool cframe_set_rotation_id(CFrame *frame, int id);

// How the second end of a constraint stands to the first. Each end is the pose of an Attachment in the world.
#pragma once
#include "math/cframe.h"

// The turn about the X axes, in radians from -pi to pi, whatever the angle between those axes.
static inline float joint_twist(const CFrame ends[2]) {
  const Vec3 *a = ends[0].rotation.col, *b = ends[1].rotation.col;
  return atan2f(glms_vec3_dot(b[1], a[2]) - glms_vec3_dot(b[2], a[1]),
                glms_vec3_dot(b[1], a[1]) + glms_vec3_dot(b[2], a[2]));
}

static inline float joint_slide(const CFrame ends[2]) {
  return glms_vec3_dot(glms_vec3_sub(ends[1].position, ends[0].position), ends[0].rotation.col[0]);
}

// The first end of a CylindricalConstraint, with its X axis along the axis of turning.
static inline CFrame joint_incline(const CFrame *end, double degrees) {
  CFrame lean = cframe_from_axis_angle(vec3_axis(2), (float)(degrees * (GLM_PI / 180)));
  return cframe_multiply(end, &lean);
}

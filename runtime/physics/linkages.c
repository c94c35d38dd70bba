// The rows of hinges, ball sockets, sliders, ropes, rods and springs. The engine favours later rows, so motors come
// first, then limits, and last what holds the parts together.
#include "physics/constraints.h"
#include "physics/rows.h"
#include "world/joint_measures.h"
#include "world/joints.h"

enum { ACTUATOR_NONE, ACTUATOR_MOTOR, ACTUATOR_SERVO };

// The properties that drive and limit one way of moving.
typedef struct {
  PropertyId type, velocity, motor_cap, acceleration, target, speed, servo_cap, response, limited, lower, upper, bounce;
} Actuator;

#define ACTUATOR(OF)                                                                                                   \
  {                                                                                                                    \
    PROP_##OF##_ACTUATOR, PROP_##OF##_VELOCITY, PROP_##OF##_MOTOR_CAP, PROP_##OF##_ACCELERATION, PROP_##OF##_TARGET,   \
        PROP_##OF##_SPEED, PROP_##OF##_SERVO_CAP, PROP_##OF##_RESPONSE, PROP_##OF##_LIMITED, PROP_##OF##_LOWER,        \
        PROP_##OF##_UPPER, PROP_##OF##_BOUNCE                                                                          \
  }

static const Actuator of_hinge = ACTUATOR(HINGE), of_axle = ACTUATOR(AXLE), of_slider = ACTUATOR(SLIDER);

// The same angle, within half a turn of `near`.
static float unwrap(float angle, float near) { return near + remainderf(angle - near, 2 * GLM_PIf); }

static void add_motor(Rows *rows, Way way, float speed, float acceleration, float cap) {
  float change = acceleration * (float)STEP_SECONDS;
  rows_drive(rows, way, glm_clamp(speed, way.speed - change, way.speed + change), cap);
  rows->is_working |= speed != 0 && cap > 0;
}

static void add_seats_drive(Rows *rows, Way way) {
  HingeDrive drive = joint_hinge_drive(rows->joint);
  if (drive.torque > 0) add_motor(rows, way, drive.speed, INFINITY, drive.torque);
}

static void add_actuator(Rows *rows, const Actuator *of, Way way, float value) {
  float (*read)(const Rows *, PropertyId) = way.is_turn ? rows_radians : rows_number;
  bool is_limited = rows_flag(rows, of->limited);
  float lower = is_limited ? read(rows, of->lower) : 0, upper = is_limited ? read(rows, of->upper) : 0;
  if (way.is_turn) value = unwrap(value, (lower + upper) / 2);
  int type = rows_choice(rows, of->type);
  if (type == ACTUATOR_MOTOR) {
    add_motor(rows, way, rows_number(rows, of->velocity), rows_number(rows, of->acceleration),
              rows_number(rows, of->motor_cap));
  } else if (type == ACTUATOR_SERVO) {
    float target = read(rows, of->target), fastest = rows_number(rows, of->speed);
    if (is_limited) target = glm_clamp(target, fminf(lower, upper), fmaxf(lower, upper));
    if (!is_limited && way.is_turn) target = unwrap(target, value);
    rows_drive(rows, way, glm_clamp((target - value) * rows_number(rows, of->response), -fastest, fastest),
               rows_number(rows, of->servo_cap));
  } else {
    add_seats_drive(rows, way);
  }
  if (is_limited) rows_limit(rows, way, value, lower, upper, rows_number(rows, of->bounce));
}

static Vec3 separation(const Rows *rows) { return glms_vec3_sub(rows->frames[1].position, rows->frames[0].position); }

static void hold_together(Rows *rows) {
  for (int i = 0; i < 3; i++)
    rows_hold(rows, way_along(rows, vec3_axis(i), rows->frames[0].position, rows->frames[1].position),
              separation(rows).raw[i]);
}

// Holds the turn about the axes of `frame`, from that one on.
static void hold_turn(Rows *rows, const CFrame *frame, int first_axis, Vec3 error) {
  for (int i = first_axis; i < 3; i++)
    rows_hold(rows, way_about(rows, frame->rotation.col[i]), glms_vec3_dot(error, frame->rotation.col[i]));
}

static void add_axle(Rows *rows, const Actuator *actuator, const CFrame ends[2]) {
  Vec3 axis = ends[0].rotation.col[0];
  if (actuator)
    add_actuator(rows, actuator, way_about(rows, axis), joint_twist(ends));
  else
    add_seats_drive(rows, way_about(rows, axis));
  hold_turn(rows, &ends[0], 1, turn_between(axis, ends[1].rotation.col[0]));
}

static void add_socket_limits(Rows *rows) {
  Vec3 first = rows->frames[0].rotation.col[0], second = rows->frames[1].rotation.col[0];
  Vec3 swing = turn_between(first, second);
  float bounce = rows_number(rows, PROP_SOCKET_BOUNCE);
  rows_stop(rows, way_about(rows, vec3_unit_or(swing, rows->frames[0].rotation.col[1])), -1,
            rows_radians(rows, PROP_SOCKET_CONE) - glms_vec3_norm(swing), bounce);
  if (!rows_flag(rows, PROP_TWIST_LIMITED)) return;
  float lower = rows_radians(rows, PROP_TWIST_LOWER), upper = rows_radians(rows, PROP_TWIST_UPPER);
  rows_limit(rows, way_about(rows, vec3_unit_or(glms_vec3_add(first, second), first)),
             unwrap(joint_twist(rows->frames), (lower + upper) / 2), lower, upper, bounce);
}

static void add_socket(Rows *rows) {
  float friction = rows_number(rows, PROP_SOCKET_FRICTION);
  for (int i = 0; friction > 0 && i < 3; i++) rows_drive(rows, way_about(rows, vec3_axis(i)), 0, friction);
  if (rows_flag(rows, PROP_SOCKET_LIMITED)) add_socket_limits(rows);
  hold_together(rows);
}

static void add_slider(Rows *rows) {
  const Vec3 *axes = rows->frames[0].rotation.col;
  Vec3 at = rows->frames[1].position;
  add_actuator(rows, &of_slider, way_along(rows, axes[0], at, at), joint_slide(rows->frames));
  if (rows->joint->class == CLASS_CYLINDRICAL) {
    CFrame ends[] = {joint_incline(&rows->frames[0], rows_number(rows, PROP_AXLE_INCLINATION)), rows->frames[1]};
    add_axle(rows, &of_axle, ends);
  } else {
    hold_turn(rows, &rows->frames[0], 0, turn_between_frames(&rows->frames[0], &rows->frames[1]));
  }
  for (int i = 1; i < 3; i++)
    rows_hold(rows, way_along(rows, axes[i], at, at), glms_vec3_dot(separation(rows), axes[i]));
}

static void add_line(Rows *rows) {
  float length = glms_vec3_norm(separation(rows));
  Way way =
      way_along(rows, vec3_unit_or(separation(rows), vec3_axis(1)), rows->frames[0].position, rows->frames[1].position);
  if (rows->joint->class == CLASS_ROD) {
    rows_hold(rows, way, length - rows_number(rows, PROP_ROD_LENGTH));
  } else if (rows->joint->class == CLASS_ROPE) {
    rows_stop(rows, way, -1, rows_number(rows, PROP_ROPE_LENGTH) - length, rows_number(rows, PROP_ROPE_BOUNCE));
  } else {
    rows_spring(rows, way, length - rows_number(rows, PROP_SPRING_LENGTH), rows_number(rows, PROP_SPRING_STIFFNESS),
                rows_number(rows, PROP_SPRING_DAMPING), rows_number(rows, PROP_SPRING_CAP));
    if (rows_flag(rows, PROP_SPRING_LIMITED))
      rows_limit(rows, way, length, rows_number(rows, PROP_SPRING_LOWER), rows_number(rows, PROP_SPRING_UPPER), 0);
  }
}

void rows_of_linkage(Rows *rows) {
  if (class_is_hinge(rows->joint->class)) {
    add_axle(rows, rows->joint->class == CLASS_HINGE ? &of_hinge : NULL, rows->frames);
    hold_together(rows);
  } else if (rows->joint->class == CLASS_BALL_SOCKET) {
    add_socket(rows);
  } else if (instance_is_a(rows->joint, CLASS_SLIDER)) {
    add_slider(rows);
  } else {
    add_line(rows);
  }
}

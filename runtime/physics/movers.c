// The rows of movers. Here the ends are swapped: the second is the one that is moved, and the first is its goal.
#include "physics/rows.h"

enum { GOAL, MOVED };
enum { RELATIVE_TO_ATTACHMENT0, RELATIVE_TO_ATTACHMENT1, RELATIVE_TO_WORLD };
enum { MODE_LINE, MODE_PLANE, MODE_VECTOR };
enum { ONE_ATTACHMENT, TWO_ATTACHMENTS };
enum { CAP_MAGNITUDE, CAP_PER_AXIS };

#define STEP ((float)STEP_SECONDS)
#define RIGID_RESPONSE 60.0F // how many times a second a rigid mover would close the gap that it has now

static int choice_of(const Instance *mover, PropertyId id) { return instance_property(mover, id).item.value; }

bool mover_follows(const Instance *mover) {
  if (mover->class == CLASS_ALIGN_POSITION) return choice_of(mover, PROP_PULL_MODE) == TWO_ATTACHMENTS;
  return mover->class == CLASS_ALIGN_ORIENTATION && choice_of(mover, PROP_AIM_MODE) == TWO_ATTACHMENTS;
}

// Whether it acts on the part of its Attachment1 too.
static bool mover_reacts(const Instance *mover) {
  if (mover->class == CLASS_ANGULAR_VELOCITY) return instance_is_on(mover, PROP_SPIN_REACTS);
  return mover_follows(mover) &&
         instance_is_on(mover, mover->class == CLASS_ALIGN_POSITION ? PROP_PULL_REACTS : PROP_AIM_REACTS);
}

static CFrame axes_of(const Rows *rows, PropertyId relative_to) {
  int choice = rows_choice(rows, relative_to);
  return choice == RELATIVE_TO_WORLD ? CFRAME_IDENTITY : rows->frames[choice == RELATIVE_TO_ATTACHMENT0 ? MOVED : GOAL];
}

static Vec3 each(float value) { return vec3_of(value, value, value); }
static Way way_at(const Rows *rows, Vec3 direction, Vec3 point) { return way_along(rows, direction, point, point); }
static Way way_at_centre(const Rows *rows, Vec3 direction) { return way_at(rows, direction, rows->ends[MOVED].centre); }

// The mass, or the moment of inertia, that the way has to move.
static float inertia_of(const Rows *rows, const Way *way) {
  const RowEnd *moved = &rows->ends[MOVED];
  if (!way->is_turn || !moved->body) return moved->mass;
  return glms_vec3_dot(engine_spin_impulse(moved->body, way->levers[MOVED]), way->levers[MOVED]);
}

// Each row has a cap of its own, so a cap on their whole force is shared out by what each is likely to need.
static Vec3 share_cap(const Rows *rows, const Way *ways, int count, Vec3 speeds, float cap) {
  Vec3 needs = {0};
  for (int i = 0; i < count; i++)
    needs.raw[i] = rows->rows->items[i].impulse + inertia_of(rows, &ways[i]) * (speeds.raw[i] - ways[i].speed);
  return vec3_length(needs) > cap * STEP && vec3_is_finite(needs)
             ? glms_vec3_scale(glms_vec3_abs(vec3_unit(needs)), cap)
             : each(cap);
}

static void drive_each(Rows *rows, const Way *ways, int count, Vec3 speeds, Vec3 caps) {
  for (int i = 0; i < count; i++) rows_drive(rows, ways[i], speeds.raw[i], caps.raw[i]);
}

// It counts as running even while something blocks it.
static void run_each(Rows *rows, const Way *ways, int count, Vec3 speeds, Vec3 caps) {
  drive_each(rows, ways, count, speeds, caps);
  for (int i = 0; i < count; i++) rows->is_working |= speeds.raw[i] != 0 && caps.raw[i] > 0;
}

static void add_linear_velocity(Rows *rows) {
  CFrame axes = axes_of(rows, PROP_DRIVE_RELATIVE_TO);
  int mode = rows_choice(rows, PROP_DRIVE_MODE), count = mode + 1;
  Vec3 directions[] = {vec3_axis(0), vec3_axis(1), vec3_axis(2)};
  Vec3 speeds = rows_vector(rows, PROP_DRIVE_VECTOR), caps = rows_vector(rows, PROP_DRIVE_CAPS);
  if (mode == MODE_LINE) {
    directions[0] = rows_vector(rows, PROP_DRIVE_LINE);
    speeds.x = rows_number(rows, PROP_DRIVE_LINE_SPEED);
  } else if (mode == MODE_PLANE) {
    directions[0] = rows_vector(rows, PROP_DRIVE_PLANE_X);
    directions[1] = rows_vector(rows, PROP_DRIVE_PLANE_Y);
    Vec2 planar = instance_property(rows->joint, PROP_DRIVE_PLANE_SPEEDS).vector2;
    Vec2 planar_caps = instance_property(rows->joint, PROP_DRIVE_PLANE_CAPS).vector2;
    speeds = vec3_of(planar.x, planar.y, 0);
    caps = vec3_of(fmaxf(planar_caps.x, 0), fmaxf(planar_caps.y, 0), 0);
  }
  Way ways[3];
  for (int i = 0; i < count; i++)
    ways[i] = way_at_centre(rows, cframe_vector_to_world(&axes, vec3_unit_or(directions[i], vec3_axis(i))));
  if (mode == MODE_LINE || rows_choice(rows, PROP_DRIVE_CAP_MODE) == CAP_MAGNITUDE)
    caps = share_cap(rows, ways, count, speeds, rows_number(rows, PROP_DRIVE_CAP));
  run_each(rows, ways, count, speeds, rows_flag(rows, PROP_DRIVE_CAPPED) ? caps : each(INFINITY));
}

static void add_angular_velocity(Rows *rows) {
  CFrame axes = axes_of(rows, PROP_SPIN_RELATIVE_TO);
  Vec3 speeds = rows_vector(rows, PROP_SPIN_VECTOR);
  Way ways[3];
  for (int i = 0; i < 3; i++) ways[i] = way_about(rows, axes.rotation.col[i]);
  run_each(rows, ways, 3, speeds, share_cap(rows, ways, 3, speeds, rows_number(rows, PROP_SPIN_CAP)));
}

// The speeds that close the gaps as a critically damped spring would. As they are asked for outright, weight does not
// make it sag.
static Vec3 closing_speeds(const Way *ways, int count, Vec3 gaps, float response, float fastest) {
  Vec3 speeds = {0};
  float slowing = (1 + response * STEP) * (1 + response * STEP);
  for (int i = 0; i < count; i++) speeds.raw[i] = (ways[i].speed + gaps.raw[i] * response * response * STEP) / slowing;
  return vec3_length(speeds) > fastest ? glms_vec3_scale(vec3_unit(speeds), fastest) : speeds;
}

static void add_align_position(Rows *rows) {
  Vec3 from = rows->frames[MOVED].position;
  Vec3 to = mover_follows(rows->joint) ? rows->frames[GOAL].position : rows_vector(rows, PROP_PULL_GOAL);
  Vec3 at = rows_flag(rows, PROP_PULL_CENTRED) ? rows->ends[MOVED].centre : from;
  Vec3 gaps = glms_vec3_clamp(glms_vec3_sub(to, from), -1e6F, 1e6F);
  Way ways[3];
  for (int i = 0; i < 3; i++) ways[i] = way_along(rows, vec3_axis(i), mover_follows(rows->joint) ? to : at, at);
  if (rows_flag(rows, PROP_PULL_RIGID)) {
    drive_each(rows, ways, 3, glms_vec3_scale(gaps, RIGID_RESPONSE), each(INFINITY));
    return;
  }
  Vec3 speeds =
      closing_speeds(ways, 3, gaps, rows_number(rows, PROP_PULL_RESPONSE), rows_number(rows, PROP_PULL_SPEED));
  bool is_per_axis = rows_choice(rows, PROP_PULL_CAP_MODE) == CAP_PER_AXIS;
  drive_each(rows, ways, 3, speeds,
             is_per_axis ? rows_vector(rows, PROP_PULL_CAPS)
                         : share_cap(rows, ways, 3, speeds, rows_number(rows, PROP_PULL_CAP)));
}

// The turn about X comes last, so that PrimaryAxisOnly can leave it out.
static void add_align_orientation(Rows *rows) {
  const CFrame *from = &rows->frames[MOVED];
  CFrame to = mover_follows(rows->joint) ? rows->frames[GOAL] : instance_property(rows->joint, PROP_AIM_GOAL).frame;
  int count = rows_flag(rows, PROP_AIM_ONE_AXIS) ? 2 : 3;
  Vec3 turn = count == 2 ? turn_between(from->rotation.col[0], to.rotation.col[0]) : turn_between_frames(from, &to);
  Vec3 gaps = {0};
  Way ways[3];
  for (int i = 0; i < count; i++) {
    ways[i] = way_about(rows, from->rotation.col[2 - i]);
    gaps.raw[i] = glms_vec3_dot(turn, from->rotation.col[2 - i]);
  }
  if (rows_flag(rows, PROP_AIM_RIGID)) {
    drive_each(rows, ways, count, glms_vec3_scale(gaps, RIGID_RESPONSE), each(INFINITY));
    return;
  }
  Vec3 speeds =
      closing_speeds(ways, count, gaps, rows_number(rows, PROP_AIM_RESPONSE), rows_number(rows, PROP_AIM_SPEED));
  drive_each(rows, ways, count, speeds, share_cap(rows, ways, count, speeds, rows_number(rows, PROP_AIM_CAP)));
}

static void add_force(Rows *rows, const CFrame *axes, PropertyId property, Vec3 at) {
  Vec3 force = cframe_vector_to_world(axes, rows_vector(rows, property));
  rows_force(rows, way_at(rows, vec3_unit_or(force, vec3_axis(0)), at), (float)vec3_length(force));
}

static void add_vector_force(Rows *rows) {
  CFrame axes = axes_of(rows, PROP_PUSH_RELATIVE_TO);
  add_force(rows, &axes, PROP_PUSH_FORCE,
            rows_flag(rows, PROP_PUSH_CENTRED) ? rows->ends[MOVED].centre : rows->frames[MOVED].position);
}

static void add_torque(Rows *rows) {
  CFrame axes = axes_of(rows, PROP_WRENCH_RELATIVE_TO);
  Vec3 torque = cframe_vector_to_world(&axes, rows_vector(rows, PROP_WRENCH_TORQUE));
  rows_force(rows, way_about(rows, vec3_unit_or(torque, vec3_axis(0))), (float)vec3_length(torque));
}

static void add_body_velocity(Rows *rows, bool is_turn, PropertyId speeds, PropertyId caps, PropertyId power) {
  Way ways[3];
  for (int i = 0; i < 3; i++) ways[i] = is_turn ? way_about(rows, vec3_axis(i)) : way_at_centre(rows, vec3_axis(i));
  run_each(rows, ways, 3, rows_vector(rows, speeds), rows_number(rows, power) > 0 ? rows_vector(rows, caps) : each(0));
}

// P and D give an acceleration, whatever the mass.
static void add_body_spring(Rows *rows, Way way, float gap, PropertyId p, PropertyId d, float cap) {
  float inertia = inertia_of(rows, &way);
  rows_spring(rows, way, -gap, inertia * rows_number(rows, p), inertia * rows_number(rows, d), cap);
}

static void add_body_position(Rows *rows) {
  Vec3 gaps = glms_vec3_sub(rows_vector(rows, PROP_BODY_POSITION), rows->frames[MOVED].position);
  Vec3 caps = rows_vector(rows, PROP_BODY_POSITION_FORCE);
  for (int i = 0; i < 3; i++)
    add_body_spring(rows, way_at_centre(rows, vec3_axis(i)), glm_clamp(gaps.raw[i], -1e6F, 1e6F), PROP_BODY_POSITION_P,
                    PROP_BODY_POSITION_D, caps.raw[i]);
}

// Tilt is measured apart from heading, so that one with no torque about Y stays upright whichever way it faces.
static void add_body_gyro(Rows *rows) {
  const Vec3 *axes = rows->frames[MOVED].rotation.col;
  CFrame goal = instance_property(rows->joint, PROP_BODY_GYRO_CFRAME).frame;
  const Vec3 *wanted = goal.rotation.col;
  Vec3 tilt = turn_between(axes[1], wanted[1]), caps = rows_vector(rows, PROP_BODY_GYRO_TORQUE);
  float heading = atan2f(glms_vec3_dot(wanted[2], axes[0]) - glms_vec3_dot(wanted[0], axes[2]),
                         glms_vec3_dot(wanted[2], axes[2]) + glms_vec3_dot(wanted[0], axes[0]));
  for (int i = 0; i < 3; i++)
    add_body_spring(rows, way_about(rows, axes[i]), i == 1 ? heading : glms_vec3_dot(tilt, axes[i]), PROP_BODY_GYRO_P,
                    PROP_BODY_GYRO_D, caps.raw[i]);
}

void rows_of_mover(Rows *rows) {
  const CFrame *part = &rows->frames[MOVED];
  RowEnd *goal = &rows->ends[GOAL];
  if (!mover_reacts(rows->joint)) goal->body = NULL;
  if (!goal->body && !mover_follows(rows->joint)) *goal = (RowEnd){0};
  switch (rows->joint->class) {
  case CLASS_LINEAR_VELOCITY: add_linear_velocity(rows); break;
  case CLASS_ANGULAR_VELOCITY: add_angular_velocity(rows); break;
  case CLASS_ALIGN_POSITION: add_align_position(rows); break;
  case CLASS_ALIGN_ORIENTATION: add_align_orientation(rows); break;
  case CLASS_VECTOR_FORCE: add_vector_force(rows); break;
  case CLASS_TORQUE: add_torque(rows); break;
  case CLASS_BODY_FORCE: add_force(rows, &CFRAME_IDENTITY, PROP_BODY_FORCE, rows->ends[MOVED].centre); break;
  case CLASS_BODY_THRUST:
    add_force(rows, part, PROP_THRUST_FORCE, cframe_point_to_world(part, rows_vector(rows, PROP_THRUST_LOCATION)));
    break;
  case CLASS_BODY_VELOCITY:
    add_body_velocity(rows, false, PROP_BODY_VELOCITY, PROP_BODY_VELOCITY_FORCE, PROP_BODY_VELOCITY_P);
    break;
  case CLASS_BODY_SPIN: add_body_velocity(rows, true, PROP_BODY_SPIN, PROP_BODY_SPIN_TORQUE, PROP_BODY_SPIN_P); break;
  case CLASS_BODY_POSITION: add_body_position(rows); break;
  default: add_body_gyro(rows);
  }
}

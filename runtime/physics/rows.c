#include "physics/rows.h"
#include "world/simulation.h"

#define STEP ((float)STEP_SECONDS)
#define MENDED_SHARE 0.2F    // of a joint's error, in one step
#define FASTEST_SLIDE 200.0F // at which an error is mended, in studs a second
#define FASTEST_TURN 30.0F   // likewise, in radians a second
#define SLOWEST_BOUNCE 1.0F
#define LONGEST_LEVER 20.0F // turns the most force into the most torque
#define CREEP 0.005F        // anything slower has stopped

static Vec3 velocity_at(const RowEnd *end, Vec3 point) {
  return glms_vec3_add(end->velocity, glms_vec3_cross(end->spin, glms_vec3_sub(point, end->centre)));
}

Way way_along(const Rows *rows, Vec3 direction, Vec3 first, Vec3 second) {
  const RowEnd *ends = rows->ends;
  Vec3 parting = glms_vec3_sub(velocity_at(&ends[1], second), velocity_at(&ends[0], first));
  return (Way){direction,
               {glms_vec3_cross(glms_vec3_sub(first, ends[0].centre), direction),
                glms_vec3_cross(glms_vec3_sub(second, ends[1].centre), direction)},
               {glms_vec3_distance(first, ends[0].centre), glms_vec3_distance(second, ends[1].centre)},
               .speed = glms_vec3_dot(parting, direction)};
}

Way way_about(const Rows *rows, Vec3 axis) {
  Vec3 turning = glms_vec3_sub(rows->ends[1].spin, rows->ends[0].spin);
  return (Way){.levers = {axis, axis}, .is_turn = true, .speed = glms_vec3_dot(turning, axis)};
}

static float clamp_size(float value, float most) { return fmaxf(-most, fminf(value, most)); }

// An end without a body may still be moving, and then the other must make up for its speed.
static void add(Rows *rows, const Way *way, float speed, float softness, float least, float most) {
  EngineRow *row = &rows->rows->items[rows->rows->count++];
  speed = clamp_size(speed, way->is_turn ? FASTEST_SPIN : FASTEST_BODY);
  for (int i = 0; i < 2; i++) {
    const RowEnd *end = &rows->ends[i];
    float sign = i ? 1 : -1;
    row->linear[i] = glms_vec3_scale(way->direction, end->body ? sign : 0);
    row->angular[i] = glms_vec3_scale(way->levers[i], end->body ? sign : 0);
    row->arms[i] = end->body ? way->arms[i] : 0;
    if (!end->body)
      speed -= sign * (glms_vec3_dot(end->velocity, way->direction) + glms_vec3_dot(end->spin, way->levers[i]));
  }
  row->speed = speed;
  row->softness = softness;
  row->least = least;
  row->most = most;
}

static float mending_speed(const Way *way, float error) {
  return clamp_size(-error * (MENDED_SHARE / STEP), way->is_turn ? FASTEST_TURN : FASTEST_SLIDE);
}

void rows_hold(Rows *rows, Way way, float error) { add(rows, &way, mending_speed(&way, error), 0, -FLT_MAX, FLT_MAX); }

// While there is a gap, the row lets the ends close it within this step, but no more.
void rows_stop(Rows *rows, Way way, float sign, float gap, float bounce) {
  float speed = gap > 0 ? -gap / STEP : mending_speed(&way, gap), closing = -sign * way.speed;
  if (bounce > 0 && closing > SLOWEST_BOUNCE && closing * STEP > gap) speed = fmaxf(speed, bounce * closing);
  add(rows, &way, sign * speed, 0, sign > 0 ? 0 : -FLT_MAX, sign > 0 ? FLT_MAX : 0);
}

void rows_limit(Rows *rows, Way way, float value, float least, float most, float bounce) {
  rows_stop(rows, way, 1, value - fminf(least, most), bounce);
  rows_stop(rows, way, -1, fmaxf(least, most) - value, bounce);
}

static float impulse_of(const Rows *rows, const Way *way, float force) {
  float most = fmaxf(rows->ends[0].mass, rows->ends[1].mass) * MOST_ACCELERATION * (way->is_turn ? LONGEST_LEVER : 1);
  return clamp_size(force, most) * STEP;
}

void rows_drive(Rows *rows, Way way, float speed, float cap) {
  float most = impulse_of(rows, &way, cap);
  add(rows, &way, speed, 0, -most, most);
  rows->is_working |= most > 0 && fabsf(speed) > CREEP && way.speed * copysignf(1, speed) > CREEP;
}

// It takes the force at the end of the step rather than at its start, which is stable however stiff the spring.
void rows_spring(Rows *rows, Way way, float stretch, float stiffness, float damping, float cap) {
  double resistance = fmin(damping, 1e18) + STEP_SECONDS * fmin(stiffness, 1e18);
  resistance = fmax(resistance, 1e-9);
  float most = impulse_of(rows, &way, cap), speed = (float)(-stretch * fmin(stiffness, 1e18) / resistance);
  // A weak spring aims for a speed that it never reaches, which must not be clamped.
  add(rows, &way, 0, (float)(1 / (STEP_SECONDS * resistance)), -most, most);
  rows->rows->items[rows->rows->count - 1].speed += speed;
}

void rows_force(Rows *rows, Way way, float force) {
  float impulse = impulse_of(rows, &way, force);
  add(rows, &way, 0, 0, impulse, impulse);
}

Vec3 turn_between(Vec3 from, Vec3 to) {
  Vec3 across = vec3_unit(glms_vec3_cross(from, vec3_axis(fabsf(from.x) > 0.5F)));
  return glms_vec3_scale(vec3_unit_or(glms_vec3_cross(from, to), across), (float)vec3_angle(from, to));
}

Vec3 turn_between_frames(const CFrame *from, const CFrame *to) {
  CFrame difference = cframe_to_object(from, to);
  Vec3 axis;
  float angle = cframe_to_axis_angle(&difference, &axis);
  return glms_vec3_scale(cframe_vector_to_world(from, axis), angle);
}

#include "physics/physics.h"
#include "base/system.h"
#include "host/host.h"
#include "physics/changes.h"
#include "physics/constraints.h"
#include "physics/contacts.h"
#include "physics/fallen.h"
#include "physics/quota.h"
#include "physics/touches.h"
#include "physics/vehicles.h"
#include "physics/waking.h"
#include "process/scheduler.h"
#include "world/joints.h"
#include "world/motion.h"

// A server stops stepping after this long in one tick, and then rests for a share of the time that it has taken.
// So under too much load bodies move slowly, while all else keeps its pace.
#define LONGEST_WORK 0.012
#define REST_SHARE 0.5
#define IDLE_SPEED 2.F   // studs a second, at which what has long gone nowhere may sleep
#define LEFT_STUDS 0.25F // a part that has moved this far no longer holds up what rested on it

enum { STEPS_PER_TICK = 4, MOST_STEPS = 8, LINGER_TICKS = 180 };

static bool has_engine, is_ticking;
static double stepped_until = -INFINITY, rests_until = -INFINITY;

static void observe(const Change *change) {
  if (is_ticking) return;
  changes_observe(change);
  constraints_observe(change);
  vehicles_observe(change);
}

static Twist velocity(const Instance *part) {
  const Piece *piece = piece_find(part);
  if (!piece) return (Twist){0};
  return piece->assembly ? assembly_velocity_at(piece->assembly, instance_solid(part)->frame.position)
                         : piece->velocity;
}

static void disturb(Instance *part) {
  if (simulation_takes(part) || assembly_of(part)) waking_disturb(part);
}

static void set_velocity(Instance *part, const Vec3 *linear, const Vec3 *angular) {
  if (!simulation_takes(part)) return;
  Piece *piece = piece_for(part);
  EngineBody *body = piece->assembly ? piece->assembly->body : NULL;
  if (body) {
    engine_set_velocity(body, linear ? *linear : engine_velocity(body), angular ? *angular : engine_spin(body));
    return;
  }
  if (linear) piece->velocity.linear = *linear;
  if (angular) piece->velocity.angular = *angular;
  piece->has_set_linear |= linear != NULL;
  piece->has_set_angular |= angular != NULL;
  waking_disturb(part);
}

static void push(Instance *part, Vec3 impulse, const Vec3 *at, Vec3 angular) {
  if (!simulation_takes(part)) return;
  Piece *piece = piece_for(part);
  EngineBody *body = piece->assembly ? piece->assembly->body : NULL;
  Vec3 centre = body ? engine_centre(body) : instance_solid(part)->frame.position;
  if (at) angular = glms_vec3_add(angular, glms_vec3_cross(glms_vec3_sub(*at, centre), impulse));
  if (body) {
    engine_push(body, impulse, angular);
    return;
  }
  Vec3 *sum = at ? &piece->impulse : &piece->central_impulse;
  *sum = glms_vec3_add(*sum, impulse);
  piece->turning_impulse = glms_vec3_add(piece->turning_impulse, angular);
  waking_disturb(part);
}

static void hold(Instance *part, bool is_held) {
  Piece *piece = is_held && part->zone == ZONE_WORKSPACE ? piece_for(part) : piece_find(part);
  if (!piece || (!is_held && !piece->holds)) return;
  piece->holds += is_held ? 1 : -1;
  disturb(part);
}

static bool has_moved_away(const Assembly *assembly, const CFrame *pose) {
  float reach = glms_vec3_norm(assembly->woke_in.half),
        moved = glms_vec3_distance(pose->position, assembly->woke_at.position);
  for (int axis = 0; axis < 2; axis++)
    moved += reach * glms_vec3_distance(pose->rotation.col[axis], assembly->woke_at.rotation.col[axis]);
  return moved > LEFT_STUDS;
}

// Nothing slows a rope that trembles or a wheel that idles in the air, and each keeps awake all that is joined to it.
static void note_lingering(Assembly *assembly) {
  Vec3 centre = engine_centre(assembly->body);
  if (glms_vec3_distance2(centre, assembly->lingers_at) > LEFT_STUDS * LEFT_STUDS) {
    if (assembly->lingered >= LINGER_TICKS) engine_allow_in_rest(assembly->body, 0, 0);
    assembly->lingers_at = centre;
    assembly->lingered = 0;
  } else if (assembly->lingered < LINGER_TICKS && ++assembly->lingered == LINGER_TICKS) {
    float reach = fmaxf(glms_vec3_max(assembly->woke_in.half), IDLE_SPEED);
    engine_allow_in_rest(assembly->body, IDLE_SPEED, IDLE_SPEED / reach);
  }
}

// One that is crowded may have passed through things. It stays where it was, and the next tick freezes it.
static void move_parts(Assembly *assembly) {
  if (engine_is_crowded(assembly->body)) return;
  CFrame pose = engine_pose(assembly->body);
  if (!cframe_is_finite(&pose)) {
    waking_put_to_sleep(assembly);
    return;
  }
  note_lingering(assembly);
  motion_simulate(assembly->pieces.items[0]->part, &pose);
  for (size_t i = 1; i < assembly->pieces.count; i++) {
    CFrame own = cframe_multiply(&pose, &assembly->pieces.items[i]->offset);
    motion_simulate(assembly->pieces.items[i]->part, &own);
  }
  if (assembly->has_left || !has_moved_away(assembly, &pose)) return;
  assembly->has_left = true;
  waking_stir_origin(assembly);
}

// Ends the assemblies that rest or have fallen off the world, and lists the parts of the second kind.
static void end_assemblies(InstanceArray *fallen) {
  list_each (Assembly, assembly, &assemblies, link) {
    bool has_fallen = fallen_is_outside(engine_centre(assembly->body));
    if (has_fallen)
      array_each (piece, &assembly->pieces) array_push(fallen, (*piece)->part);
    if (has_fallen || engine_is_resting(assembly->body)) waking_put_to_sleep(assembly);
  }
}

static void step(int count, double began) {
  engine_set_gravity((float)instance_property(world_service(CLASS_WORKSPACE), PROP_GRAVITY).number);
  for (int i = 0; i < count && (i == 0 || !host_options->serving || system_seconds() - began < LONGEST_WORK); i++) {
    vehicles_step();
    constraints_step();
    engine_step();
    quotas_end_step();
    physics_step++;
  }
}

// The engine is there only while something is awake, so that a sleeping world costs nothing.
static void close_engine(void) {
  pieces_expire(true);
  if (has_engine) engine_close();
  has_engine = false;
}

static void simulate(int steps, double began, InstanceArray *fallen) {
  if (!has_engine) engine_open(&contact_hooks, FASTEST_BODY, FASTEST_SPIN);
  has_engine = true;
  changes_catch_up();
  waking_tick(steps * STEP_SECONDS);
  vehicles_tick();
  step(steps, began);
  list_each (Assembly, assembly, &assemblies, link) move_parts(assembly);
  touches_tick();
  end_assemblies(fallen);
  pieces_expire(false);
  if (list_is_empty(&assemblies)) close_engine();
}

// Time for which nothing was awake, or that could not be kept up with, is not made up for.
static int take_steps(double now) {
  double due = round((now - stepped_until) / STEP_SECONDS);
  bool keeps_up = has_engine && due <= MOST_STEPS;
  stepped_until = keeps_up ? stepped_until + due * STEP_SECONDS : now;
  return keeps_up ? (int)due : STEPS_PER_TICK;
}

static bool is_busy(void) { return has_engine || waking_has_work() || changes_have_work(); }

static void tick(double now) {
  fallen_tick(now);
  int steps = is_busy() && now >= rests_until ? take_steps(now) : 0;
  if (steps <= 0) return;
  double began = system_seconds();
  InstanceArray fallen = {0};
  is_ticking = true;
  simulate(steps, began, &fallen);
  is_ticking = false;
  if (fallen.count) fallen_take(fallen.items, fallen.count);
  array_free(&fallen);
  double taken = system_seconds() - began;
  if (host_options->serving && taken > TICK_SECONDS) rests_until = now + taken * (1 + REST_SHARE);
}

static void open_physics(void) {
  world_observe_for(observe, ROUTINE_POSE | ROUTINE_PROPERTY | ROUTINE_PARENT | ROUTINE_PRESENCE);
  changes_open();
}

static void close_physics(void) {
  world_unobserve(observe);
  list_each (Assembly, assembly, &assemblies, link) waking_put_to_sleep(assembly);
  vehicles_close();
  constraints_close();
  close_engine();
  pieces_close();
  waking_close();
  quotas_close();
  touches_close();
  stepped_until = rests_until = -INFINITY;
}

const Simulation physics = {velocity, set_velocity, push, hold, disturb, open_physics, close_physics, tick, is_busy};

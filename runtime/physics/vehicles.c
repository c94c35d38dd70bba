// Forces go by the car's mass, so that any car drives alike. Wheels on fixed axles cannot turn a car without skidding,
// which friction mostly prevents. So while they are on the ground, the seat also pushes the car itself: round its
// turns, against a sideways slide, and up a slope.
#include "physics/vehicles.h"
#include "base/map.h"
#include "physics/constraints.h"
#include "physics/wheels.h"
#include "play/character.h"
#include "play/seats.h"
#include "process/scheduler.h"

#define FASTEST_CAR 300.0F
#define MOST_TORQUE 100.0F
#define MOST_TURN_SPEED 5.0F
// Studs a second squared, for each unit of Torque. The motors and the push each give DRIVE.
#define DRIVE 2.5F
#define BRAKE 10.0F
#define CLIMB 10.0F
#define TURN_RATE 1.5F       // radians a second, for each unit of TurnSpeed
#define TURN_EASING 8.0F     // the steering goes from straight to full in the inverse of this many seconds
#define TURN_STRENGTH 350.0F // radians a second squared, for each unit of the wheels' friction
#define LEAST_FRICTION 0.3F
#define TURN_LEARNING 0.1F   // the share of the missing turn that each step adds to its effort
#define GRIP 120.0F          // studs a second squared, sideways
#define CORNERING_SHARE 0.7F // of that, which a turn may use

typedef struct {
  Id seat;
  Axles axles;
  bool has_explained;
  float steer;  // as eased
  float effort; // the spin that each step adds to overcome the wheels' friction
  // What the steps of this tick are to do. `traction` is the share of the wheels on the ground, or 0 for no push.
  float traction, mass, speed, turn, torque, friction;
} Vehicle;

static Array(Vehicle *) vehicles; // in the order in which they woke
static Map by_seat;

static float setting(const Instance *seat, PropertyId property, float least, float most) {
  return (float)fmax(least, fmin(instance_property(seat, property).number, most));
}

static bool is_worked(const Instance *seat) {
  bool is_asked = setting(seat, PROP_THROTTLE_FLOAT, -1, 1) != 0 || setting(seat, PROP_STEER_FLOAT, -1, 1) != 0;
  return is_asked && !instance_is_on(seat, PROP_VEHICLE_DISABLED);
}

void vehicles_note_awake(const Instance *part) {
  if (part->class != CLASS_VEHICLE_SEAT || map_get(&by_seat, part->id)) return;
  Vehicle *vehicle = must_alloc(sizeof *vehicle);
  vehicle->seat = part->id;
  map_put(&by_seat, part->id, vehicle);
  array_push(&vehicles, vehicle);
}

void vehicles_observe(const Change *change) {
  Instance *seat = change->instance;
  if (seat->class == CLASS_VEHICLE_SEAT && change->kind == CHANGE_SET && !assembly_of(seat) && is_worked(seat))
    simulation->disturb(seat);
}

static bool has_hinge(const Axles *axles, Id hinge) {
  array_each (wheel, &axles->wheels)
    if (wheel->hinge == hinge) return true;
  return false;
}

// Frees only the hinges that it loses, as any change to a hinge's drive keeps the car awake.
static void set_axles(Vehicle *vehicle, Axles axles) {
  array_each (wheel, &vehicle->axles.wheels) {
    const Instance *hinge = has_hinge(&axles, wheel->hinge) ? NULL : world_find(wheel->hinge);
    if (hinge) joint_drive_hinge(hinge, 0, 0);
  }
  array_free(&vehicle->axles.wheels);
  vehicle->axles = axles;
}

static const Instance *awake_seat(const Vehicle *vehicle) {
  const Instance *seat = world_find(vehicle->seat);
  return seat && assembly_of(seat) ? seat : NULL;
}

// A car that sleeps keeps its brakes on. One that was stopped while it drove must not leave its wheels running.
static bool keep_if_in_use(Vehicle *vehicle) {
  const Instance *seat = world_find(vehicle->seat);
  bool is_parked = vehicle->axles.wheels.count && vehicle->speed == 0 && vehicle->turn == 0;
  vehicle->traction = 0;
  if (seat && (assembly_of(seat) || (is_parked && simulation_takes(seat)))) return true;
  set_axles(vehicle, (Axles){0});
  free(map_remove(&by_seat, vehicle->seat));
  return false;
}

static void explain_misfit(Vehicle *vehicle, const Instance *seat) {
  const Instance *humanoid = seats_occupant(seat);
  Player *driver = humanoid ? character_player(humanoid) : NULL;
  if (!driver || seat->owner <= 0 || vehicle->has_explained) return;
  vehicle->has_explained = true;
  player_say(driver, "This seat has no wheels to turn. Their axles must point to its left and right.");
}

static float toward(float from, float to, float most) { return from + glm_clamp(to - from, -most, most); }

// A car that backs up turns the other way, and a fast one turns no harder than it grips.
static void aim(Vehicle *vehicle, const Instance *seat) {
  bool obeys = is_worked(seat);
  float speed = glms_vec3_norm(engine_velocity(assembly_of(seat)->body));
  float most =
      fminf(setting(seat, PROP_TURN_SPEED, 0, MOST_TURN_SPEED) * TURN_RATE, CORNERING_SHARE * GRIP / fmaxf(speed, 1));
  vehicle->steer =
      obeys ? toward(vehicle->steer, setting(seat, PROP_STEER_FLOAT, -1, 1), TURN_EASING * (float)TICK_SECONDS) : 0;
  vehicle->speed =
      obeys ? setting(seat, PROP_THROTTLE_FLOAT, -1, 1) * setting(seat, PROP_MAX_SPEED, 0, FASTEST_CAR) : 0;
  vehicle->turn = (vehicle->speed < 0 ? most : -most) * vehicle->steer;
}

static void run_motors(Vehicle *vehicle, const Instance *seat) {
  const EngineBody *body = assembly_of(seat)->body;
  float count = (float)vehicle->axles.wheels.count;
  vehicle->mass = engine_mass(body);
  array_each (wheel, &vehicle->axles.wheels) vehicle->mass += engine_mass(wheel->assembly->body);
  float force = vehicle->mass * vehicle->torque * (vehicle->speed == 0 ? BRAKE : DRIVE) / count;
  vehicle->friction = LEAST_FRICTION;
  array_each (wheel, &vehicle->axles.wheels) {
    vehicle->friction = fmaxf(vehicle->friction, wheel->assembly->pieces.items[0]->matter.friction);
    float across =
        glms_vec3_dot(glms_vec3_sub(wheel->centre, engine_centre(body)), instance_solid(seat)->frame.rotation.col[0]);
    float speed = vehicle->speed + vehicle->turn * across;
    joint_drive_hinge(world_find(wheel->hinge), wheel->sense * speed / wheel->radius, force * wheel->radius);
    if (is_worked(seat) && wheel_is_grounded(wheel, seat)) vehicle->traction += 1 / count;
  }
}

// A script that powers some wheels of its car expects the rest to roll freely.
static void drive(Vehicle *vehicle, const Instance *seat) {
  Axles axles = {0};
  vehicle->torque = setting(seat, PROP_TORQUE, 0, MOST_TORQUE);
  wheels_find(seat, &axles);
  if (axles.has_motor && seat->owner <= 0) axles.wheels.count = 0;
  set_axles(vehicle, axles);
  if (!axles.wheels.count) {
    if (axles.has_misfit && !axles.has_motor && is_worked(seat)) explain_misfit(vehicle, seat);
    return;
  }
  aim(vehicle, seat);
  run_motors(vehicle, seat);
  if (is_worked(seat)) engine_keep_awake(assembly_of(seat)->body);
}

static void take_turn(Vehicle *vehicle, const Instance *seat, Map *taken) {
  Id assembly = assembly_of(seat)->pieces.items[0]->part->id;
  if (map_get(taken, assembly) || setting(seat, PROP_TORQUE, 0, MOST_TORQUE) == 0) {
    set_axles(vehicle, (Axles){0});
    return;
  }
  map_put(taken, assembly, vehicle);
  drive(vehicle, seat);
}

// Of several seats on one assembly that have any Torque, the first that is worked has its way, or else the first.
void vehicles_tick(void) {
  if (!vehicles.count) return;
  array_keep(vehicle, &vehicles, keep_if_in_use(*vehicle));
  Map taken = {0};
  for (int takes_idle = 0; takes_idle < 2; takes_idle++)
    array_each (vehicle, &vehicles) {
      const Instance *seat = awake_seat(*vehicle);
      if (seat && is_worked(seat) != takes_idle) take_turn(*vehicle, seat, &taken);
    }
  map_free(&taken);
}

// The change of speed along the seat's front in one step: its own drive, and what makes up for a slope.
static float thrust(const Vehicle *vehicle, Vec3 front, float speed) {
  float most = vehicle->torque * (vehicle->speed == 0 ? BRAKE : DRIVE) * (float)STEP_SECONDS;
  float gravity = (float)instance_property(world_service(CLASS_WORKSPACE), PROP_GRAVITY).number;
  float climb = toward(0, gravity * front.y, vehicle->torque * CLIMB) * (float)STEP_SECONDS;
  return climb + toward(0, vehicle->speed - speed, most);
}

// The change of spin about the seat's top in one step.
static float swing(Vehicle *vehicle, float spin) {
  float most = TURN_STRENGTH * vehicle->friction * (float)STEP_SECONDS, missing = vehicle->turn - spin;
  vehicle->effort = vehicle->turn == 0 ? 0 : toward(0, vehicle->effort + TURN_LEARNING * missing, most);
  return toward(0, missing + vehicle->effort, most);
}

static void push(Vehicle *vehicle, const Instance *seat) {
  EngineBody *body = assembly_of(seat)->body;
  CFrame pose = assembly_part_pose(seat);
  Vec3 right = pose.rotation.col[0], up = pose.rotation.col[1], front = vec3_opposite(pose.rotation.col[2]);
  Vec3 velocity = engine_velocity(body);
  // With no TurnSpeed, the wheels alone steer it, as a script or a track turns them.
  bool steers = setting(seat, PROP_TURN_SPEED, 0, MOST_TURN_SPEED) > 0;
  float slide = steers ? toward(0, -glms_vec3_dot(velocity, right), GRIP * (float)STEP_SECONDS) : 0;
  float turn = steers ? swing(vehicle, glms_vec3_dot(engine_spin(body), up)) : 0;
  Vec3 change =
      glms_vec3_muladds(front, thrust(vehicle, front, glms_vec3_dot(velocity, front)), glms_vec3_scale(right, slide));
  float share = fminf(1, 2 * vehicle->traction);
  engine_push(body, glms_vec3_scale(change, vehicle->mass * share),
              engine_spin_impulse(body, glms_vec3_scale(up, turn * share)));
}

void vehicles_step(void) {
  array_each (vehicle, &vehicles)
    if ((*vehicle)->traction > 0 && awake_seat(*vehicle)) push(*vehicle, awake_seat(*vehicle));
}

void vehicles_close(void) {
  array_each (vehicle, &vehicles) {
    array_free(&(*vehicle)->axles.wheels);
    free(*vehicle);
  }
  array_free(&vehicles);
  map_free(&by_seat);
}

#include "play/gait.h"
#include "play/humanoid.h"
#include "process/scheduler.h"
#include "process/signal.h"

#define STILL_SECONDS 0.2  // without a step: some more than the time between two of a page's reports
#define USUAL_SECONDS 0.05 // between two of a page's reports
#define ASKED_SECONDS 0.3  // less than a jump takes
#define SHORTEST_STEP 0.01F
#define GROUND_GAP 0.3F

static bool is_still(const Gait *gait) { return scheduler_now() >= gait->stepped_at + STILL_SECONDS; }

Vec3 gait_direction(const Body *body) {
  Vec3 level = vec3_of(body->gait.step.x, 0, body->gait.step.z);
  return is_still(&body->gait) || glms_vec3_norm(level) < SHORTEST_STEP ? vec3_of(0, 0, 0) : glms_vec3_normalize(level);
}

Vec3 gait_velocity(const Body *body) {
  const Gait *gait = &body->gait;
  return is_still(gait) || gait->step_seconds == 0 ? vec3_of(0, 0, 0) : glms_vec3_divs(gait->step, gait->step_seconds);
}

static void fire(const Instance *humanoid, EventId event, Value argument) {
  signal_fire(signal_of(humanoid, event), &argument, 1);
}

static void enter(Gait *gait, const Instance *humanoid, int state) {
  int before = gait->state;
  if (state == before) return;
  gait->state = state;
  if (before == STATE_JUMPING || state == STATE_JUMPING)
    fire(humanoid, EVENT_JUMPING, value_boolean(state == STATE_JUMPING));
  if (before == STATE_FREEFALL || state == STATE_FREEFALL)
    fire(humanoid, EVENT_FREE_FALLING, value_boolean(state == STATE_FREEFALL));
  humanoid_fire_state(humanoid, before, state);
}

static void announce_speed(Body *body, const Instance *humanoid) {
  bool runs = body->gait.state == STATE_RUNNING && glms_vec3_norm2(gait_direction(body)) > 0;
  float speed = runs ? humanoid_walk_speed(humanoid, 0) : 0;
  if (speed != body->gait.speed && body->gait.state == STATE_RUNNING)
    fire(humanoid, EVENT_RUNNING, value_number(speed));
  body->gait.speed = speed;
}

// A body that hangs still, as on a truss, does not count as falling.
static bool is_in_the_air(const Body *body, const Instance *root) {
  float rise = is_still(&body->gait) ? 0 : body->gait.step.y;
  if (fabsf(rise) < SHORTEST_STEP && (body->gait.state != STATE_FREEFALL || is_still(&body->gait))) return false;
  Vec3 soles = instance_solid(root)->frame.position;
  soles.y -= body->leg;
  return !ride_find_ground(soles, GROUND_GAP, GROUND_GAP, NULL);
}

int gait_state(Body *body, bool is_flying) {
  const Instance *humanoid = world_find(body->humanoid), *root = world_find(body->root);
  Gait *gait = &body->gait;
  if (!humanoid || !root || instance_is_on(humanoid, PROP_DEAD)) return STATE_DEAD;
  if (!gait->state) gait->state = STATE_RUNNING;
  if (instance_is_on(humanoid, PROP_SIT)) {
    enter(gait, humanoid, STATE_SEATED);
  } else if (is_flying) {
    enter(gait, humanoid, STATE_FLYING);
  } else if (is_in_the_air(body, root)) {
    if (gait->state == STATE_RUNNING && gait->step.y > 0) enter(gait, humanoid, STATE_JUMPING);
    enter(gait, humanoid, STATE_FREEFALL);
  } else {
    if (gait->state == STATE_FREEFALL) enter(gait, humanoid, STATE_LANDED);
    enter(gait, humanoid, STATE_RUNNING);
  }
  announce_speed(body, humanoid);
  return gait->state;
}

void gait_note_step(Body *body, Vec3 step, bool is_flying) {
  const Instance *humanoid = world_find(body->humanoid);
  double seconds = is_still(&body->gait) ? USUAL_SECONDS : scheduler_now() - body->gait.stepped_at;
  body->gait.step_seconds = (float)fmax(seconds, TICK_SECONDS);
  body->gait.step = step;
  body->gait.stepped_at = scheduler_now();
  if (humanoid && humanoid->watched) gait_state(body, is_flying);
}

void gait_note_request(Body *body) {
  body->gait.is_asked = true;
  body->gait.asked_at = scheduler_now();
}

static double stops_at(const Gait *gait) {
  return gait->speed > 0 || gait->state == STATE_FREEFALL ? gait->stepped_at + STILL_SECONDS : INFINITY;
}

static double request_ends_at(const Gait *gait) { return gait->is_asked ? gait->asked_at + ASKED_SECONDS : INFINITY; }

void gait_tick(Body *body) {
  Gait *gait = &body->gait;
  if (scheduler_now() >= stops_at(gait) && gait_state(body, false) == STATE_DEAD) *gait = (Gait){0};
  if (scheduler_now() < request_ends_at(gait)) return;
  Instance *humanoid = world_find(body->humanoid), *root = world_find(body->root);
  gait->is_asked = false;
  if (humanoid) world_set_property(humanoid, PROP_JUMP, value_boolean(false));
  if (root) world_set_property(root, PROP_VELOCITY, value_vector(vec3_of(0, 0, 0)));
}

double gait_next_work(const Body *body) { return fmin(stops_at(&body->gait), request_ends_at(&body->gait)); }

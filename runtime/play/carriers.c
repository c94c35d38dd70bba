#include "play/carriers.h"
#include "base/map.h"
#include "play/body.h"
#include "play/humanoid.h"
#include "play/stirs.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/query.h"

#define LONGEST_PAUSE 0.6 // seconds between two steps of one motion
#define LAG_SECONDS 1.0   // by which a page's picture, and then its report, may be late
#define JITTER_SECONDS 2.0
#define FASTEST 200.0F
#define AIR_BRAKING 140.0 // as in client/control/body.ts
#define NEAR_STUDS 6.0F
#define FURTHEST_STUDS 48.0F // that the index is searched for a carrier
#define TREMBLE_STUDS 0.002F // A simulated part that moves less in a tick counts as still.
#define FALL_STUDS 10.0F     // A little more than a character can fall between two reports.

typedef struct {
  Id part;
  double moved_at, pause;
  float speed; // of its fastest corner; 0 while it has moved only once
  Vec3 centre;
  float radius;
} Carrier;

static Array(Carrier *) carriers;
static Map by_part;
static float fastest;
static double swept_at;
static Stirs stirs, taken_stirs;

static float longest_shift(const Change *change) {
  const CFrame *before = &change->before.frame, *after = &change->after.frame;
  float shift = glms_vec3_distance(before->position, after->position);
  for (int i = 0; i < 3; i++)
    shift += glms_vec3_distance(before->rotation.col[i], after->rotation.col[i]) *
             instance_solid(change->instance)->size.raw[i] / 2;
  return shift;
}

// The speed falls slowly, as a page may still be showing the faster moment.
static void note_step(const Change *change) {
  Carrier *carrier = map_get(&by_part, change->instance->id);
  double now = scheduler_now();
  if (!carrier) {
    map_put(&by_part, change->instance->id, carrier = must_alloc(sizeof *carrier));
    *carrier = (Carrier){.part = change->instance->id, now, INFINITY};
    array_push(&carriers, carrier);
  }
  if (now > carrier->moved_at) {
    carrier->pause = fmax(now - carrier->moved_at, TICK_SECONDS);
    carrier->speed *= (float)fmax(0, 1 - carrier->pause / LAG_SECONDS);
    carrier->moved_at = now;
  }
  if (carrier->pause > LONGEST_PAUSE) return;
  carrier->centre = change->after.frame.position;
  carrier->radius = glms_vec3_norm(instance_solid(change->instance)->size) / 2;
  carrier->speed = fmaxf(carrier->speed, fminf(longest_shift(change) / (float)carrier->pause, FASTEST));
  fastest = fmaxf(fastest, carrier->speed);
}

// What the part has left counts too, as a body may have been touching it there.
static void note_stir(const Change *change, PropertyId property) {
  const Solid *solid = instance_solid(change->instance);
  stirs_add(&stirs, solid->frame.position, solid->size);
  if (property == PROP_CFRAME) stirs_add(&stirs, change->before.frame.position, solid->size);
  if (property == PROP_SIZE) stirs_add(&stirs, solid->frame.position, change->before.vector);
}

// The host moves a root only for a body, which looks for its own touches.
void carriers_observe(const Change *change) {
  const Instance *part = change->instance;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  bool bears = property == PROP_VELOCITY || property == PROP_ANCHORED || property == PROP_CAN_COLLIDE ||
               property == PROP_CAN_TOUCH;
  if (change->kind != CHANGE_ADD && change->kind != CHANGE_REMOVE && !property_reshapes(property) && !bears) return;
  if (instance_is_limb(part) || (!actor->process && instance_is_root(part))) return;
  note_stir(change, property);
  if (property != PROP_CFRAME || !instance_is_on(part, PROP_CAN_COLLIDE)) return;
  bool is_scripted = change->author.player <= 0 && script_side() == SIDE_SERVER;
  if (change->is_simulated ? longest_shift(change) > TREMBLE_STUDS : is_scripted) note_step(change);
}

void carriers_observe_move(const Change *change) {
  if ((change->zone_before == ZONE_WORKSPACE) == (change->instance->zone == ZONE_WORKSPACE)) return;
  instance_each_within (item, change->instance)
    if (item->is_part) stirs_add(&stirs, instance_solid(item)->frame.position, instance_solid(item)->size);
}

static bool is_recent(const Carrier *carrier) { return scheduler_now() < carrier->moved_at + LAG_SECONDS; }

static bool keep_if_recent(Carrier *carrier) {
  if (is_recent(carrier)) {
    fastest = fmaxf(fastest, carrier->speed);
    return true;
  }
  free(map_remove(&by_part, carrier->part));
  return false;
}

static void sweep(void) {
  swept_at = scheduler_now();
  fastest = 0;
  array_keep(carrier, &carriers, keep_if_recent(*carrier));
}

bool carriers_take_stir(void) {
  Stirs spare = taken_stirs;
  taken_stirs = stirs;
  stirs = spare;
  stirs_clear(&stirs);
  if (carriers.count && scheduler_now() > swept_at + LAG_SECONDS) sweep();
  return stirs_exist(&taken_stirs);
}

bool carriers_are_stirred(void) { return stirs_exist(&stirs); }
bool carriers_stirred_near(Vec3 position) { return stirs_are_near(&taken_stirs, position); }

void carriers_close(void) {
  array_each (carrier, &carriers) free(*carrier);
  array_free(&carriers);
  map_free(&by_part);
  swept_at = fastest = 0;
  stirs_free(&stirs);
  stirs_free(&taken_stirs);
}

static float speed_of(const Instance *part) {
  const Carrier *carrier = by_part.count ? map_get(&by_part, part->id) : NULL;
  return carrier && is_recent(carrier) ? carrier->speed : 0;
}

bool carriers_is_moving(const Instance *part) { return speed_of(part) > 0; }

static float reach_at(float speed) { return NEAR_STUDS + speed * (float)LAG_SECONDS; }

typedef struct {
  Vec3 soles;
  float moving, conveying, launch; // the greatest speed of each kind
} Search;

static bool note_moving(Instance *part, void *context) {
  Search *search = context;
  float speed = speed_of(part);
  if (speed > search->moving && solid_box_overlaps_ball(instance_solid(part), search->soles, reach_at(speed), 0))
    search->moving = speed;
  return true;
}

// A fast part is far ahead of where its rider's page shows it, and a search of the index that wide would be slow.
static void note_far_and_fast(Search *search) {
  array_each (each, &carriers) {
    const Carrier *carrier = *each;
    if (carrier->speed <= search->moving || reach_at(carrier->speed) <= FURTHEST_STUDS) continue;
    if (glms_vec3_distance(carrier->centre, search->soles) > reach_at(carrier->speed) + carrier->radius) continue;
    Instance *part = world_find(carrier->part);
    if (part && part->zone == ZONE_WORKSPACE) note_moving(part, search);
  }
}

static bool note_surface(Instance *part, void *context) {
  Search *search = context;
  Vec3 velocity = ride_surface_velocity(part);
  search->conveying = fmaxf(search->conveying, hypotf(velocity.x, velocity.z));
  search->launch = fmaxf(search->launch, velocity.y);
  return true;
}

static void raise_to(float *kept, double *ends, float found, double seconds) {
  if (found < *kept && scheduler_now() < *ends) return;
  *kept = found;
  *ends = scheduler_now() + seconds;
}

void carriers_push(Boost *boost, Vec3 velocity) {
  float speed = fminf(glms_vec3_norm(velocity), FASTEST_PUSH), launch = glm_clamp(velocity.y, 0, FASTEST_PUSH);
  raise_to(&boost->speed, &boost->speed_ends, speed, JITTER_SECONDS + speed / AIR_BRAKING);
  raise_to(&boost->launch, &boost->launch_ends, launch, JITTER_SECONDS + 2 * launch / humanoid_gravity(0));
  boost->lift_ends = scheduler_now() + LAG_SECONDS;
}

bool carriers_renew(Boost *boost, Vec3 soles) {
  Search search = {.soles = soles};
  Query solids = {.solid_only = true};
  CFrame under = cframe_at(vec3_of(soles.x, soles.y - FALL_STUDS / 2 + 1, soles.z));
  query_box(&solids, &under, vec3_of(NEAR_STUDS, FALL_STUDS + 2, NEAR_STUDS), note_surface, &search);
  if (fastest > 0) query_ball(&solids, soles, fminf(reach_at(fastest), FURTHEST_STUDS), note_moving, &search);
  if (reach_at(fastest) > FURTHEST_STUDS) note_far_and_fast(&search);
  raise_to(&boost->speed, &boost->speed_ends, search.moving + search.conveying, JITTER_SECONDS);
  raise_to(&boost->launch, &boost->launch_ends, search.launch,
           JITTER_SECONDS + 2 * search.launch / humanoid_gravity(0));
  if (search.moving > 0) boost->lift_ends = scheduler_now() + LAG_SECONDS;
  return search.launch > 0;
}

#include "play/pushing.h"
#include "edit/protection.h"
#include "process/scheduler.h"
#include "world/collision_groups.h"
#include "world/joints.h"
#include "world/matter.h"
#include "world/query.h"
#include "world/simulation.h"

#define PUSH_SECONDS 0.25 // A page repeats itself in less than half of this: see client/control/pilot.ts.
#define STRENGTH 9000.0F  // the force that slides a plastic cube of about 6 studs
#define GAIN 0.3F         // the share of the missing speed that one tick makes up, so that a door does not fly open
#define ARM 0.6F          // studs beyond the body's side
#define HAND_HEIGHT 1.6F  // above the soles: anything lower is a step
// A page shows a part where it was up to this long ago, so one that moves away can be pushed from further behind.
#define LAG_SECONDS 0.8F
#define LONGEST_REACH 16.0F

enum { PARTS_TRIED = 32 };

typedef struct {
  UserId pusher;
  Vec3 hands, way;
  float reach, lag;
  int tried;
  Instance *part; // the nearest so far
  float distance;
  const Instance *root;
} Search;

bool pushing_gives_way(UserId player, const Instance *part) {
  return part->owner > 0 && part->owner != player && simulation_takes(part);
}

void pushing_begin(Body *body, Vec3 direction) {
  Vec3 level = vec3_of(direction.x, 0, direction.z);
  body->lean = glms_vec3_norm2(level) > 1 ? glms_vec3_normalize(level) : level;
  body->leans_until = scheduler_now() + PUSH_SECONDS;
}

bool pushing_goes_on(const Body *body) { return scheduler_now() < body->leans_until; }

// A script's creature moves only what scripts have made, so that it wrecks nobody's build.
static bool may_push(const Instance *part, void *context) {
  const Search *search = context;
  bool has_right = search->pusher > 0 ? protection_lets_push(search->pusher, part) : part->owner <= 0;
  return has_right && simulation_takes(part) && collision_groups_meet(search->root, part);
}

static bool note_if_nearer(Instance *part, void *context) {
  Search *search = context;
  Vec3 outward;
  float distance = solid_distance(instance_solid(part), search->hands, &outward);
  float fleeing = fmaxf(0, glms_vec3_dot(simulation->velocity(part).linear, search->way));
  bool is_ahead = distance < 0 || glms_vec3_dot(outward, search->way) < -0.2F;
  if (is_ahead && distance < search->distance && distance < search->reach + fleeing * search->lag) {
    search->part = part;
    search->distance = distance;
  }
  return ++search->tried < PARTS_TRIED;
}

// It is 0 if the assembly holds `ground`: nobody can push the raft that they stand on.
static float mass_to_push(Instance *part, const Instance *ground) {
  InstanceArray parts = {0};
  float mass = 0;
  bool is_underfoot = false;
  assembly_collect(part, &parts);
  array_each (each, &parts) {
    mass += matter_mass(*each, NULL);
    is_underfoot |= *each == ground;
  }
  array_free(&parts);
  return is_underfoot ? 0 : mass;
}

static void find_part(Search *search, float width) {
  float length = search->lag > 0 ? LONGEST_REACH : search->reach;
  CFrame ahead = cframe_from_angles(vec3_of(0, atan2f(search->way.x, search->way.z), 0), ORDER_YXZ);
  ahead.position = glms_vec3_muladds(search->way, length / 2, search->hands);
  ahead.position.y += 1;
  Query loose = {.solid_only = true, .accept = may_push, .context = search};
  query_box(&loose, &ahead, vec3_of(width, 2.2F, length), note_if_nearer, search);
}

// The push goes through the part's centre, so that it slides rather than topples or slews away.
void pushing_apply(const Body *body, UserId pusher, Vec3 velocity, float seconds) {
  const Instance *root = world_find(body->root);
  float speed = glms_vec3_norm(velocity);
  if (!simulation || !root || speed < 0.01F) return;
  Vec3 soles = glms_vec3_muladds(vec3_axis(1), -body->leg, instance_solid(root)->frame.position);
  Search search = {pusher,
                   glms_vec3_muladds(vec3_axis(1), HAND_HEIGHT, soles),
                   glms_vec3_divs(velocity, speed),
                   body->size.x / 2 + ARM,
                   pushing_goes_on(body) ? LAG_SECONDS : 0,
                   .distance = INFINITY,
                   root};
  find_part(&search, body->size.x);
  float mass = search.part ? mass_to_push(search.part, ride_find_ground(soles, 0.5F, 0.5F, NULL)) : 0;
  if (mass == 0) return;
  Vec3 centre = instance_solid(search.part)->frame.position;
  Vec3 there = simulation->velocity(search.part).linear;
  float impulse = fminf(GAIN * mass * (speed - glms_vec3_dot(there, search.way)), STRENGTH * seconds);
  if (impulse > 0) simulation->push(search.part, glms_vec3_scale(search.way, impulse), &centre, vec3_of(0, 0, 0));
}

// The functions that client/world/obstacles.ts calls to learn what stops a character or a line of sight. A part is in
// the way as the player sees it, drafted or not. Ghosts, uncommitted parts and figures never are.
#include "edit/protection.h"
#include "page/page.h"
#include "page/shown.h"
#include "play/character.h"
#include "play/look.h"
#include "play/pushing.h"
#include "play/ride.h"
#include "play/seats.h"
#include "wire/motion/glide.h"
#include "wire/world/replica.h"
#include "world/collision_groups.h"
#include "world/simulation.h"

typedef struct {
  const Instance *part;
  Solid solid;
} Obstacle;

typedef Array(Obstacle) Obstacles;

typedef struct {
  Vec3 centre;
  float radius;
} Ball;

static Obstacles nearby;
static Vec3 normal;

static bool is_solid(const Instance *part) {
  const Instance *root = players.count ? world_find(character_body(players.items[0])->root) : NULL;
  return lens_get(shown_lens_for(part), part, field_of(PROP_CAN_COLLIDE)).boolean && !shown_is_figure(part) &&
         collision_groups_meet(root, part);
}

// The index knows only committed poses, so the parts that the overlay changes are searched apart from it.
static const Obstacles *drafted_obstacles(void) {
  static Obstacles drafted;
  static uint64_t known_version;
  uint64_t version;
  const OverlaidList *overlay = shown_overlay(&version);
  if (version == known_version) return &drafted;
  known_version = version;
  drafted.count = 0;
  array_each (item, overlay) {
    const Instance *part = item->kind == OVERLAY_EDITED ? world_find(item->id) : NULL;
    if (part && part->is_part && is_solid(part)) array_push(&drafted, (Obstacle){part, look_solid(part, &shown_lens)});
  }
  return &drafted;
}

static void keep_if_near(const Obstacle *obstacle, const Ball *ball) {
  if (solid_box_overlaps_ball(&obstacle->solid, ball->centre, ball->radius, 0)) array_push(&nearby, *obstacle);
}

static void visit_part(const Instance *part, void *ball) {
  if (part->zone == ZONE_WORKSPACE && !shown_overlaid(part->id) && is_solid(part))
    keep_if_near(&(Obstacle){part, look_solid(part, shown_lens_for(part))}, ball);
}

// The index has a gliding part at its newest pose, and not where it is drawn.
static bool visit_near(const IndexEntry *entry, void *ball) {
  if (!glide_pose(instance_of_entry(entry))) visit_part(instance_of_entry(entry), ball);
  return true;
}

// Finds the obstacles whose boxes reach into a ball, and returns how many. Other functions take one by number.
PAGE_EXPORT("obstacles_near") size_t obstacles_near(float x, float y, float z, float radius) {
  Ball ball = {vec3_of(x, y, z), radius};
  nearby.count = 0;
  const Obstacles *drafts = drafted_obstacles();
  array_each (drafted, drafts) keep_if_near(drafted, &ball);
  index_overlap_ball(ball.centre, radius, visit_near, &ball);
  glide_each_near(ball.centre, radius, visit_part, &ball);
  return nearby.count;
}

PAGE_EXPORT("obstacles_is_truss") bool obstacles_is_truss(size_t number) {
  return nearby.items[number].part->class == CLASS_TRUSS_PART;
}

static Ride ride;

// 1 if the player may push it, plus 2 if it gives way, plus 4 if it does so and the player is not standing on it.
PAGE_EXPORT("obstacles_hold") int obstacles_hold(size_t number) {
  const Instance *part = nearby.items[number].part;
  if (!replica_player || !simulation_takes(part)) return 0;
  UserId player = replica_player->editor.id;
  bool gives_way = pushing_gives_way(player, part);
  return protection_lets_push(player, part) + 2 * gives_way + 4 * (gives_way && part->id != ride.part);
}

// Has the player stand on that obstacle, or on none if the number is negative. A part that the player is dragging
// carries nobody.
PAGE_EXPORT("obstacles_board") void obstacles_board(int number) {
  const Instance *part = number < 0 ? NULL : nearby.items[number].part;
  ride_board(&ride, part && !shown_overlaid(part->id) ? part : NULL, &shown_lens);
}

// Takes where the player's soles are, and the seconds since the last call.
PAGE_EXPORT("obstacles_carry") const Carriage *obstacles_carry(float x, float y, float z, double seconds) {
  static Carriage carriage;
  if (shown_overlaid(ride.part)) ride.part = 0;
  carriage = ride_advance(&ride, &shown_lens, vec3_of(x, y, z), seconds);
  return &carriage;
}

// Moves the solid to the origin, and returns where the point is then. A float could not hold a point that is far from
// the origin finely enough for a character to stand still on it.
static Vec3 centre_on(Solid *solid, double x, double y, double z) {
  Vec3 centre = solid->frame.position;
  solid->frame.position = vec3_of(0, 0, 0);
  return vec3_of((float)(x - centre.x), (float)(y - centre.y), (float)(z - centre.z));
}

// Each of the next two functions leaves the surface's normal here.
PAGE_EXPORT("obstacles_normal") const Vec3 *obstacles_normal(void) { return &normal; }

PAGE_EXPORT("obstacles_distance") float obstacles_distance(size_t number, double x, double y, double z) {
  Solid solid = nearby.items[number].solid;
  return solid_distance(&solid, centre_on(&solid, x, y, z), &normal);
}

// How far the obstacle lies below the point. It is infinitely far if it is not below, or if the point is inside it.
PAGE_EXPORT("obstacles_drop") float obstacles_drop(size_t number, double x, double y, double z) {
  Solid solid = nearby.items[number].solid;
  SolidHit hit;
  if (!solid_raycast(&solid, centre_on(&solid, x, y, z), vec3_of(0, -1, 0), INFINITY, &hit)) return INFINITY;
  normal = hit.normal;
  return hit.distance;
}

static bool is_opaque(const Instance *part, const Instance *ignored) {
  return look_opacity(part, shown_lens_for(part)) == 1 && !(ignored && instance_is_within(part, ignored));
}

static bool is_player_seated(void) {
  const Instance *root = replica_player ? character_root(replica_player->instance) : NULL;
  return root && seats_under(root);
}

// The body of a car must not come between its driver and the camera.
static bool stops_sight(const IndexEntry *entry, void *ignored) {
  const Instance *part = instance_of_entry(entry);
  if (!instance_is_on(part, PROP_ANCHORED) && is_player_seated()) return false;
  return !shown_overlaid(part->id) && is_solid(part) && is_opaque(part, ignored);
}

// How far one can see along a unit direction, up to `range`. Sight passes through `ignored` and what it holds.
PAGE_EXPORT("obstacles_sight")
double obstacles_sight(float x, float y, float z, float dx, float dy, float dz, double range, double ignored) {
  Vec3 origin = vec3_of(x, y, z), direction = vec3_of(dx, dy, dz);
  Instance *passed = world_find((Id)ignored);
  SolidHit hit;
  const Obstacles *drafts = drafted_obstacles();
  array_each (drafted, drafts)
    if (solid_raycast(&drafted->solid, origin, direction, (float)range, &hit) && is_opaque(drafted->part, passed))
      range = hit.distance;
  return index_raycast(origin, direction, (float)range, stops_sight, passed, &hit) ? hit.distance : range;
}

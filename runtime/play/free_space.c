// Every search runs straight up, down or level, so the space that a character sweeps on its way is one box.
#include "play/free_space.h"
#include "base/map.h"
#include "play/body.h"

#define SKIN 0.05F        // studs by which a part may reach into a character unnoticed
#define PRECISION 0.005F  // studs
#define STEP_HEIGHT 1.45F // the page walks over anything lower
#define NEAR 8.0F         // a lift or a drop of no more than this is small
#define UNCHECKED_RIM 0.6F
#define ARM_LENGTH 4.0F
#define WIDEST_WALK_OUT 1024.0F // from a wider enclosure, the way out is by the roof
#define FAR 2e6F                // past the edge of the largest world
#define UP ((Vec3){{0, 1, 0}})
#define DOWN ((Vec3){{0, -1, 0}})

// A character that is hemmed in by more floor than this, in square studs, counts as shut in.
enum { FLOOD_CELLS = 4096 };

static const Vec3 sides[] = {{{0, 0, -1}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{1, 0, 0}}}; // by quarter turns of yaw

typedef struct {
  float width, legs; // `legs` is how much of its height, from the soles up, is left out
} Figure;

// The page's character has soles as wide as `standing`, and needs a gap as wide as `walking`.
static const Figure standing = {1.1F, 0}, walking = {1.9F, STEP_HEIGHT}, whole = {2, 0};
// This figure contains `standing`, however it is turned.
static const Figure turned = {1.6F, 0};

typedef struct {
  Vec3 from, way;
  Figure figure;
} Path;

typedef bool (*Accept)(const Instance *part, void *context);

static Vec3 point_along(const Path *path, float distance) { return glms_vec3_muladds(path->way, distance, path->from); }

static Solid swept(const Path *path, float start, float end) {
  Figure figure = path->figure;
  Solid box = {CFRAME_IDENTITY, vec3_of(figure.width, ROOT_SIZE.y - figure.legs, figure.width), SHAPE_BLOCK};
  Vec3 way = path->way; // in the box's own frame
  if (way.x != 0 && way.z != 0) {
    box.frame = cframe_from_angles(vec3_of(0, atan2f(way.x, way.z), 0), ORDER_YXZ);
    way = vec3_of(0, 0, 1);
  }
  box.frame.position = glms_vec3_muladds(UP, figure.legs / 2, point_along(path, (start + end) / 2));
  box.size = glms_vec3_muladds(glms_vec3_abs(way), end - start, box.size);
  return box;
}

static bool is_players_block(const Instance *part, void *unused) {
  (void)unused;
  return part->owner > 0;
}

// What a script has hung on a character is in nobody's way.
static bool is_obstacle(const Instance *part, void *unused) {
  (void)unused;
  return !part->transient || !instance_character(part);
}

static void search(const Solid *box, Accept accept, void *filter, QueryVisitor visit, void *context) {
  Query query = {.solid_only = true, .accept = accept ? accept : is_obstacle, .context = filter, .tolerance = SKIN};
  query_solid(&query, box, visit, context);
}

static bool note_found(Instance *part, void *found) {
  (void)part;
  *(bool *)found = true;
  return false;
}

static bool meets(const Path *path, float distance, Accept accept, void *filter) {
  Solid box = swept(path, 0, distance);
  bool found = false;
  search(&box, accept, filter, note_found, &found);
  return found;
}

bool free_space_is_inside(Vec3 position, Accept accept, void *context) {
  return meets(&(Path){position, UP, standing}, 0, accept, context);
}

static bool is_further_on(const Instance *part, void *start) {
  return is_obstacle(part, NULL) && !solid_overlaps(start, instance_solid(part), SKIN);
}

// The host lets a character's head and sides reach a little way into a part, which must not open a way through it.
static bool is_games_wall(const Instance *part, void *start) {
  Solid core = *(const Solid *)start;
  core.size = glms_vec3_subs(core.size, UNCHECKED_RIM);
  core.frame.position.y -= UNCHECKED_RIM / 2;
  return part->owner <= 0 && is_further_on(part, &core);
}

// Whether the path leads through a part that `kind` accepts. One that the character starts inside does not count.
static bool crosses(const Path *path, float distance, Accept kind) {
  Path trunk = {path->from, path->way, {standing.width, STEP_HEIGHT}};
  Solid start = swept(&(Path){path->from, path->way, standing}, 0, 0);
  return meets(&trunk, distance, kind, &start);
}

typedef struct {
  const Path *path;
  float distance;
} Passing;

// Lengthens the distance until the character is past the part. Its box gives a bound, and bisection its true shape.
static bool pass_part(Instance *part, void *context) {
  Passing *passing = context;
  const Path *path = passing->path;
  const Solid *solid = instance_solid(part);
  Solid start = swept(path, 0, 0);
  Vec3 apart = glms_vec3_sub(solid->frame.position, start.frame.position);
  Vec3 reach = glms_vec3_muladds(start.size, 0.5F, solid_world_reach(solid));
  float bound = glms_vec3_dot(apart, path->way) + glms_vec3_dot(reach, glms_vec3_abs(path->way));
  float inside = passing->distance, past = bound;
  for (int round = 0; round < 32 && past - inside > PRECISION; round++) {
    float middle = (inside + past) / 2;
    Solid rest = swept(path, middle, bound);
    *(solid_overlaps(&rest, solid, PRECISION) ? &inside : &past) = middle;
  }
  passing->distance = fmaxf(passing->distance, past > bound - 4 * PRECISION ? bound : past);
  return true;
}

// Returns the distance at which the character is past every accepted part that it would meet from `start` to `end`.
static float distance_past(const Path *path, float start, float end, Accept accept) {
  Passing passing = {path, start};
  Solid box = swept(path, start, end);
  search(&box, accept, NULL, pass_part, &passing);
  return passing.distance;
}

// Returns the first distance, from `start` on, at which the character is inside nothing.
static float distance_to_room(const Path *path, float start) {
  for (float next; (next = distance_past(path, start, start, NULL)) > start;) start = next;
  return start;
}

// Moves to the nearest free space to one side that can be reached without passing through anything else.
static bool step_aside(Vec3 *position, float limit) {
  Vec3 from = *position;
  bool found = false;
  for (size_t i = 0; i < COUNT_OF(sides); i++) {
    Path path = {from, sides[i], whole};
    float distance = distance_to_room(&path, 0);
    if (distance >= limit || crosses(&path, distance, is_further_on)) continue;
    *position = point_along(&path, distance);
    limit = distance;
    found = true;
  }
  return found;
}

// Moves to the first free space past the players' blocks that lie within `reach`.
static bool pass_blocks(const Path *path, float reach, Vec3 *position) {
  float past = distance_past(path, 0, reach, is_players_block);
  if (past == 0) return false;
  float distance = distance_to_room(path, past);
  if (crosses(path, distance, is_games_wall)) return false;
  *position = point_along(path, distance);
  return true;
}

bool free_space_pass_wall(Vec3 *position, float yaw) {
  size_t ahead = (size_t)lroundf(yaw / GLM_PI_2f);
  static const size_t turns[] = {0, 1, 3, 2};
  for (size_t i = 0; i < COUNT_OF(turns); i++) {
    Path path = {*position, sides[(ahead + turns[i]) % COUNT_OF(sides)], standing};
    if (pass_blocks(&path, ARM_LENGTH, position)) return true;
  }
  // A game's corridor may run along no axis of the world.
  return pass_blocks(&(Path){*position, vec3_of(-sinf(yaw), 0, -cosf(yaw)), turned}, ARM_LENGTH, position);
}

bool free_space_lift(Vec3 *position) {
  Path up = {*position, UP, standing};
  float rise = distance_to_room(&up, 0);
  bool is_clear = !crosses(&up, rise, is_further_on);
  if (!(is_clear && rise <= NEAR) && step_aside(position, is_clear ? rise : INFINITY)) return true;
  if (crosses(&up, rise, is_games_wall)) return free_space_pass_wall(position, 0);
  *position = point_along(&up, rise);
  return true;
}

// A box that is as long as FAR would be too coarse near the character, so the first stretch is looked at by itself.
static bool is_open_along(Vec3 position, Vec3 way) {
  Path near = {position, way, walking}, far = {point_along(&near, WIDEST_WALK_OUT), way, walking};
  return !meets(&near, WIDEST_WALK_OUT + 1, NULL, NULL) && !meets(&far, FAR, NULL, NULL);
}

typedef struct {
  int x, z;
} Cell;

// Searches the level that the character stands on, a stud at a time, for a place under the open sky.
static bool can_walk_to_open_sky(Vec3 position) {
  Array(Cell) queue = {0};
  Map seen = {0};
  bool found = false;
  array_push(&queue, (Cell){0, 0});
  for (size_t next = 0; next < queue.count && seen.count < FLOOD_CELLS && !found; next++) {
    Cell cell = queue.items[next];
    uint64_t key = (uint64_t)(cell.x + FLOOD_CELLS) << 32 | (uint64_t)(cell.z + FLOOD_CELLS);
    Path here = {vec3_of(position.x + (float)cell.x, position.y, position.z + (float)cell.z), UP, walking};
    if (map_get(&seen, key)) continue;
    map_put(&seen, key, &seen);
    if (next > 0 && meets(&here, 0, NULL, NULL)) continue;
    found = is_open_along(here.from, UP);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
      array_push(&queue, (Cell){cell.x + (int)sides[i].x, cell.z + (int)sides[i].z});
  }
  array_free(&queue);
  map_free(&seen);
  return found;
}

static bool has_straight_way_out(Vec3 position) {
  for (size_t i = 0; i < COUNT_OF(sides); i++)
    if (is_open_along(position, sides[i])) return true;
  return is_open_along(position, UP);
}

static bool find_open_air(Vec3 from, Vec3 *outside) {
  for (int reach = (int)NEAR; reach <= (int)WIDEST_WALK_OUT; reach *= 2)
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
      if (!pass_blocks(&(Path){from, sides[i], whole}, (float)reach, outside)) continue;
      bool has_ground = meets(&(Path){*outside, DOWN, standing}, NEAR, NULL, NULL);
      if (has_ground && is_open_along(*outside, UP)) return true;
    }
  return pass_blocks(&(Path){from, UP, whole}, FAR, outside) ||
         pass_blocks(&(Path){from, DOWN, standing}, ARM_LENGTH, outside);
}

// If the character is shut in, moves it to the open air: outside the walls, or else on the roof, or else under the
// floor.
static bool leave_enclosure(Vec3 *position) {
  Vec3 outside;
  if (has_straight_way_out(*position) || !find_open_air(*position, &outside) || can_walk_to_open_sky(*position))
    return false;
  *position = outside;
  return true;
}

bool free_space_leave_blocks(Vec3 *position) {
  bool is_lifted = free_space_is_inside(*position, is_players_block, NULL) && free_space_lift(position);
  return leave_enclosure(position) || is_lifted;
}

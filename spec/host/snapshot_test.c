// A joiner's walk must reach whatever stays put, however the tree is rearranged around it. The feed sends the rest.
#include "base/map.h"
#include "base/memory.h"
#include "check.h"
#include "wire/snapshot.h"
#include "world/world.h"

enum { FOLDERS = 60, SEEDS = 300, STEP_LIMIT = 100 * FOLDERS };

static unsigned short seed[3];
static Instance *folders[FOLDERS];
static Map accounted; // by id: sent, or moved

static size_t pick(size_t count) { return (size_t)nrand48(seed) % count; }

static void grow_tree(void) {
  for (size_t i = 0; i < FOLDERS; i++) {
    world_hold(folders[i] = world_create(CLASS_FOLDER));
    world_set_parent(folders[i], i > 0 && pick(3) ? folders[pick(i)] : world_service(CLASS_WORKSPACE));
  }
}

static void move_one(void) {
  Instance *places[] = {NULL, world_service(CLASS_SERVER_STORAGE), folders[pick(FOLDERS)], folders[pick(FOLDERS)]};
  Instance *moved = folders[pick(FOLDERS)], *place = places[pick(COUNT_OF(places))];
  if (place == moved->parent || !world_can_parent(moved, place, &(Problem){0})) return;
  instance_each_within (item, moved) map_put(&accounted, item->id, item);
  world_set_parent(moved, place);
}

// A piece with a limit of one byte holds one record at most.
static bool take_piece(Snapshot *snapshot) {
  Bytes piece = {0};
  bool has_more = snapshot_put_next(snapshot, &piece, 1);
  Reader in = reader_of(piece.data + 1, piece.length - 1);
  uint32_t length;
  reader_copy(&in, &length, sizeof length);
  if (length > 0) map_put(&accounted, reader_varint(&in) >> 3, snapshot);
  bytes_free(&piece);
  return has_more;
}

static size_t missed_in_one_world(void) {
  world_open();
  grow_tree();
  Snapshot *snapshot = snapshot_new(vec3_of(0, 0, 0));
  size_t steps = 0;
  while (take_piece(snapshot) && ++steps < STEP_LIMIT)
    if (pick(2)) move_one();
  size_t missed = steps == STEP_LIMIT;
  instance_each_within (item, world_service(CLASS_WORKSPACE)) missed += !map_get(&accounted, item->id);
  snapshot_free(snapshot);
  map_free(&accounted);
  world_close();
  return missed;
}

static void the_walk_ends_and_misses_nothing(void) {
  for (int i = 0; i < SEEDS; i++) CHECK(missed_in_one_world() == 0);
}

int main(void) {
  RUN(the_walk_ends_and_misses_nothing);
  return check_summary();
}

#include "wire/world/snapshot.h"
#include "base/map.h"
#include "base/memory.h"
#include "wire/world/encode.h"
#include "wire/world/pieces.h"
#include "world/people.h"

enum { NEARBY_LIMIT = 8192 };
// Parts that go ahead are cut off from their neighbours, so they take more bytes, and are named again by the walk. That
// is not worth it when they would be a quarter of the world.
enum { SMALL_WORLD = 4 * NEARBY_LIMIT };
// A shared piece sends again what has gone ahead. In a world this large, that adds little.
enum { LARGE_WORLD = 8 * NEARBY_LIMIT };
static const float ring_radii[] = {32, 64, 128, 256, 512};

struct Snapshot {
  Vec3 centre;
  size_t rings_done, nearby_count;
  Array(Id) ring; // what is left of the current ring, the lowest id last
  Map sent;       // the ids that went ahead of the walk, and have not moved since. The walk only puts them in order
  Instance *next; // of the walk; NULL at its end
  size_t walked;
};

static Array(Snapshot *) snapshots;

static Instance *game(void) { return world_service(CLASS_DATA_MODEL); }

// Keeps each walk in the game, at or before all that it has yet to visit.
static void keep_walk_in_place(Snapshot *snapshot, const Change *change) {
  if (!snapshot->next || !instance_is_within(snapshot->next, change->instance)) return;
  snapshot->next =
      change->kind == CHANGE_REMOVE ? instance_after(change->instance, game()) : world_find(change->before.id);
}

static void observe(const Change *change) {
  pieces_observe(change);
  bool moves = change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  if (!moves && change->kind != CHANGE_REMOVE) return;
  array_each (snapshot, &snapshots) {
    if (change->in_game) keep_walk_in_place(*snapshot, change);
    if (moves && (*snapshot)->sent.count)
      instance_each_within (item, change->instance) map_remove(&(*snapshot)->sent, item->id);
  }
}

Snapshot *snapshot_new(Vec3 centre) {
  Snapshot *snapshot = must_alloc(sizeof *snapshot);
  *snapshot = (Snapshot){.centre = centre, .next = game()};
  people_each (person) array_push(&snapshot->ring, person->id);
  if (world_instance_count() <= SMALL_WORLD) snapshot->rings_done = COUNT_OF(ring_radii);
  if (snapshots.count == 0) world_observe(observe);
  array_push(&snapshots, snapshot);
  return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
  if (!snapshot) return;
  array_remove_value(&snapshots, snapshot);
  if (snapshots.count == 0) {
    world_unobserve(observe);
    pieces_forget();
  }
  array_free(&snapshot->ring);
  map_free(&snapshot->sent);
  free(snapshot);
}

static bool found_nearby(const IndexEntry *entry, void *context) {
  Snapshot *snapshot = context;
  Id id = instance_of_entry(entry)->id;
  if (map_get(&snapshot->sent, id)) return true;
  array_push(&snapshot->ring, id);
  return ++snapshot->nearby_count < NEARBY_LIMIT;
}

static int by_falling_id(const void *a, const void *b) {
  return (*(const Id *)a < *(const Id *)b) - (*(const Id *)a > *(const Id *)b);
}

static bool has_nearby(Snapshot *snapshot) {
  while (snapshot->ring.count == 0 && snapshot->rings_done < COUNT_OF(ring_radii) &&
         snapshot->nearby_count < NEARBY_LIMIT) {
    index_overlap_ball(snapshot->centre, ring_radii[snapshot->rings_done++], found_nearby, snapshot);
    if (snapshot->ring.count) qsort(snapshot->ring.items, snapshot->ring.count, sizeof(Id), by_falling_id);
  }
  return snapshot->ring.count > 0;
}

static void put_ahead(Snapshot *snapshot, const Instance *instance) {
  if (!instance || instance->id < FIRST_SERIAL || !encode_sends(instance)) return;
  if (map_get(&snapshot->sent, instance->id)) return;
  put_ahead(snapshot, instance->parent);
  encode_whole(instance->id);
  map_put(&snapshot->sent, instance->id, snapshot);
}

static void walk_on(Snapshot *snapshot, bool is_shared) {
  const Instance *instance = snapshot->next;
  bool is_sent = encode_sends(instance);
  snapshot->next = is_sent ? instance_next(instance, game()) : instance_after(instance, game());
  snapshot->walked += is_sent;
  if (is_sent && !is_shared && map_get(&snapshot->sent, instance->id))
    encode_place(instance->id);
  else if (is_sent)
    encode_whole(instance->id);
}

static void put_own_piece(Snapshot *snapshot, Bytes *out, size_t limit) {
  encode_begin(out);
  while (snapshot->next && encode_spent() < limit) {
    if (has_nearby(snapshot))
      put_ahead(snapshot, world_find(snapshot->ring.items[--snapshot->ring.count]));
    else
      walk_on(snapshot, false);
  }
  encode_end();
}

// It ends where a shared piece starts, so that walks which have parted come together again.
static void put_piece_to_share(Snapshot *snapshot, Bytes *out, size_t limit) {
  size_t start = out->length, walked = snapshot->walked;
  Id first = snapshot->next->id;
  pieces_begin();
  encode_begin(out);
  do {
    pieces_note(snapshot->next);
    walk_on(snapshot, true);
  } while (snapshot->next && encode_spent() < limit && !pieces_find(snapshot->next->id));
  encode_end();
  if (out->length > start && !encode_was_personal())
    pieces_keep(first, reader_of(out->data + start, out->length - start), snapshot->next, snapshot->walked - walked);
}

// Links differ a little, and a piece goes a little over its limit, so one of up to twice the limit will do.
static void put_shared_piece(Snapshot *snapshot, Bytes *out, size_t limit) {
  const WalkPiece *piece = pieces_find(snapshot->next->id);
  if (!piece || piece->section.length / 2 > limit) {
    put_piece_to_share(snapshot, out, limit);
    return;
  }
  bytes_put_span(out, bytes_span(&piece->section));
  snapshot->next = world_find(piece->next);
  snapshot->walked += piece->walked;
}

bool snapshot_put_next(Snapshot *snapshot, Bytes *out, size_t limit) {
  bool shares = snapshots.count > 1 && world_instance_count() >= LARGE_WORLD;
  if (shares && snapshot->next && !has_nearby(snapshot))
    put_shared_piece(snapshot, out, limit);
  else
    put_own_piece(snapshot, out, limit);
  return snapshot->next != NULL;
}

size_t snapshot_progress(const Snapshot *snapshot) { return snapshot->walked; }

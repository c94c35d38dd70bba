#include "wire/snapshot.h"
#include "base/map.h"
#include "base/memory.h"
#include "wire/encode.h"
#include "wire/messages.h"

enum { NEARBY_LIMIT = 8192, STEPS_PER_PIECE = 16384 };
static const float ring_radii[] = {32, 64, 128, 256, 512};

struct Snapshot {
  Vec3 centre;
  size_t rings_done;
  Array(Id) ring; // what is left of the current ring, the lowest id last
  Map nearby;     // the ids of every ring so far, which the walk passes over
  Instance *next; // of the walk; NULL at its end
  Id first_new;   // later instances reach the player through the feed
  size_t loaded, total;
};

static Array(Snapshot *) snapshots;

static Instance *workspace(void) { return world_service(CLASS_WORKSPACE); }

// Keeps each walk inside the workspace, at or before all that it has yet to visit.
static void observe(const Change *change) {
  bool moved = change->kind == CHANGE_SET && change->in_game && change->field.property == PROP_PARENT;
  if (!moved && change->kind != CHANGE_REMOVE) return;
  array_each (item, &snapshots) {
    Snapshot *snapshot = *item;
    if (!snapshot->next || !instance_is_within(snapshot->next, change->instance)) continue;
    snapshot->next = moved ? world_find(change->before.id) : instance_after(change->instance, workspace());
  }
}

static void add_nearby(Snapshot *snapshot, Instance *instance) {
  if (map_get(&snapshot->nearby, instance->id)) return;
  map_put(&snapshot->nearby, instance->id, snapshot);
  array_push(&snapshot->ring, instance->id);
}

Snapshot *snapshot_new(Vec3 centre) {
  Snapshot *snapshot = must_alloc(sizeof *snapshot);
  *snapshot = (Snapshot){.centre = centre, .next = workspace(), .first_new = world_next_id()};
  snapshot->total = world_instance_count();
  add_nearby(snapshot, world_service(CLASS_LIGHTING));
  if (snapshots.count == 0) world_observe(observe);
  array_push(&snapshots, snapshot);
  return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
  if (!snapshot) return;
  array_each (item, &snapshots)
    if (*item == snapshot) *item = snapshots.items[--snapshots.count];
  if (snapshots.count == 0) world_unobserve(observe);
  array_free(&snapshot->ring);
  map_free(&snapshot->nearby);
  free(snapshot);
}

static bool found_nearby(const IndexEntry *entry, void *context) {
  Snapshot *snapshot = context;
  for (Instance *item = instance_of_entry(entry); item->zone == ZONE_WORKSPACE; item = item->parent)
    add_nearby(snapshot, item);
  return snapshot->nearby.count < NEARBY_LIMIT;
}

static int by_falling_id(const void *a, const void *b) {
  return (*(const Id *)a < *(const Id *)b) - (*(const Id *)a > *(const Id *)b);
}

static bool has_nearby(Snapshot *snapshot) {
  while (snapshot->ring.count == 0 && snapshot->rings_done < COUNT_OF(ring_radii) &&
         snapshot->nearby.count < NEARBY_LIMIT) {
    index_overlap_ball(snapshot->centre, ring_radii[snapshot->rings_done++], found_nearby, snapshot);
    qsort(snapshot->ring.items, snapshot->ring.count, sizeof(Id), by_falling_id);
  }
  return snapshot->ring.count > 0;
}

// Most parts are too far away to need looking up. A part that has since moved away is sent twice, which does no harm.
static bool was_nearby(const Snapshot *snapshot, const Instance *instance) {
  const Solid *solid = instance->is_part ? instance_solid(instance) : NULL;
  float reach = solid ? ring_radii[snapshot->rings_done - 1] + glms_vec3_max(solid->size) : 0;
  if (solid && glms_vec3_distance2(solid->frame.position, snapshot->centre) > reach * reach) return false;
  return map_get(&snapshot->nearby, instance->id) != NULL;
}

// Returns NULL for a step that has nothing to send.
static const Instance *take_step(Snapshot *snapshot) {
  if (has_nearby(snapshot)) return world_find(snapshot->ring.items[--snapshot->ring.count]);
  const Instance *instance = snapshot->next;
  snapshot->next = instance_next(instance, workspace());
  return instance->id >= snapshot->first_new || was_nearby(snapshot, instance) ? NULL : instance;
}

bool snapshot_put_next(Snapshot *snapshot, Bytes *out, size_t limit) {
  encode_begin(out, SECTION_CHANGES);
  size_t start = out->length;
  for (int steps = 0; snapshot->next && steps < STEPS_PER_PIECE && out->length - start < limit; steps++) {
    const Instance *instance = take_step(snapshot);
    if (!instance || !encode_shows(instance)) continue;
    encode_put(instance, encode_parent(instance), NULL);
    snapshot->loaded++;
  }
  encode_end();
  if (!snapshot->next)
    snapshot->total = snapshot->loaded;
  else if (snapshot->total <= snapshot->loaded)
    snapshot->total = snapshot->loaded + 1;
  message_loading(out, snapshot->loaded, snapshot->total);
  return snapshot->next != NULL;
}

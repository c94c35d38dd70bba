// A change costs one entry in a map, however many pieces there are: it stamps the instance's range of ids with the
// time, and a piece is true while none of its ranges has a later stamp than its own.
#include "wire/world/pieces.h"
#include "base/map.h"
#include "base/memory.h"

enum { RANGE_IDS = 256, MOST_STAMPS = 1 << 16, MOST_BYTES = 64 << 20 };

typedef Array(uint64_t) Ranges;

typedef struct {
  WalkPiece piece;
  Ranges ranges;
  uintptr_t made;
} Kept;

static Map by_start, stamps;
static uintptr_t now;
static size_t total_bytes;
static Ranges noted;

static uint64_t range_of(const Instance *instance) { return instance->id / RANGE_IDS + 1; }
static size_t bytes_of(const Kept *kept) { return kept->piece.section.capacity + kept->ranges.capacity * sizeof(Id); }

static void discard(Kept *kept) {
  if (!kept) return;
  total_bytes -= bytes_of(kept);
  bytes_free(&kept->piece.section);
  array_free(&kept->ranges);
  free(kept);
}

const WalkPiece *pieces_find(Id start) {
  Kept *kept = map_get(&by_start, start);
  if (!kept) return NULL;
  array_each (range, &kept->ranges) {
    if ((uintptr_t)map_get(&stamps, *range) <= kept->made) continue;
    discard(map_remove(&by_start, start));
    return NULL;
  }
  return &kept->piece;
}

void pieces_begin(void) { noted.count = 0; }

void pieces_note(const Instance *visited) {
  if (noted.count == 0 || noted.items[noted.count - 1] != range_of(visited)) array_push(&noted, range_of(visited));
}

void pieces_keep(Id start, Reader section, const Instance *next, size_t walked) {
  if (total_bytes >= MOST_BYTES || map_get(&by_start, start)) return;
  if (next) pieces_note(next);
  Kept *kept = must_alloc(sizeof *kept);
  *kept = (Kept){{.next = instance_id(next), .walked = walked}, noted, now};
  noted = (Ranges){0};
  bytes_put_span(&kept->piece.section, section);
  total_bytes += bytes_of(kept);
  map_put(&by_start, start, kept);
}

static void stamp(const Instance *instance) {
  map_put(&stamps, range_of(instance), (void *)++now); // NOLINT(performance-no-int-to-ptr): the map holds a time
}

// Stamps whatever a walk visits just before it. That depends on how much of its elder sibling is sent.
static void stamp_predecessor(const Instance *instance) {
  if (instance == instance->parent->first_child) {
    stamp(instance->parent);
    return;
  }
  for (const Instance *last = instance->previous_sibling; last;) {
    stamp(last);
    last = last->first_child ? last->first_child->previous_sibling : NULL;
  }
}

void pieces_observe(const Change *change) {
  if (by_start.count == 0 || !change->in_game) return;
  bool moves = change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  stamp(change->instance);
  if (moves)
    instance_each_within (item, change->instance) stamp(item);
  if (moves || change->kind == CHANGE_ADD) stamp_predecessor(change->instance);
  if (stamps.count > MOST_STAMPS) pieces_forget();
}

void pieces_forget(void) {
  for (size_t i = 0; i < by_start.capacity; i++) discard(by_start.entries[i].value);
  map_free(&by_start);
  map_free(&stamps);
  array_free(&noted);
}

#include "store/capture.h"
#include "base/map.h"
#include "world/motion.h"
#include "world/record.h"

enum { PIECE_BYTES = 1 << 20 };

static struct {
  Bytes segments;
  size_t begun; // of the open segment; 0 if none is
  Author author;
  UserId owner;
  Segment template;
  void (*on_piece)(Bytes *segments);
  // A row's parent is its nearest saved ancestor, and its rank says when it was put there. These two sets of ids
  // note where that may have gone stale with no change to the row's own instance, until the batch ends.
  Map containers;    // transient instances that moved or were kept, with children
  Map kept;          // kept instances that are not the last child
  Map rested, given; // the ids of the list of capture_rests: those that it has yet to give, and the others
} capture;

static uint64_t change_count;

static void end_segment(void) {
  if (capture.begun) segment_end(&capture.segments, capture.begun);
  text_release(capture.author.pack);
  capture.author = (Author){0};
  capture.begun = 0;
}

static void begin_segment(Author author, UserId owner) {
  end_segment();
  Segment segment = capture.template;
  if (!segment.milliseconds) segment.milliseconds = journal_now();
  if (!segment.player) segment.player = author.player;
  segment.owner = owner;
  segment.pack = segment_pack_of(author);
  capture.begun = segment_begin(&capture.segments, &segment);
  capture.owner = owner;
  capture.author = (Author){author.player, text_retain(author.pack)};
}

static void pass_piece(void) {
  end_segment();
  segment_put_break(&capture.segments);
  capture.on_piece(&capture.segments);
}

// A piece goes before the next change rather than after its last, so that no batch ends with a break.
static void put(const Change *change) {
  Author author = change->author;
  if (capture.segments.length >= PIECE_BYTES) pass_piece();
  bool is_same_author = author.player == capture.author.player && author.pack == capture.author.pack;
  if (!capture.begun || !is_same_author || change->instance->owner != capture.owner)
    begin_segment(author, change->instance->owner);
  record_put_change(&capture.segments, change);
  change_count++;
}

static bool is_move(const Change *change) {
  return change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
}

static void note_reordering(const Change *change) {
  Instance *instance = change->instance;
  bool kept = change->kind == CHANGE_KEEP;
  if (instance->first_child && (kept || (instance->transient && is_move(change))))
    map_put(&capture.containers, instance->id, instance);
  if (instance->next_sibling && kept) map_put(&capture.kept, instance->id, instance);
}

static bool is_saved(const Change *change) {
  if (change->instance->transient) return false;
  return change->kind != CHANGE_SET || !(properties[change->field.property].flags & PROPERTY_UNSAVED);
}

// Saved items and DataStores are large and private, and no rollback takes one back. So they are kept out of history.
static bool is_about_saved_items(const Change *change) {
  return change->instance->class == CLASS_SAVED_ITEM || change->instance->class == CLASS_DATA_NODE ||
         (change->kind == CHANGE_SET && change->field.property == PROP_LAST_SAVED_CHANGE);
}

static void put_without_history(const Change *change) {
  Segment template = capture.template;
  capture_as((Segment){.kind = SEGMENT_REORDERING});
  put(change);
  capture_as(template);
}

static void observe(const Change *change) {
  if (change->is_motion || change->is_simulated || !change->in_game || change->kind == CHANGE_DESTROY) return;
  note_reordering(change);
  if (is_saved(change)) (is_about_saved_items(change) ? put_without_history : put)(change);
}

static Change change_of(const Mover *mover) {
  Field field = motion_field(mover->instance);
  return (Change){CHANGE_SET,
                  mover->instance,
                  mover->author,
                  .in_game = true,
                  .field = field,
                  value_frame(mover->from),
                  instance_get(mover->instance, field)};
}

// A motion is its author's edit, even if a rollback is what ends it. One that ends where it began is no history, but
// must still take back a checkpoint.
static void save_motion(const Mover *mover) {
  if (mover->is_simulated) {
    if (!mover->instance->transient) map_put(&capture.rested, mover->instance->id, &capture);
    return;
  }
  Change change = change_of(mover);
  bool has_moved = !value_equal(&change.before, &change.after);
  if (mover->instance->transient || !(has_moved || mover->has_checkpoint)) return;
  Segment template = capture.template;
  bool is_plain = has_moved && template.kind == SEGMENT_EDITS;
  if (!is_plain) capture_as((Segment){.kind = has_moved ? SEGMENT_EDITS : SEGMENT_REORDERING});
  put(&change);
  if (!is_plain) capture_as(template);
}

static void put_as_it_is(Bytes *out, Instance *instance, Field field) {
  record_put_change(out, &(Change){CHANGE_SET, instance, .field = field, .after = instance_get(instance, field)});
}

size_t capture_poses(Bytes *out) {
  size_t count = 0;
  list_each (Mover, mover, &movers, by_time) {
    if (!mover->is_moving || mover->instance->transient) continue;
    put_as_it_is(out, mover->instance, motion_field(mover->instance));
    if (mover->is_simulated) put_as_it_is(out, mover->instance, field_of(PROP_BUILT_CFRAME));
    mover->has_checkpoint = true;
    count++;
  }
  return count;
}

// Saves the parents of `first` and its later siblings again, which ranks them in order. For an unsaved one, it does so
// for the saved ones under it.
static void reorder_from(Instance *first) {
  for (Instance *instance = first; instance; instance = instance->next_sibling) {
    if (instance->transient) {
      reorder_from(instance->first_child);
    } else if (instance->id >= FIRST_SERIAL) {
      Value parent = value_instance(instance->parent->id);
      put(&(Change){CHANGE_SET, instance, .in_game = true, .field = field_of(PROP_PARENT), parent, parent});
    }
  }
}

static Instance *still_in_game(const MapEntry *note) {
  Instance *instance = note->key ? world_find(note->key) : NULL;
  return instance && instance_in_game(instance) ? instance : NULL;
}

void capture_rests(Bytes *out) {
  for (size_t i = 0; i < capture.rested.capacity; i++)
    if (capture.rested.entries[i].key) map_put(&capture.given, capture.rested.entries[i].key, &capture);
  map_free(&capture.rested);
  for (size_t i = 0; i < capture.given.capacity; i++) {
    Instance *part = still_in_game(&capture.given.entries[i]);
    if (!part || part->transient) continue;
    put_as_it_is(out, part, field_of(PROP_CFRAME));
    put_as_it_is(out, part, field_of(PROP_BUILT_CFRAME));
  }
}

bool capture_has_new_rests(void) { return capture.rested.count; }
void capture_forget_rests(void) { map_free(&capture.given); }

// Finds the earliest kept child of each parent without passing any sibling twice.
static void reorder_kept(void) {
  Map passed = {0}, earliest = {0};
  for (size_t i = 0; i < capture.kept.capacity; i++) {
    Instance *kept = still_in_game(&capture.kept.entries[i]);
    if (!kept || map_get(&passed, kept->id)) continue;
    map_put(&earliest, kept->parent->id, kept);
    for (Instance *at = kept; at && !map_get(&passed, at->id); at = at->next_sibling) map_put(&passed, at->id, at);
  }
  for (size_t i = 0; i < earliest.capacity; i++)
    if (earliest.entries[i].key) reorder_from(earliest.entries[i].value);
  map_free(&passed);
  map_free(&earliest);
}

static void reorder_noted(void) {
  capture_as((Segment){.kind = SEGMENT_REORDERING});
  for (size_t i = 0; i < capture.containers.capacity; i++) {
    Instance *container = still_in_game(&capture.containers.entries[i]);
    if (container) reorder_from(container->first_child);
  }
  reorder_kept();
  capture_as((Segment){.kind = SEGMENT_EDITS});
  map_free(&capture.containers);
  map_free(&capture.kept);
}

Bytes *capture_batch(void) {
  if (capture.containers.count || capture.kept.count) reorder_noted();
  end_segment();
  return &capture.segments;
}

void capture_as(Segment segment) {
  end_segment();
  capture.template = segment;
}

SegmentKind capture_kind(void) { return capture.template.kind; }

void capture_start(void (*on_piece)(Bytes *segments)) {
  capture.on_piece = on_piece;
  motion_on_end = save_motion;
  world_observe_for(observe, ROUTINE_ALL & ~ROUTINE_OUTSIDE);
}

void capture_stop(void) {
  motion_on_end = NULL;
  world_unobserve(observe);
  bytes_free(capture_batch());
  map_free(&capture.rested);
  map_free(&capture.given);
}

uint64_t capture_count(void) { return change_count; }
size_t capture_size(void) { return capture.segments.length; }

#include "wire/world/feed.h"
#include "base/map.h"
#include "edit/fingerprint.h"
#include "wire/world/encode.h"
#include "wire/world/recall.h"

typedef struct {
  uint64_t place;
  FeedItem item; // its id is 0 once it has been listed again
} Entry;

enum {
  KEPT_ENTRIES = 1 << 16, // for pages that return, though every connected page has them
  LAG_ENTRIES = 1 << 20,  // by which a page may be behind, beyond two for each instance
};

static Array(Entry) entries;
static Map positions; // by key_of: one more than the index in `entries`
static size_t compacting_at;
static uint64_t head, forgotten; // the places of the newest entry, and of the newest that has been dropped
static uint64_t furthest;        // no reader has passed it
static uint64_t last_whole;      // the place of the newest entry for a whole instance
static bool is_recording;
static Link readers = EMPTY_LIST(readers);
static FeedReader *credited;

// The section that was last encoded. Most pages are at the same place, and are sent the same bytes.
static struct {
  bool is_valid;
  uint64_t from;
  Bytes bytes;
} shared;

static bool is_whole(FeedItem item) { return item.field.property == PROP_PARENT; }
static FeedItem whole(Id id) { return (FeedItem){id, field_of(PROP_PARENT)}; }
static uint64_t key_of(FeedItem item) { return is_whole(item) ? item.id : field_fingerprint(item.id, item.field); }

static Entry *find(FeedItem item) {
  uintptr_t position = (uintptr_t)map_get(&positions, key_of(item));
  Entry *entry = position ? &entries.items[position - 1] : NULL;
  return entry && entry->item.id == item.id && field_equal(entry->item.field, item.field) ? entry : NULL;
}

static void note_position(size_t index) {
  void *position = (void *)(index + 1); // NOLINT(performance-no-int-to-ptr): the map holds an index
  map_put(&positions, key_of(entries.items[index].item), position);
}

static void strike(Entry *entry) {
  text_release(entry->item.field.name);
  entry->item = (FeedItem){0};
}

static void forget_all(void) {
  array_each (entry, &entries) strike(entry);
  array_free(&entries);
  map_free(&positions);
  forgotten = ++head;
  is_recording = false;
}

static uint64_t slowest_place(void) {
  uint64_t slowest = head;
  list_each (FeedReader, reader, &readers, link)
    if (reader->place >= forgotten && reader->place < slowest) slowest = reader->place;
  return slowest;
}

static void compact(void) {
  array_keep(entry, &entries, entry->item.id);
  uint64_t slowest = slowest_place();
  size_t most = LAG_ENTRIES + 2 * world_instance_count(), left = entries.count;
  for (Entry *entry = entries.items; left > most || (left > KEPT_ENTRIES && entry->place <= slowest); entry++, left--) {
    forgotten = entry->place;
    strike(entry);
  }
  array_keep(entry, &entries, entry->item.id);
  map_free(&positions);
  for (size_t i = 0; i < entries.count; i++) note_position(i);
  compacting_at = 2 * entries.count + KEPT_ENTRIES;
}

static bool is_unread(const Entry *entry) { return entry && entry->place > furthest; }

static bool is_unread_whole(Id id) { return last_whole > furthest && is_unread(find(whole(id))); }

// A reader's own changes may overtake others, so they cannot count on the rotation that it has.
static void credit(FeedItem item) {
  if (item.field.property == PROP_POSITION) item.field = field_of(PROP_CFRAME);
  text_retain(item.field.name);
  array_push(&credited->own, item);
}

static void mark(FeedItem item) {
  if (credited) credit(item);
  Entry *earlier = find(item);
  if (!is_whole(item) && (is_unread(earlier) || is_unread_whole(item.id))) return;
  text_retain(item.field.name);
  if (earlier) strike(earlier);
  array_push(&entries, (Entry){++head, item});
  if (is_whole(item)) last_whole = head;
  note_position(entries.count - 1);
  if (entries.count >= compacting_at) compact();
}

void feed_mark(const Instance *instance, Field field) {
  shared.is_valid = false;
  if (is_recording && encode_sends(instance) && encode_sends_field(instance, field))
    mark((FeedItem){instance->id, field});
}

static void observe_move(const Change *change) {
  Zone before = change->zone_before;
  bool was_sent = before == ZONE_WORKSPACE || before == ZONE_SHARED || change->instance->class == CLASS_PERSON;
  if (!was_sent && !encode_sends(change->instance)) return;
  instance_each_within (item, change->instance) mark(whole(item->id));
}

// A page poses characters and what they hold by itself, so only of a player's building is it sure to have the rotation.
static bool only_shifts(const Change *change) {
  return change->field.property == PROP_CFRAME && change->author.player > 0 && !change->instance->transient &&
         rotations_are_same(&change->before.frame.rotation, &change->after.frame.rotation);
}

static void observe(const Change *change) {
  const Instance *instance = change->instance;
  shared.is_valid = false;
  if (!is_recording) return;
  if (change->kind == CHANGE_SET && change->field.property == PROP_PARENT)
    observe_move(change);
  else if (change->kind == CHANGE_SET && !change->is_motion)
    feed_mark(instance, only_shifts(change) ? field_of(PROP_POSITION) : change->field);
  else if (change->kind == CHANGE_KEEP && encode_sends(instance))
    mark((FeedItem){instance->id, field_of(PROP_NONE)});
  else if (change->kind == CHANGE_DESTROY && (instance->public || instance->personal) && !instance_in_game(instance))
    mark(whole(instance->id));
  // With nobody connected, the feed is kept only while a returning page would gain by it.
  if (list_is_empty(&readers) && head - furthest > KEPT_ENTRIES) forget_all();
}

void feed_open(void) { world_observe(observe); }

void feed_close(void) {
  world_unobserve(observe);
  forget_all();
  bytes_free(&shared.bytes);
  shared.is_valid = false;
}

uint64_t feed_head(void) { return head; }
bool feed_reaches(uint64_t place) { return is_recording && place >= forgotten && place <= head; }

void feed_add_reader(FeedReader *reader, uint64_t place) {
  list_append(&readers, &reader->link);
  reader->place = place;
  furthest = head;
  is_recording = true;
}

static void clear_own(FeedReader *reader) {
  array_each (item, &reader->own) text_release(item->field.name);
  array_free(&reader->own);
}

void feed_remove_reader(FeedReader *reader) {
  list_remove(&reader->link);
  clear_own(reader);
}

void feed_skip(FeedReader *reader) { reader->place = furthest = head; }

void feed_credit(FeedReader *reader) { credited = reader; }

static void put_item(FeedItem item) {
  if (is_whole(item))
    encode_whole(item.id);
  else if (item.field.property || item.field.name)
    encode_field(item.id, item.field);
  else if (item.id)
    encode_kept(item.id);
}

static size_t index_after(uint64_t place) {
  size_t low = 0, high = entries.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (entries.items[middle].place <= place)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Returns the place that it has come to.
static uint64_t put_entries(uint64_t place, Bytes *out, size_t budget) {
  size_t next = index_after(place);
  encode_begin(out);
  do put_item(entries.items[next++].item);
  while (next < entries.count && encode_spent() < budget);
  encode_end();
  return next < entries.count ? entries.items[next - 1].place : head;
}

static void put_next(FeedReader *reader, Bytes *out, size_t budget) {
  if (shared.is_valid && shared.from == reader->place && shared.bytes.length <= budget) {
    bytes_put(out, shared.bytes.data, shared.bytes.length);
    reader->place = head;
    return;
  }
  size_t start = out->length;
  uint64_t from = reader->place;
  reader->place = put_entries(from, out, budget);
  if (reader->place > furthest) furthest = reader->place;
  if (reader->place < head || encode_was_personal()) return;
  shared.is_valid = true;
  shared.from = from;
  shared.bytes.length = 0;
  bytes_put(&shared.bytes, out->data + start, out->length - start);
}

// To send an instance again would put it after the later siblings that the reader has by now.
static bool has_passed(const FeedReader *reader, FeedItem item) {
  const Entry *entry = is_whole(item) ? find(item) : NULL;
  return entry && entry->place <= reader->place;
}

void feed_put(FeedReader *reader, Bytes *out, size_t budget) {
  if (reader->place < head && budget > 0) put_next(reader, out, budget);
  if (reader->own.count == 0) return;
  if (reader->place < head) {
    encode_begin(out);
    array_each (item, &reader->own)
      if (!has_passed(reader, *item)) put_item(*item);
    encode_end();
  }
  clear_own(reader);
}

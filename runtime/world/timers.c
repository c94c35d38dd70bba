// A heap of pending timers. Changing a timer leaves its old entry behind, to be skipped when it comes up.
//
// A large heap is slow, as it outgrows the cache. So once there are many, later timers wait unsorted in a bundle for
// each span of time. The heap has one marker for each bundle, and takes in its timers when that comes up.
#include "world/timers.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/storage.h"
#include "world/world.h"
#include <string.h>

enum { BRANCHES = 4, FEW = 256, SPAN_UNITS = 32, CACHE_LINE = 64 };

typedef Array(Timer) Timers;

static Timers heap;    // a marker has only `due`, so it comes before every timer of its span
static Map bundles;    // of Timers, by the last unit of their span
static size_t entries; // in the heap and the bundles, without the markers
static size_t live;    // those that are not stale
static int64_t now, saved_now, stop = TIME_NEVER;

static inline int compare(const void *first, const void *second) {
  const Timer *a = first, *b = second;
  if (a->due != b->due) return a->due < b->due ? -1 : 1;
  if (a->id != b->id) return a->id < b->id ? -1 : 1;
  return strcmp(a->name->bytes, b->name->bytes);
}

static bool is_stale(const Timer *timer) {
  const Instance *instance = world_find(timer->id);
  if (!instance || !instance_in_game(instance)) return true;
  Value due = instance_get(instance, field_named(FIELD_TIMER, timer->name));
  return due.type != VALUE_INTEGER || due.integer != timer->due;
}

static bool is_marker(const Timer *timer) { return !timer->name; }
static uint64_t bundle_key(int64_t due) { return (uint64_t)due | (SPAN_UNITS - 1); }

static void add_to_heap(Timer timer) {
  array_push(&heap, timer);
  size_t at = heap.count - 1;
  for (; at > 0 && compare(&timer, &heap.items[(at - 1) / BRANCHES]) < 0; at = (at - 1) / BRANCHES)
    heap.items[at] = heap.items[(at - 1) / BRANCHES];
  heap.items[at] = timer;
}

static void add(Timer timer) {
  int64_t span_start = timer.due & -SPAN_UNITS;
  if (++entries <= FEW || span_start <= now) {
    add_to_heap(timer);
    return;
  }
  Timers *bundle = map_get(&bundles, bundle_key(timer.due));
  if (!bundle) {
    map_put(&bundles, bundle_key(timer.due), bundle = must_alloc(sizeof *bundle));
    add_to_heap((Timer){.due = span_start});
  }
  array_push(bundle, timer);
}

// The caller frees the list.
static Timers take_bundle(int64_t due) {
  Timers *kept = map_remove(&bundles, bundle_key(due)), bundle = *kept;
  free(kept);
  return bundle;
}

// Leaves no entry anywhere. The caller frees the list.
static Timers take_all(void) {
  Timers all = {0};
  array_each (entry, &heap) {
    Timers bundle = is_marker(entry) ? take_bundle(entry->due) : (Timers){0};
    if (!is_marker(entry)) array_push(&all, *entry);
    array_each (timer, &bundle) array_push(&all, *timer);
    array_free(&bundle);
  }
  array_free(&heap);
  map_free(&bundles);
  entries = 0;
  return all;
}

// A timer that was changed, and changed back, has two entries that look live. Sorting brings them together.
static void drop_stale_entries(void) {
  Timers all = take_all();
  qsort(all.items, all.count, sizeof(Timer), compare);
  const Timer *kept = NULL;
  array_each (timer, &all) {
    if (is_stale(timer) || (kept && compare(timer, kept) == 0))
      text_release(timer->name);
    else
      add(*(kept = timer));
  }
  array_free(&all);
}

static void push(Timer timer) {
  if (entries > 2 * live + 1024) drop_stale_entries();
  text_retain(timer.name);
  add(timer);
  live++;
}

static Timer pop(void) {
  Timer top = heap.items[0], last = heap.items[--heap.count];
  size_t at = 0;
  for (size_t first; (first = at * BRANCHES + 1) < heap.count;) {
    size_t least = first;
    for (size_t child = first + 1; child < first + BRANCHES && child < heap.count; child++)
      if (compare(&heap.items[child], &heap.items[least]) < 0) least = child;
    if (compare(&heap.items[least], &last) >= 0) break;
    heap.items[at] = heap.items[least];
    at = least;
  }
  heap.items[at] = last;
  return top;
}

static void drop_first(void) {
  text_release(pop().name);
  entries--;
}

static void open_first_bundle(void) {
  Timers bundle = take_bundle(pop().due);
  array_each (timer, &bundle) add_to_heap(*timer);
  array_free(&bundle);
}

static void observe_entering_or_leaving(const Change *change) {
  const Extras *extras = change->instance->extras;
  for (uint32_t i = 0; extras && i < extras->count; i++) {
    const Slot *slot = &extras->slots[i];
    if (slot->field.kind != FIELD_TIMER) continue;
    if (change->kind == CHANGE_ADD) push((Timer){slot->value.integer, change->instance->id, slot->field.name});
    if (change->kind == CHANGE_REMOVE) live--;
  }
}

static void observe(const Change *change) {
  if (change->kind == CHANGE_ADD || change->kind == CHANGE_REMOVE) observe_entering_or_leaving(change);
  if (change->kind != CHANGE_SET || !change->in_game) return;
  if (change->field.property == PROP_SAVED_NOW) timers_move_to(saved_now = change->after.integer);
  if (change->field.kind != FIELD_TIMER) return;
  if (change->before.type != VALUE_NIL) live--;
  if (change->after.type != VALUE_NIL) push((Timer){change->after.integer, change->instance->id, change->field.name});
}

void timers_open(void) { world_observe_for(observe, ROUTINE_NAMED | ROUTINE_PRESENCE); }

void timers_close(void) {
  world_unobserve(observe);
  Timers all = take_all();
  array_each (timer, &all) text_release(timer->name);
  array_free(&all);
  live = 0;
  now = saved_now = 0;
  stop = TIME_NEVER;
}

int64_t timers_now(void) { return now; }
void timers_set_now(int64_t time) { now = time; }
void timers_stop_at(int64_t time) { stop = time; }
bool timers_are_held_back(void) { return live && timers_next_due() == TIME_NEVER; }

void timers_move_to(int64_t time) {
  if (time > stop) time = stop;
  if (time > now) now = time;
}

void timers_save_now(void) {
  if (saved_now == now) return;
  Actor host = actor_on_behalf_of((Author){0}); // This is nobody's change, so that no rollback turns time back.
  const Actor *before = actor_switch(&host);
  world_set_property(world_service(CLASS_CLOCK), PROP_SAVED_NOW, value_integer(now));
  actor_switch(before);
}

Value timers_due_in(int64_t units) { return units < 0 ? NIL : value_integer(now + (units ? units : 1)); }

int64_t timers_left(const Value *due) {
  if (due->type == VALUE_NIL) return -1;
  return due->integer > now ? due->integer - now : 0;
}

int64_t timers_next_due(void) {
  while (heap.count) {
    if (is_marker(heap.items))
      open_first_bundle();
    else if (entries > live && is_stale(heap.items))
      drop_first();
    else
      break;
  }
  return heap.count && heap.items[0].due <= stop ? heap.items[0].due : TIME_NEVER;
}

// Timers that are due together are a subtree at the top of the heap.
static size_t list_due(size_t at, Timer *due, size_t count, size_t room) {
  due[count++] = heap.items[at];
  for (size_t child = at * BRANCHES + 1; child <= at * BRANCHES + BRANCHES && child < heap.count; child++)
    if (heap.items[child].due == due->due && count < room) count = list_due(child, due, count, room);
  return count;
}

size_t timers_peek(Timer *due, size_t room) {
  size_t count = live > FEW ? list_due(0, due, 0, room) : 0;
  const Instance *instances[count + 1];
  for (size_t i = 0; i < count; i++) instances[i] = world_find(due[i].id);
  for (size_t i = 0; i < count; i++) {
    if (!instances[i] || !instances[i]->extras) continue;
    for (size_t at = 0; at < sizeof(Extras) + 2 * sizeof(Slot) + CACHE_LINE; at += CACHE_LINE)
      __builtin_prefetch((const char *)instances[i]->extras + at);
  }
  return count;
}

bool timers_take(int64_t time, Instance **instance, Text **name) {
  if (timers_next_due() > time) return false;
  Timer next = heap.items[0];
  *instance = world_find(next.id);
  *name = value_lend(value_text(next.name)).text;
  drop_first();
  timers_move_to(next.due);
  if (!(*instance)->transient) timers_save_now();
  world_set(*instance, field_named(FIELD_TIMER, *name), NIL);
  return true;
}

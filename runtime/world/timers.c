// A heap of pending timers. Changing a timer leaves its old entry behind, to be skipped when it comes up.
#include "world/timers.h"
#include "base/memory.h"
#include "world/storage.h"
#include "world/world.h"
#include <string.h>

enum { BRANCHES = 4 };

typedef struct {
  int64_t due;
  Id id;
  Text *name;
} Pending;

static Array(Pending) heap;
static size_t live; // entries that are not stale
static int64_t now, saved_now, stop = TIME_NEVER;

static inline int compare(const void *first, const void *second) {
  const Pending *a = first, *b = second;
  if (a->due != b->due) return a->due < b->due ? -1 : 1;
  if (a->id != b->id) return a->id < b->id ? -1 : 1;
  return strcmp(a->name->bytes, b->name->bytes);
}

static bool is_stale(const Pending *pending) {
  const Instance *instance = world_find(pending->id);
  if (!instance || !instance_in_game(instance)) return true;
  Value due = instance_get(instance, field_named(FIELD_TIMER, pending->name));
  return due.type != VALUE_INTEGER || due.integer != pending->due;
}

// Sorting keeps it a heap, as every sorted array is one.
static void drop_stale_entries(void) {
  qsort(heap.items, heap.count, sizeof(Pending), compare);
  size_t kept = 0;
  array_each (pending, &heap) {
    if (is_stale(pending) || (kept && compare(pending, &heap.items[kept - 1]) == 0))
      text_release(pending->name);
    else
      heap.items[kept++] = *pending;
  }
  heap.count = kept;
}

static void push(Pending pending) {
  if (heap.count > 2 * live + 1024) drop_stale_entries();
  pending.name->references++;
  array_push(&heap, pending);
  size_t at = heap.count - 1;
  for (; at > 0 && compare(&pending, &heap.items[(at - 1) / BRANCHES]) < 0; at = (at - 1) / BRANCHES)
    heap.items[at] = heap.items[(at - 1) / BRANCHES];
  heap.items[at] = pending;
  live++;
}

// Prefetches the children of all the siblings that start at `first`, as it is not yet known which sibling comes next.
static void prefetch_children(size_t first) {
  enum { LINE_BYTES = 64, BYTES = sizeof(Pending) * BRANCHES * BRANCHES };
  size_t child = first * BRANCHES + 1;
  if (child + (size_t)BRANCHES * BRANCHES >= heap.count) return;
  for (size_t at = 0; at <= BYTES; at += LINE_BYTES) __builtin_prefetch((const char *)&heap.items[child] + at);
}

static void pop(void) {
  text_release(heap.items[0].name);
  Pending last = heap.items[--heap.count];
  size_t at = 0;
  for (size_t first; (first = at * BRANCHES + 1) < heap.count;) {
    size_t least = first;
    prefetch_children(first);
    for (size_t child = first + 1; child < first + BRANCHES && child < heap.count; child++)
      if (compare(&heap.items[child], &heap.items[least]) < 0) least = child;
    if (compare(&heap.items[least], &last) >= 0) break;
    heap.items[at] = heap.items[least];
    at = least;
  }
  heap.items[at] = last;
}

static void observe_entering_or_leaving(const Change *change) {
  const Extras *extras = change->instance->extras;
  for (uint32_t i = 0; extras && i < extras->count; i++) {
    const Slot *slot = &extras->slots[i];
    if (slot->field.kind != FIELD_TIMER) continue;
    if (change->kind == CHANGE_ADD) push((Pending){slot->value.integer, change->instance->id, slot->field.name});
    if (change->kind == CHANGE_REMOVE) live--;
  }
}

static void observe(const Change *change) {
  if (change->kind == CHANGE_ADD || change->kind == CHANGE_REMOVE) observe_entering_or_leaving(change);
  if (change->kind != CHANGE_SET || !change->in_game) return;
  if (change->field.property == PROP_SAVED_NOW) timers_move_to(saved_now = change->after.integer);
  if (change->field.kind != FIELD_TIMER) return;
  if (change->before.type != VALUE_NIL) live--;
  if (change->after.type != VALUE_NIL) push((Pending){change->after.integer, change->instance->id, change->field.name});
}

void timers_open(void) { world_observe_for(observe, ROUTINE_NAMED | ROUTINE_PRESENCE); }

void timers_close(void) {
  world_unobserve(observe);
  array_each (pending, &heap) text_release(pending->name);
  array_free(&heap);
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
  while (heap.count > live && is_stale(&heap.items[0])) pop();
  return heap.count && heap.items[0].due <= stop ? heap.items[0].due : TIME_NEVER;
}

// Timers that are due together are a subtree at the top of the heap.
static size_t list_due(size_t at, Id *ids, size_t count, size_t room) {
  if (at >= heap.count || heap.items[at].due != heap.items[0].due || count == room) return count;
  ids[count++] = heap.items[at].id;
  for (size_t child = at * BRANCHES + 1; child <= at * BRANCHES + BRANCHES; child++)
    count = list_due(child, ids, count, room);
  return count;
}

size_t timers_peek(Id *ids, size_t room) {
  size_t count = list_due(0, ids, 0, room);
  for (size_t i = 0; i < count; i++) {
    const Instance *instance = world_find(ids[i]);
    if (!instance || !instance->extras) continue;
    __builtin_prefetch(instance->extras->slots);
    __builtin_prefetch(instance->extras->slots + 1);
  }
  return count;
}

bool timers_take(int64_t time, Instance **instance, Text **name) {
  if (timers_next_due() > time) return false;
  Pending next = heap.items[0];
  *instance = world_find(next.id);
  *name = value_lend(value_text(next.name)).text;
  pop();
  timers_move_to(next.due);
  if (!(*instance)->transient) timers_save_now();
  world_set(*instance, field_named(FIELD_TIMER, *name), NIL);
  return true;
}

// The alarms are a binary heap. Each job knows its place, so that it can be cancelled.
#include "process/alarms.h"

static Array(Job *) heap;

static Job **slot(size_t place) { return &heap.items[place - 1]; }
static bool is_before(const Job *a, const Job *b) { return a->due != b->due ? a->due < b->due : a->order < b->order; }

static void put(Job *job, size_t place) {
  *slot(place) = job;
  job->place_in_heap = place;
}

static void sift(Job *job, size_t place) {
  for (; place > 1 && is_before(job, *slot(place / 2)); place /= 2) put(*slot(place / 2), place);
  for (size_t child; (child = place * 2) <= heap.count; place = child) {
    if (child < heap.count && is_before(*slot(child + 1), *slot(child))) child++;
    if (!is_before(*slot(child), job)) break;
    put(*slot(child), place);
  }
  put(job, place);
}

void alarms_add(Job *job) {
  array_push(&heap, job);
  sift(job, heap.count);
}

void alarms_remove(Job *job) {
  if (!job->place_in_heap) return;
  Job *last = heap.items[--heap.count];
  if (last != job) sift(last, job->place_in_heap);
  job->place_in_heap = 0;
}

Job *alarms_first(void) { return heap.count ? heap.items[0] : NULL; }

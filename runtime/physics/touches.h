// Touched and TouchEnded between parts, of which one at least is awake. play/touch.h has those of characters.
#pragma once
#include "world/instance.h"

#define TOUCH_GAP 0.03F // studs within which parts touch

bool touches_are_heard(const Instance *a, const Instance *b);
// Whether a script would hear of it if the two touched.
static inline bool touches_matter(const Instance *a, const Instance *b) {
  return (a->watched || b->watched) && touches_are_heard(a, b);
}

// Says that they have touched in this tick.
void touches_note(const Instance *a, const Instance *b);
// Says that an awake part is near another, and has not yet made this tick's move.
void touches_watch(const Instance *moving, const Instance *other);
// Fires the events, once the parts have moved and before any falls asleep.
void touches_tick(void);
void touches_close(void);

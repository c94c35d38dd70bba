// Brings the rules of characters together for play.c: their observers, and their part of the tick.
#pragma once
#include "world/world.h"

void bodies_open(void);
void bodies_observe(const Change *change);
// The first is for a page too.
void bodies_tick_gaits(void);
void bodies_tick(void);
double bodies_next_work(void);
// Whether the ticks to come will fire an event by themselves, such as CharacterAdded or MoveToFinished. A body that a
// conveyor keeps moving does not count, since that never ends.
bool bodies_have_event_due(void);
void bodies_close(void);

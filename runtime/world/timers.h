// World time, in whole units, and the timers of timed properties. A timer is a field of its instance, so it is saved
// with it; it is pending while the instance is in the game. Costs follow the timers that fire, not the world's size.
#pragma once
#include "world/world.h"

#define TIME_LIMIT ((int64_t)1 << 53)
#define TIME_NEVER INT64_MAX

int64_t timers_now(void);
// Never moves time back.
void timers_move_to(int64_t time);
// For a replica, whose server may have restarted from an earlier time.
void timers_set_now(int64_t time);
// Until the world closes, time goes no further than this, and later timers are never due.
void timers_stop_at(int64_t time);
// Whether there are timers, and all of them lie beyond that.
bool timers_are_held_back(void);
// Records the time in the world, where the store finds it.
void timers_save_now(void);

// The value of a FIELD_TIMER that fires `units` from now, 0 counting as 1; nil if that is negative.
// Before a saved instance gets one, call timers_save_now.
Value timers_due_in(int64_t units);
// The units left of such a value, or -1.
int64_t timers_left(const Value *due);

// When the next timer is due, or TIME_NEVER.
int64_t timers_next_due(void);

typedef struct {
  int64_t due;
  Id id;
  Text *name;
} Timer;

// Lists some of the timers that are due next, and starts fetching their instances from memory. Call timers_next_due
// first. It lists none while there are so few timers that they stay in the cache.
size_t timers_peek(Timer *due, size_t room);
// Moves time to the next timer and removes it, if it is due by `time`. Timers due together come by serial number,
// then by name. The name is a temporary.
bool timers_take(int64_t time, Instance **instance, Text **name);

// The world calls these as it opens and closes.
void timers_open(void);
void timers_close(void);

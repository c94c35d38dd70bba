// Moves world time and fires its timers. What moves it is the real clock, the absence of holds, or a spec.
#pragma once
#include "process/job.h"

void clock_open(void);
// Tells the clock the host's time, in seconds. World time moves on as far as it can without passing a timer.
void clock_follow(double now);
// Fires the timers that are due, and calls `settle` after each. Then makes ready the jobs whose time has come.
void clock_tick(void (*settle)(void));
// The host's time at which clock_tick next has work to do, or INFINITY.
double clock_next_work(void);

// Has world time run `units` further, whatever the Clock's mode, and then makes the job ready.
void clock_await(Job *job, int64_t units);
bool clock_is_awaited(void);

// What time() and tick() return. In a page they follow the server's.
double clock_seconds(void);
double clock_unix_seconds(void);
// Sets the date, which goes on from there.
void clock_set_unix_seconds(double seconds);

// All that a page needs to keep the server's time by itself.
typedef struct {
  int64_t units;       // world time
  double fraction;     // of the next unit
  double unit_seconds; // 0 while world time does not follow the real clock
  double seconds, unix_seconds;
} ClockReading;

ClockReading clock_read(void);
// The world time, in whole units, at which a clock stands that long after the reading.
int64_t clock_project(const ClockReading *reading, double seconds);
// For a page, whose time comes only from the last reading that it adopted, and which fires no timer by itself.
void clock_adopt(const ClockReading *reading);

// A page sets this, to give the serial number of an instance that it has under another id, or 0.
extern Id (*clock_serial_of)(Id id);
// Whether the first one's timers fire before the second one's, when both are due in one unit.
bool clock_fires_before(Id first, Id second);

// The real clock, which a server runs by.
#pragma once
#include <sys/time.h>

// Makes this moment 0.
void clock_start(void);
// Returns the seconds since clock_start.
double clock_now(void);
// Returns the seconds as a delay for libevent, between 0 and a day.
struct timeval clock_interval(double seconds);

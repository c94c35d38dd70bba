// The server's main loop: it reads sockets, runs ticks, and rests when there is nothing to do.
#pragma once
#include <event2/event.h>
#include <stdbool.h>

// Returns once an event's handler has set `*stopping`.
void serve_until(struct event_base *base, const bool *stopping);

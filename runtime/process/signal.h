// Signals. Firing only queues: handlers run at the next scheduler_settle, each in a thread of its own, in the order in
// which they connected. Changes to the world fire their signals by themselves.
#pragma once
#include "process/process.h"

typedef struct {
  Id instance;
  EventId event;
  Text *name; // tells apart the signals of an event that has no name of its own; else NULL
} Signal;

static inline Signal signal_of(const Instance *instance, EventId event) { return (Signal){instance->id, event, NULL}; }

bool signal_is_heard(Signal signal);

// The arguments are retained. A handler is skipped if its process cannot see the first argument, if that is an
// instance.
void signal_fire(Signal signal, const Value *arguments, int count);
// The same, for the tools of one player alone.
void signal_fire_for(const Editor *editor, Signal signal, const Value *arguments, int count);
// With no arguments, unless this signal is already queued.
void signal_fire_once(Signal signal);

// Connects the function on top of the stack, which it pops, for the current process. Returns the connection's number.
uint64_t signal_connect(lua_State *L, Signal signal, bool once);
// Connects a thread that is parked under `ticket`, to be resumed with the arguments of the next firing.
void signal_await(Signal signal, uint64_t ticket);
// Cancels the calls already queued, too.
void signal_disconnect(uint64_t connection);
void signal_disconnect_all(Signal signal);
bool signal_is_connected(uint64_t connection);
// The process of its first connection, or NULL.
Process *signal_listener(Signal signal);

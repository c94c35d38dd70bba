// Signals. Firing only queues: handlers run at the next scheduler_settle, each in a thread of its own, in the order in
// which they connected. Changes to the world fire their signals by themselves.
#pragma once
#include "process/connection.h"

struct Firing;

static inline bool signal_is_heard(Signal signal) { return connections_first(signal) != NULL; }

// The arguments are retained. A handler is skipped if its process cannot see the first argument, if that is an
// instance.
void signal_fire(Signal signal, const Value *arguments, int count);
// The same, for the tools of one player alone.
void signal_fire_for(const Editor *editor, Signal signal, const Value *arguments, int count);
// With this for `editor`, only processes that have no player hear it.
extern const Editor signal_server;
// While this is not 0, what is fired is heard only by that player's LocalScripts.
extern UserId signal_side;
// Fires the signal with no arguments, unless it is already queued.
void signal_fire_once(Signal signal);

// If it is set, this hears each firing of an event that event_is_relayed, whether or not anyone listens here.
extern void (*signal_relay)(Signal signal, const Value *arguments, int count);
// Fires what the server has relayed, even if the changes that came with it have destroyed the instance. Returns the
// queued job, or NULL if nobody listens.
struct Job *signal_fire_relayed(Signal signal, const Value *arguments, int count);

// If it is set, this hears of each firing as it is queued.
extern void (*signal_on_queued)(struct Firing *firing);
// Has the current process hear a queued firing now, from inside a binding, and not again later.
void signal_deliver_own(lua_State *L, struct Firing *firing);

// Connects the function on top of the stack, which it pops, for the current process. Returns the connection's number.
uint64_t signal_connect(lua_State *L, Signal signal, bool once);
// Connects a thread that is parked under `ticket`, to be resumed with the arguments of the next firing.
void signal_await(Signal signal, uint64_t ticket);
void signal_disconnect_all(Signal signal);
bool signal_is_connected(uint64_t connection);

// What was fired before an instance was destroyed still reaches its handlers. So the instance is only noted at first,
// and the scheduler has its connections ended once nothing is queued.
void signal_note_destroyed(Id id);
void signal_disconnect_destroyed(void);
void signal_close(void);

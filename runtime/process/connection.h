// Who listens to which signal. This module only keeps the connections: signal.h fires signals and delivers them.
#pragma once
#include "process/process.h"

typedef struct {
  Id instance;
  EventId event;
  Text *name; // tells apart the signals of an event that has no name of its own; else NULL
} Signal;

static inline Signal signal_of(const Instance *instance, EventId event) { return (Signal){instance->id, event, NULL}; }

// Whether it is an event that only the server can fire, and that a tool may hear. The server relays those to each page
// that listens. A page fires all the others itself.
bool event_is_relayed(EventId event);

// How many connections to such events the tools of one player may have.
enum { RELAYED_LIMIT = 50000 };

// A signal that has connections. Signals with a name hang under the topic of their instance and event.
typedef struct Topic {
  Signal signal;
  Link connections;
  Link of_relayed; // see connections_relayed
  Map named;
  struct Topic *parent;
  bool queued_once;  // see signal_fire_once
  bool is_announced; // a page has told the server that it listens
} Topic;

typedef struct {
  uint64_t serial;
  Link of_topic, of_process;
  Topic *topic;
  Process *process;
  int function;    // a registry reference; or else
  uint64_t ticket; // a parked thread
  UserId listener; // the player against whose RELAYED_LIMIT it counts, or 0
  bool once;
} Connection;

// Connections and firings are numbered from this one counter, so that a firing can tell which connections came later.
extern uint64_t signal_last_serial;

// The topics of relayed events that tools listen to, by `of_relayed`, and a number that grows when those gain or lose a
// connection.
extern Link connections_relayed;
extern uint64_t connections_relayed_changes;
// Whether RELAYED_LIMIT lets the current process connect to the signal.
bool connection_has_room(Signal signal);

// These return NULL if there is none. A NULL name finds the topic of the event itself.
Topic *connections_topic(Signal signal);
Connection *connections_first(Signal signal);
// The first of that player's tools and LocalScripts; of any process if `player` is 0.
Connection *connections_first_for(Signal signal, UserId player);
Connection *connection_find(uint64_t serial);

// Connects the current process. `wanted` gives the function or the ticket, and `once`. Returns the connection's number.
uint64_t connection_add(Signal signal, Connection wanted);
// Cancels the calls already queued, too. Does nothing if the connection has ended.
void signal_disconnect(uint64_t connection);
void connections_remove_all_of(Process *process);
void connections_close(void);

// How many parked threads wait for that event, of any instance.
size_t connections_waiting_threads(EventId event);
// Starts fetching from memory what connections_topic reads first.
void connections_prefetch(Id instance, EventId event);

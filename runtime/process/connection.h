// Who listens to which signal. This module only keeps the connections: signal.h fires signals and delivers them.
#pragma once
#include "process/process.h"

typedef struct {
  Id instance;
  EventId event;
  Text *name; // tells apart the signals of an event that has no name of its own; else NULL
} Signal;

static inline Signal signal_of(const Instance *instance, EventId event) { return (Signal){instance->id, event, NULL}; }

// A signal that has connections. Signals with a name hang under the topic of their instance and event.
typedef struct Topic {
  Signal signal;
  Link connections;
  Map named;
  struct Topic *parent;
  bool queued_once; // see signal_fire_once
} Topic;

typedef struct {
  uint64_t serial;
  Link of_topic, of_process;
  Topic *topic;
  Process *process;
  int function;    // a registry reference; or else
  uint64_t ticket; // a parked thread
  bool once;
} Connection;

// Connections and firings are numbered from this one counter, so that a firing can tell which connections came later.
extern uint64_t signal_last_serial;

// These return NULL if there is none. A NULL name finds the topic of the event itself.
Topic *connections_topic(Signal signal);
Connection *connections_first(Signal signal);
Connection *connection_find(uint64_t serial);

// Connects the current process. `wanted` gives the function or the ticket, and `once`. Returns the connection's number.
uint64_t connection_add(Signal signal, Connection wanted);
// Cancels the calls already queued, too. Does nothing if the connection has ended.
void signal_disconnect(uint64_t connection);
void connections_remove_all_of(Process *process);
void connections_close(void);

// How many parked threads wait for that event, of any instance.
size_t connections_waiting_threads(EventId event);
// Starts fetching from memory what firing that event of these instances will need.
void connections_prefetch(const Id *instances, size_t count, EventId event);

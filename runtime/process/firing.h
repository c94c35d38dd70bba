// One firing of a signal, or any other values that wait to be passed to a thread.
#pragma once
#include "process/connection.h"

typedef struct Firing {
  Signal signal;
  uint64_t serial; // connections made later do not hear it
  uint64_t cause;  // the serial number of the process that fired it, or 0
  uint64_t served; // that of a process whose handlers have heard it already, or 0
  UserId only_for; // the player whose tools alone hear it, or 0
  UserId side;     // the player whose LocalScripts alone hear it, or 0
  int references, count;
  Value values[];
} Firing;

// Retains the values, and keeps the instances among them from being freed. The firing has one reference.
Firing *firing_new(const Value *values, int count);
void firing_release(Firing *firing);
// Pushes the values onto a thread of the current process, and returns how many they are.
int firing_push(const Firing *firing, lua_State *thread);

// The instance that a value names, or NULL.
static inline Instance *firing_instance(const Value *value) {
  return value->type == VALUE_INSTANCE ? world_find(value->id) : NULL;
}

// Named connections that run in the order of their priorities: those of BindAction and of BindToRenderStep. A player's
// LocalScripts share the names, and a binding ends with the script that made it.
#pragma once
#include "play/player.h"
#include "process/connection.h"

enum { BINDINGS_LIMIT = 1000 }; // for each player

typedef struct {
  EventId event; // EVENT_ACTION_OFFERED or EVENT_RENDER_STEPPED
  Text *name;
  double priority;
  uint64_t connection;
  Id gui; // holds its touch button, and is destroyed with it; or 0
} Binding;

typedef Array(Binding) Bindings;

// Takes over a new connection. Actions run from the highest priority down, and the newest first among equals. Render
// steps run in the opposite order, and ahead of plain connections. Returns false, and disconnects it, past the limit.
bool bindings_add(Player *player, Binding binding);
// NULL if there is none. A NULL name finds any.
const Binding *bindings_find(const Player *player, EventId event, const Text *name);
// Ends those of that name; all if it is NULL.
void bindings_remove(Player *player, EventId event, const Text *name);
// Ends those that the process made.
void bindings_remove_made_by(Player *player, const Process *process);

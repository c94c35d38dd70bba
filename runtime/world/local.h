// What LocalScripts change stays on their player's side. The world holds one side, and each other side is a list of the
// fields in which it differs:
//
//   `spec`, `run`, `play`   The world is the server's. A player's side, named by the UserId, has that player's values.
//   a page                  The world is its player's. SERVERS_SIDE has the values that LocalScripts have replaced.
//
// What a LocalScript makes needs no list. It is a real instance that is `local`, and that others are not shown.
// process/side.h writes a player's side, and wire/world/divergence.h keeps the server's.
#pragma once
#include "base/memory.h"
#include "world/model.h"

enum { SERVERS_SIDE = -1 };

typedef struct Difference {
  Instance *instance; // held
  Field field;
  Value value;
  Text *pack;        // whose script caused it; NULL for the operator's
  bool is_destroyed; // for Parent: a LocalScript has destroyed the instance
  struct Difference *next_of_instance;
} Difference;

typedef Array(Difference *) Differences;

// The current actor, as it acts on that player's side.
static inline Actor actor_on_side(UserId side) {
  Actor moved = *actor;
  moved.side = side;
  return moved;
}

// Whether the side differs from the world at all. Side 0 is the world itself.
bool local_differs(UserId side);
// These return NULL if there is none.
Difference *local_first(UserId side, const Instance *instance);
Difference *local_difference(UserId side, const Instance *instance, Field field);
// The caller frees the list.
Differences local_list(UserId side);

// The field is not a view. When the world's own value changes, each player's difference is dropped.
Difference *local_put(UserId side, Instance *instance, Field field, Value value);
void local_drop(UserId side, Difference *difference);
void local_drop_instance(UserId side, const Instance *instance);
void local_drop_all(UserId side);
void local_close(void);

// These read the world as that side has it. The field may be a view.
Value local_get(UserId side, const Instance *instance, Field field);
Lens local_lens(UserId side);
Instance *local_parent(UserId side, const Instance *instance);
bool local_is_within(UserId side, const Instance *instance, const Instance *root);
// The child after that one, or the first for NULL. Other players' local instances are among them.
Instance *local_next_child(UserId side, const Instance *parent, const Instance *child);
// As instance_next and instance_after.
Instance *local_next(UserId side, const Instance *instance, const Instance *root);
Instance *local_after(UserId side, const Instance *instance, const Instance *root);

// Whether a LocalScript of that player has taken the instance out of the game, or has destroyed it. In a page too.
bool local_is_removed(UserId side, const Instance *instance);
bool local_is_destroyed(UserId side, const Instance *instance);

// When many pages join a large world at once, as after a restart, each piece of the snapshot's walk is encoded once and
// sent to all of them, for as long as the world would give the same records.
#pragma once
#include "base/bytes.h"
#include "world/world.h"

typedef struct {
  Bytes section;
  Id next;       // where the walk goes on; 0 at its end
  size_t walked; // instances that it sends
} WalkPiece;

// The piece that starts at the instance, if there is one and it is still true.
const WalkPiece *pieces_find(Id start);

// Begins to note the instances that a walk visits, whether or not it sends them.
void pieces_begin(void);
void pieces_note(const Instance *visited);
// Keeps the section that they gave, if there is room. `next` may be NULL.
void pieces_keep(Id start, Reader section, const Instance *next, size_t walked);

// Must be told of every change while there are pieces.
void pieces_observe(const Change *change);
void pieces_forget(void);

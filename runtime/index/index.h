// The spatial index of the parts in the workspace. It knows solids and nothing of instances.
// Edits are cheap: the index may put off its work until a query or index_settle needs it.
#pragma once
#include "math/solid.h"

// Lives inside its part, at a fixed address while it is indexed.
typedef struct {
  Solid solid;   // finite
  uint32_t slot; // the index's own
} IndexEntry;

// Says whether a ray may hit the entry; for an overlap, takes a result and says whether to go on.
// It must not edit the index.
typedef bool (*IndexVisitor)(const IndexEntry *entry, void *context);

void index_add(IndexEntry *entry);
void index_moved(IndexEntry *entry); // after any change to its solid
void index_remove(IndexEntry *entry);
void index_clear(void); // forgets every entry without touching it

// How many edits are put off, and doing them now.
size_t index_backlog(void);
void index_settle(void);

// The nearest accepted entry along a unit direction, or NULL. A NULL `accept` takes all.
const IndexEntry *index_raycast(Vec3 origin, Vec3 direction, float range, IndexVisitor accept, void *context,
                                SolidHit *hit);
// Entries whose own (turned) boxes overlap the box, or the ball.
void index_overlap_box(const CFrame *frame, Vec3 size, IndexVisitor found, void *context);
void index_overlap_ball(Vec3 centre, float radius, IndexVisitor found, void *context);

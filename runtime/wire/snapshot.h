// Sends the world to one joining player, a piece at a time: first the parts nearby, then a walk of the workspace. Each
// piece is read from the live world, and the player gets the feed from the start, so the copy ends up current.
#pragma once
#include "base/bytes.h"
#include "math/vector.h"

typedef struct Snapshot Snapshot;

Snapshot *snapshot_new(Vec3 centre);
void snapshot_free(Snapshot *snapshot);

// Appends a section of about `limit` bytes, and a "loading" message. Returns false if that was the last piece.
bool snapshot_put_next(Snapshot *snapshot, Bytes *out, size_t limit);

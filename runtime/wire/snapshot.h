// The world for one joiner, a piece at a time: the parts near her, then a walk of the workspace. Each piece is read
// from the live world, and she gets the feed from the start, so she ends with the world as it is by then.
#pragma once
#include "base/bytes.h"
#include "math/vector.h"

typedef struct Snapshot Snapshot;

Snapshot *snapshot_new(Vec3 centre);
void snapshot_free(Snapshot *snapshot);

// Appends a section of about `limit` bytes, and a "loading" message. False once that was the last.
bool snapshot_put_next(Snapshot *snapshot, Bytes *out, size_t limit);

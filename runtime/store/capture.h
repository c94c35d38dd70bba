// Watches the world, and turns the changes that must be saved into journal segments.
#pragma once
#include "store/journal.h"

// A large batch is not held whole: `on_piece` gets its segments a megabyte at a time, from inside a change, and must
// empty them.
void capture_start(void (*on_piece)(Bytes *segments));
void capture_stop(void);

// How many changes it has seen in all.
uint64_t capture_count(void);
size_t capture_size(void);

// Ends a batch and returns its segments, which the caller must empty.
Bytes *capture_batch(void);

// Appends a change for each saved instance that is moving, which sets its pose as it is now. Returns how many.
size_t capture_poses(Bytes *out);

// What physics has moved never enters the journal. When it rests it is listed, until its pose is known to be in its
// row. This appends changes for all of the list.
void capture_rests(Bytes *out);
// Whether some part has come to rest since the last capture_rests.
bool capture_has_new_rests(void);
// Call this once what capture_rests last gave is on the disk.
void capture_forget_rests(void);

// What later changes are saved as: the segment's kind and `undoes`, and its time and player unless those are 0.
void capture_as(Segment segment);
SegmentKind capture_kind(void);

// What has changed in the world that pages hold. The feed is one list for all of them, with each field and each
// instance at the place of its last change. It holds no values: those are read when they are sent. So a page that is
// behind gets the latest state and no backlog, and a page that returns gets only what it has missed.
//
// A part that a player moves without turning it is listed by its Position, apart from any entry for its CFrame.
//
// When an instance moves, all that it holds is listed again, parents first. So a page that reads in order always has a
// parent before its children, and children in their order.
#pragma once
#include "base/bytes.h"
#include "base/list.h"
#include "base/memory.h"
#include "world/world.h"

typedef struct {
  Id id;
  Field field; // Parent stands for the whole instance, and no property for its being kept
} FeedItem;

typedef struct {
  uint64_t place; // it has been sent everything up to here
  Array(FeedItem) own;
  Link link;
} FeedReader;

void feed_open(void);
void feed_close(void);

// The place of the newest change.
uint64_t feed_head(void);
// Whether the feed still holds everything after that place.
bool feed_reaches(uint64_t place);

// A zeroed reader starts at a place that the feed reaches. One that falls very far behind loses that.
void feed_add_reader(FeedReader *reader, uint64_t place);
void feed_remove_reader(FeedReader *reader);
// Has the reader skip to the head.
void feed_skip(FeedReader *reader);

// Until this is called with NULL, changes are that reader's own.
void feed_credit(FeedReader *reader);

// Has every page sent the field's exact value.
void feed_mark(const Instance *instance, Field field);

// Appends the reader's next changes, in about `budget` bytes, and its own changes whatever the budget.
void feed_put(FeedReader *reader, Bytes *out, size_t budget);

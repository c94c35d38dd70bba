// What packs keep in their DataStores. It is a tree of DataNodes under Records: a pack, its stores, and their entries.
// So it is saved, backed up and recovered with the rest of the world, but it has no history.
#pragma once
#include "base/memory.h"
#include "world/world.h"

typedef struct {
  Text *pack, *store, *key;
} DataPath;

typedef struct {
  Text *content, *info;
  double score;
} DataValue;

// Entries are in order of score, and then of key.
typedef struct {
  bool descending;
  size_t most;           // at least 1
  double least, highest; // of the scores
  const Text *prefix;    // of the keys
  const Text *after_key; // if it is not NULL, the page begins after this key with that score
  double after_score;
} DataQuery;

typedef Array(Instance *) DataEntries;

void data_open(void);
void data_close(void);

// Returns NULL if there is none. Without a key this finds the store, and without a store the pack.
Instance *data_find(DataPath path);
// Fails if the pack would hold more than its limit.
bool data_put(DataPath path, DataValue value, Problem *problem);
void data_remove(DataPath path);
// Lists some of the children of a node, which may be NULL. The caller frees the array.
DataEntries data_page(const Instance *node, const DataQuery *query);

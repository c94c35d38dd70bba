// What packs keep in their DataStores. It is a tree of DataNodes under Records: a pack, its stores, and their entries.
// So it is saved, backed up and recovered with the rest of the world, but it has no history.
#pragma once
#include "play/ranking.h"
#include "world/world.h"

typedef struct {
  Text *pack, *store, *key;
} DataPath;

typedef struct {
  Text *content, *info;
  double score;
} DataValue;

void data_open(void);
void data_close(void);

// Returns NULL if there is none. Without a key this finds the store, and without a store the pack.
Instance *data_find(DataPath path);
// Fails if the pack would hold more than its limit.
bool data_put(DataPath path, DataValue value, Problem *problem);
void data_remove(DataPath path);
// Lists some of a store's keys. The caller frees the array.
Ranks data_page(DataPath store, const RankingQuery *query);

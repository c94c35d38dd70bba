// The keys of one DataStore, in order of score and then of key. A zeroed Ranking is empty.
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <stdbool.h>

// A ranking borrows the key.
typedef struct {
  double score;
  Text *key;
} Rank;

typedef Array(Rank) Ranks;

// The ranks lie in short runs, none of them empty, so that a change moves few of them.
typedef Array(Ranks) Ranking;

typedef struct {
  bool descending;
  size_t most;
  double least, highest; // of the scores
  Text *prefix;          // of the keys. It must be empty unless the page ascends, and `least` equals `highest`
  Rank after;            // If it has a key, the page begins after this.
} RankingQuery;

void ranking_add(Ranking *ranking, Rank rank);
// The rank must be there.
void ranking_remove(Ranking *ranking, Rank rank);
void ranking_free(Ranking *ranking);

// The caller frees the array.
Ranks ranking_page(const Ranking *ranking, const RankingQuery *query);

#include "play/ranking.h"
#include <math.h>

enum { LONGEST_RUN = 256 };

// The gap before a rank, or after the last of a run.
typedef struct {
  size_t run, index;
} Gap;

// No key comes before every key.
static int compare(Rank a, Rank b) {
  if (a.score != b.score) return a.score < b.score ? -1 : 1;
  return strcmp(a.key->bytes, b.key ? b.key->bytes : "");
}

// Finds the gap that parts what comes before the rank from the rest. The ranking must not be empty.
static Gap gap_before(const Ranking *ranking, Rank rank) {
  Gap gap = {0};
  for (size_t end = ranking->count - 1; gap.run < end;) {
    size_t middle = (gap.run + end) / 2;
    const Ranks *run = &ranking->items[middle];
    if (compare(run->items[run->count - 1], rank) < 0)
      gap.run = middle + 1;
    else
      end = middle;
  }
  const Ranks *run = &ranking->items[gap.run];
  for (size_t end = run->count; gap.index < end;) {
    size_t middle = (gap.index + end) / 2;
    if (compare(run->items[middle], rank) < 0)
      gap.index = middle + 1;
    else
      end = middle;
  }
  return gap;
}

static void split(Ranking *ranking, size_t at) {
  Ranks *run = &ranking->items[at], upper = {0};
  for (size_t i = run->count / 2; i < run->count; i++) array_push(&upper, run->items[i]);
  run->count /= 2;
  array_insert(ranking, at + 1, upper);
}

void ranking_add(Ranking *ranking, Rank rank) {
  Gap gap = ranking->count ? gap_before(ranking, rank) : (Gap){0};
  if (!ranking->count) array_push(ranking, (Ranks){0});
  array_insert(&ranking->items[gap.run], gap.index, rank);
  if (ranking->items[gap.run].count == LONGEST_RUN) split(ranking, gap.run);
}

void ranking_remove(Ranking *ranking, Rank rank) {
  Gap gap = gap_before(ranking, rank);
  Ranks *run = &ranking->items[gap.run];
  array_remove(run, run->items + gap.index);
  if (run->count) return;
  array_free(run);
  array_remove(ranking, run);
}

void ranking_free(Ranking *ranking) {
  array_each (run, ranking) array_free(run);
  array_free(ranking);
}

// These two move the gap over one rank, and return that. At the end of the ranking they return NULL.
static const Rank *step_up(const Ranking *ranking, Gap *gap) {
  if (gap->index == ranking->items[gap->run].count) *gap = (Gap){gap->run + 1, 0};
  return gap->run < ranking->count ? &ranking->items[gap->run].items[gap->index++] : NULL;
}

static const Rank *step_down(const Ranking *ranking, Gap *gap) {
  if (gap->index == 0 && gap->run == 0) return NULL;
  if (gap->index == 0) *gap = (Gap){gap->run - 1, ranking->items[gap->run - 1].count};
  return &ranking->items[gap->run].items[--gap->index];
}

static Rank start_of(const RankingQuery *query) {
  if (query->after.key) return query->after;
  return query->descending ? (Rank){nextafter(query->highest, INFINITY), NULL} : (Rank){query->least, query->prefix};
}

static bool matches(Rank rank, const RankingQuery *query) {
  return rank.score >= query->least && rank.score <= query->highest &&
         strncmp(rank.key->bytes, query->prefix->bytes, query->prefix->length) == 0;
}

Ranks ranking_page(const Ranking *ranking, const RankingQuery *query) {
  Ranks page = {0};
  if (!ranking->count) return page;
  Gap gap = gap_before(ranking, start_of(query));
  while (page.count < query->most) {
    const Rank *rank = (query->descending ? step_down : step_up)(ranking, &gap);
    if (!rank || !matches(*rank, query)) break;
    if (!query->after.key || compare(*rank, query->after) != 0) array_push(&page, *rank);
  }
  return page;
}

#include "store/shares.h"
#include "base/map.h"
#include "edit/fingerprint.h"
#include "store/archive.h"

enum { WEEK_MILLISECONDS = 7 * 24 * 3600 * 1000 };

typedef enum { POOL_PLAYERS, POOL_SCRIPTS, POOL_REST, POOL_COUNT } PoolId;

typedef struct {
  PoolId pool;
  UserId player;
  Bytes pack;
  int64_t bytes;
  int64_t forgotten_until; // the time of the latest row that has been forgotten just now
} Holding;

typedef struct {
  Database *database;
  int64_t now;
  Map by_account;
  Array(Holding *) holdings;
  int64_t shares[POOL_COUNT];
} Census;

static PoolId pool_of(const Census *census, const Segment *segment) {
  if (census->now - (int64_t)segment->milliseconds > WEEK_MILLISECONDS) return POOL_REST;
  if (segment->kind == SEGMENT_CLEAR) return POOL_SCRIPTS;
  if (segment->player > 0) return segment->owner == segment->player ? POOL_REST : POOL_PLAYERS;
  return segment->owner > 0 || !reader_is_empty(segment->pack) ? POOL_SCRIPTS : POOL_REST;
}

static Holding *holding_of(Census *census, const Segment *segment) {
  PoolId pool = pool_of(census, segment);
  int64_t numbers[] = {pool, segment->player, pool == POOL_SCRIPTS ? segment->owner : 0};
  uint64_t key = fingerprint(0, reader_of(numbers, sizeof numbers));
  key = (pool == POOL_PLAYERS ? key : fingerprint(key, segment->pack)) | 1ULL << 63;
  Holding *holding = map_get(&census->by_account, key);
  if (holding) return holding;
  holding = must_alloc(sizeof *holding);
  *holding = (Holding){pool, segment->player, .bytes = 0};
  bytes_put_span(&holding->pack, segment->pack);
  map_put(&census->by_account, key, holding);
  array_push(&census->holdings, holding);
  return holding;
}

static int64_t pool_bytes(const Census *census, PoolId pool, int64_t most_each) {
  int64_t bytes = 0;
  array_each (holding, &census->holdings)
    if ((*holding)->pool == pool) bytes += (*holding)->bytes < most_each ? (*holding)->bytes : most_each;
  return bytes;
}

// The share that holds once every account is cut down to it: then three more shares still fit.
static int64_t share_after_forgetting(const Census *census, PoolId pool, int64_t room) {
  int64_t share = room / 4;
  while (share > 0 && pool_bytes(census, pool, share) + 3 * share > room) share = share * 15 / 16;
  return share;
}

static bool holds_too_much(const Census *census, const Holding *holding) {
  return holding->pool != POOL_PLAYERS && holding->bytes > census->shares[holding->pool];
}

static size_t count_overfull(const Census *census) {
  size_t count = 0;
  array_each (holding, &census->holdings) count += holds_too_much(census, *holding);
  return count;
}

static void forget_oldest(Census *census) {
  Database *database = census->database;
  sqlite3_stmt *query = database_query(database, ARCHIVE_ROWS "ORDER BY position", NO_NUMBERS, NULL);
  size_t overfull = count_overfull(census);
  for (ArchiveRow row; overfull && archive_step(database, query, &row);) {
    Holding *holding = holding_of(census, &row.segment);
    if (!holds_too_much(census, holding)) continue;
    holding->bytes -= archive_span(&row);
    if ((int64_t)row.segment.milliseconds > holding->forgotten_until)
      holding->forgotten_until = (int64_t)row.segment.milliseconds;
    overfull -= !holds_too_much(census, holding);
    archive_delete(database, row.segment.position);
  }
  sqlite3_reset(query);
}

static void note_forgotten(Database *database, const Holding *holding) {
  const char *sql = "INSERT INTO forgotten (player, until, pack) VALUES (?, ?, coalesce(?, x'')) "
                    "ON CONFLICT (player, pack) DO UPDATE SET until = max(until, excluded.until)";
  Reader pack = reader_of(holding->pack.data, holding->pack.length);
  database_step(database, database_query(database, sql, NUMBERS(holding->player, holding->forgotten_until), &pack));
}

static void list_refused(const Census *census, int64_t room, PlayerSet *refused) {
  int64_t free_bytes = room - pool_bytes(census, POOL_PLAYERS, INT64_MAX);
  *refused = (PlayerSet){.has_all = free_bytes <= 0};
  array_each (holding, &census->holdings)
    if ((*holding)->pool == POOL_PLAYERS && 3 * (*holding)->bytes > free_bytes)
      player_set_add(refused, (*holding)->player);
}

int64_t shares_enforce(Database *database, ShareLimits limits, PlayerSet *refused) {
  Census census = {database, (int64_t)journal_now(), .shares = {0}};
  sqlite3_stmt *query = database_query(database, ARCHIVE_ROWS, NO_NUMBERS, NULL);
  for (ArchiveRow row; archive_step(database, query, &row);)
    holding_of(&census, &row.segment)->bytes += archive_span(&row);
  census.shares[POOL_SCRIPTS] = share_after_forgetting(&census, POOL_SCRIPTS, limits.others / 2);
  census.shares[POOL_REST] = share_after_forgetting(&census, POOL_REST, limits.rest);
  forget_oldest(&census);
  if (!database->failed) list_refused(&census, limits.others / 2, refused);
  int64_t bytes = 0;
  array_each (holding, &census.holdings) {
    if ((*holding)->forgotten_until) note_forgotten(database, *holding);
    bytes += (*holding)->bytes;
    bytes_free(&(*holding)->pack);
    free(*holding);
  }
  array_free(&census.holdings);
  map_free(&census.by_account);
  return bytes;
}

bool shares_forgot(Database *database, UserId player, Reader pack, int64_t milliseconds) {
  const char *sql = "SELECT 1 FROM forgotten WHERE until >= ?1 "
                    "AND (player IS NULL OR CASE WHEN ?2 THEN player = ?2 ELSE pack = ?3 END)";
  return database_step(database, database_query(database, sql, NUMBERS(milliseconds, player), &pack));
}

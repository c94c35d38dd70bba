#include "physics/quota.h"
#include "base/log.h"
#include "base/map.h"
#include "play/player.h"
#include "process/scheduler.h"
#include <stdarg.h>
#include <stdio.h>

#define SECONDS_BETWEEN_MESSAGES 30

// The engine's work in a step grows with the pairs of parts that are close together.
enum { NEIGHBOURS_PER_OWNER = 40000, NEIGHBOURS_IN_ALL = 80000 };
// Neighbours cannot foretell them all: parts may rush together within a tick, and an assembly's box may be huge.
enum { PAIRS_PER_PLAYER = 16000, PAIRS_FOR_SCRIPTS = 64000 };

static double awake_per_player = 1000, awake_for_scripts = 4000, awake_in_all = 8000;

const Setting physics_settings[] = {
    {"awake_parts_per_player", &awake_per_player, 0, 1e5, "Loose parts of one player's that may be moving at once."},
    {"awake_parts_for_scripts", &awake_for_scripts, 0, 1e5, "The same, for all the parts that are no player's."},
    {"awake_parts", &awake_in_all, 0, 1e5, "The same, for the whole world."},
    {0},
};

Link quotas = EMPTY_LIST(quotas);

static Map by_owner;
static size_t awake, neighbours;

Quota *quota_of(UserId owner) {
  if (owner < 0) owner = 0;
  Quota *quota = map_get(&by_owner, (uint64_t)owner + 1);
  if (quota) return quota;
  quota = must_alloc(sizeof *quota);
  *quota = (Quota){.owner = owner, .pairs.most = owner ? PAIRS_PER_PLAYER : PAIRS_FOR_SCRIPTS, .told_at = -INFINITY};
  list_init(&quota->waiting);
  list_append(&quotas, &quota->link);
  map_put(&by_owner, (uint64_t)owner + 1, quota);
  return quota;
}

size_t quota_limit(const Quota *quota) {
  return (size_t)fmin(quota->owner ? awake_per_player : awake_for_scripts, awake_in_all);
}

bool quota_has_room(const Quota *quota, size_t parts) {
  return quota->awake + parts <= quota_limit(quota) && awake + parts <= (size_t)awake_in_all;
}

void quota_add_awake(Quota *quota, ptrdiff_t parts) {
  quota->awake += (size_t)parts;
  awake += (size_t)parts;
}

// Once the world has its fill, an owner who has taken little still gets a little.
bool quota_take_neighbours(Quota *quota, size_t count) {
  size_t limit = neighbours < NEIGHBOURS_IN_ALL ? NEIGHBOURS_PER_OWNER : NEIGHBOURS_PER_OWNER / 100;
  if (quota->neighbours + count > limit) return false;
  quota->neighbours += count;
  neighbours += count;
  return true;
}

void quotas_begin_tick(void) {
  list_each (Quota, quota, &quotas, link) quota->neighbours = quota->work = 0;
  neighbours = 0;
}

void quotas_end_step(void) {
  list_each (Quota, quota, &quotas, link) quota->pairs.found = quota->pairs.tested = 0;
}

void quota_explain(Quota *quota, const Instance *part, const char *format, ...) {
  if (scheduler_now() - quota->told_at < SECONDS_BETWEEN_MESSAGES) return;
  quota->told_at = scheduler_now();
  char reason[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  Vec3 at = instance_solid(part)->frame.position;
  char *text = must_format("%s at (%.0f, %.0f, %.0f) %s", part->name->bytes, at.x, at.y, at.z, reason);
  Player *player = player_find(quota->owner);
  if (player)
    player_say(player, text);
  else
    log_event("%s", text);
  free(text);
}

void quotas_close(void) {
  list_each (Quota, quota, &quotas, link) free(quota);
  list_init(&quotas);
  map_free(&by_owner);
  awake = neighbours = 0;
}

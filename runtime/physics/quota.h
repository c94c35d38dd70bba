// How much of the simulation each owner's parts may take. All that belongs to no player shares one quota.
#pragma once
#include "base/list.h"
#include "base/setting.h"
#include "physics/engine.h"
#include "world/instance.h"

extern const Setting physics_settings[];

typedef struct {
  Link link;
  UserId owner;       // 0 for what is no player's
  size_t awake;       // parts
  size_t neighbours;  // that its awake parts have, counted in this tick
  long work;          // parts that have been looked at in this tick, to wake its own
  EngineBudget pairs; // in this step
  Link waiting;       // Pieces that are to wake once there is room
  double told_at;
} Quota;

extern Link quotas;

Quota *quota_of(UserId owner);
size_t quota_limit(const Quota *quota);
bool quota_has_room(const Quota *quota, size_t parts);
void quota_add_awake(Quota *quota, ptrdiff_t parts);

// Returns false, and counts nothing, if that many more neighbours would make a step too slow.
bool quota_take_neighbours(Quota *quota, size_t count);
void quotas_begin_tick(void);
void quotas_end_step(void);

// Tells the owner, or the log, why the part does not move. Most such messages are dropped, as they come in floods.
void quota_explain(Quota *quota, const Instance *part, const char *format, ...) __attribute__((format(printf, 3, 4)));
void quotas_close(void);

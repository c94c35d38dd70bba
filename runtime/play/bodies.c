#include "play/bodies.h"
#include "play/character.h"
#include "play/driving.h"
#include "play/figure.h"
#include "play/gait.h"
#include "play/humanoid.h"
#include "play/seats.h"
#include "play/strikes.h"
#include "play/teams.h"
#include "play/walkers.h"
#include "process/options.h"
#include "process/scheduler.h"

#define LONGEST_TICK 0.1 // seconds that one tick may move a body by

static double ticked_at;
static bool was_busy;

static bool is_in_charge(void) { return script_side() != SIDE_PAGE; }

static void observe_humanoid(const Change *change) {
  humanoid_observe(change);
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  const Player *player = property == PROP_JUMP || property == PROP_SIT ? character_player(change->instance) : NULL;
  if (player && property == PROP_JUMP && change->after.boolean) gait_note_request(character_body(player));
  if (player && property == PROP_SIT) gait_state(character_body(player), false);
}

static void observe_push(const Change *change) {
  const Player *player = glms_vec3_norm2(change->after.vector) > 0 ? character_player(change->instance) : NULL;
  Body *body = player ? character_body(player) : NULL;
  if (!body || body->root != change->instance->id) return;
  gait_note_request(body);
  carriers_push(&body->boost, change->after.vector);
}

void bodies_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->class == CLASS_HUMANOID) observe_humanoid(change);
  if (change->field.property == PROP_VELOCITY) observe_push(change);
  if (instance->class == CLASS_PLAYER || instance->class == CLASS_TEAM) teams_observe(change);
  if (is_in_charge()) seats_observe(change);
  if (is_in_charge()) strikes_observe(change);
  if (!is_in_charge() || (players.count == 0 && !walkers_exist())) return;
  if (instance->transient) character_observe(change);
  if (instance->is_part && instance->zone == ZONE_WORKSPACE) carriers_observe(change);
  if (change->field.property == PROP_PARENT && change->in_game) carriers_observe_move(change);
}

void bodies_tick_gaits(void) {
  array_each (player, &players) gait_tick(character_body(*player));
}

// The time for which the host has rested moves nobody.
void bodies_tick(void) {
  double seconds = was_busy ? fmin(scheduler_now() - ticked_at, LONGEST_TICK) : TICK_SECONDS;
  bool is_stirred = carriers_take_stir();
  teams_tick();
  array_each (player, &players) driving_tick(*player);
  seats_tick();
  walkers_tick(seconds, is_stirred);
  array_each (player, &players) character_catch_up(*player, seconds, is_stirred);
  ticked_at = scheduler_now();
  was_busy = bodies_next_work() <= ticked_at;
}

double bodies_next_work(void) {
  double next = INFINITY;
  array_each (player, &players) next = fmin(next, gait_next_work(character_body(*player)));
  if (is_in_charge()) {
    next = carriers_are_stirred() || teams_have_work() || seats_have_work() ? 0 : fmin(next, walkers_next_work());
    array_each (player, &players) next = fmin(next, fmin(character_next_work(*player), driving_next_work(*player)));
  }
  return fmax(next, scheduler_now());
}

bool bodies_have_event_due(void) {
  array_each (player, &players)
    if (isfinite(character_next_work(*player)) && !ride_is_driven(&character_body(*player)->ride)) return true;
  return walkers_are_awaited() || teams_have_work() || seats_have_work() ||
         (carriers_are_stirred() && !walkers_exist());
}

// What a Script changes stays changed, but a game that has gone must not leave the world without characters.
static void on_stopped(Process *process) {
  if (!process->program->is_place || figure_game()) return;
  world_set_property(world_service(CLASS_PLAYERS), PROP_AUTO_LOADS, property_default(PROP_AUTO_LOADS));
  world_set_property(world_service(CLASS_PLAYERS), PROP_RESPAWN_TIME, property_default(PROP_RESPAWN_TIME));
}

static const ProcessWatcher watcher = {.stopped = on_stopped};

void bodies_open(void) { process_watch(&watcher); }

void bodies_close(void) {
  process_unwatch(&watcher);
  walkers_close();
  seats_close();
  strikes_close();
  carriers_close();
  was_busy = false;
}

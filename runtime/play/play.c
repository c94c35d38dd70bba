#include "play/play.h"
#include "play/absence.h"
#include "play/bodies.h"
#include "play/controls/controls.h"
#include "play/data.h"
#include "play/explosion.h"
#include "play/full_selection.h"
#include "play/gui/gui.h"
#include "play/interact.h"
#include "play/media_notices.h"
#include "play/player_state.h"
#include "play/rescue.h"
#include "play/saved.h"
#include "play/selection.h"
#include "play/session.h"
#include "play/shortfall.h"
#include "play/starters.h"
#include "play/tool.h"
#include "play/welds.h"
#include "play/window.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/motion.h"

// Kicks, characters, prompts and absences are the server's to decide.
static bool is_in_charge(void) { return script_side() != SIDE_PAGE; }

static void observe_player(const Change *change) {
  Player *player = player_for(change->instance);
  if (!player) return;
  if (change->kind == CHANGE_REMOVE && is_in_charge()) player_kick_soon(player, "A script removed you from the game.");
  if (change->kind == CHANGE_SET && change->field.property == PROP_TOOLS_ENABLED) player->state->tools_switched = true;
}

static void observe_effects(const Change *change) {
  interact_observe(change);
  media_notices_observe(change);
  shortfall_observe(change);
  if (is_in_charge()) explosion_observe(change);
}

static void observe_for_players(const Change *change) {
  if (players.count == 0) return;
  if (change->instance->class == CLASS_PLAYER) observe_player(change);
  if (change->instance->class == CLASS_WINDOW) window_observe(change);
  if (change->in_game) selection_observe(change);
  if (change->in_game && is_in_charge()) rescue_observe(change);
  if (!change->in_game && player_of(process_current())) player_mark(player_of(process_current()), DIRTY_OVERLAY);
}

void play_open(void) {
  motion_use_clock(scheduler_now);
  unsigned building = ROUTINE_POSE | ROUTINE_PROPERTY | ROUTINE_PARENT | ROUTINE_PRESENCE;
  world_observe_for(observe_effects, ROUTINE_NONE);
  if (is_in_charge()) world_observe_for(welds_observe, building);
  world_observe_for(bodies_observe, building);
  world_observe(observe_for_players);
  process_watch(&tools_watcher);
  bodies_open();
  process_watch(&starters_watcher);
  controls_open();
  full_selection_open();
  saved_open();
  gui_open();
  data_open();
  if (is_in_charge()) welds_open();
}

void play_close(void) {
  while (players.count) player_kick(players.items[players.count - 1], "The world has closed.");
  array_free(&players);
  absence_close();
  rescue_close();
  explosion_close();
  bodies_close();
  controls_close();
  full_selection_close();
  saved_close();
  gui_close();
  data_close();
  if (is_in_charge()) welds_close();
  process_unwatch(&starters_watcher);
  process_unwatch(&tools_watcher);
  world_unobserve(observe_effects);
  if (is_in_charge()) world_unobserve(welds_observe);
  world_unobserve(bodies_observe);
  world_unobserve(observe_for_players);
  interact_close();
}

void play_tick(double now) {
  gui_tick(now);
  array_each (player, &players) tools_catch_up(*player);
  controls_tick(now);
  bodies_tick_gaits();
  if (!is_in_charge()) {
    array_each (player, &players) interact_tick(*player, now);
    return;
  }
  for (size_t i = players.count; i-- > 0;)
    if (players.items[i]->state->kick_reason) player_kick(players.items[i], players.items[i]->state->kick_reason);
  absence_expire();
  array_each (player, &players) dragging_tick(*player);
  rescue_tick();
  bodies_tick();
  welds_tick();
  explosion_tick(now);
  array_each (player, &players) interact_tick(*player, now);
}

double play_next_work(void) {
  if (rescue_has_work() || welds_have_work()) return scheduler_now();
  double next = fmin(fmin(controls_next_work(), bodies_next_work()), fmin(gui_next_work(), explosion_next_work()));
  array_each (player, &players) {
    const struct PlayerState *state = (*player)->state;
    if (state->tools_switched) return scheduler_now();
    if (is_in_charge() && (state->kick_reason || dragging_has_work(*player))) return scheduler_now();
    next = fmin(next, interact_next_work(*player));
  }
  return next;
}

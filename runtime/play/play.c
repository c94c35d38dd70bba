#include "play/play.h"
#include "play/inside.h"

double chat_lines_per_second = 1, sends_per_second = 60, speed_tolerance = 1.25;
double clipboard_megabytes = 8, away_hours = 24, away_megabytes = 256;

const Setting play_settings[] = {
    {"chat_lines_per_second", &chat_lines_per_second, 0.01, 1000, "How fast a player may chat, after a burst of 8."},
    {"sends_per_second", &sends_per_second, 1, 10000, "How often a player's tools may call tool:Send."},
    {"speed_tolerance", &speed_tolerance, 1, 1000, "A move is refused past this multiple of the character's speed."},
    {"clipboard_megabytes", &clipboard_megabytes, 0, 1024, "Memory for a player's clipboard; 1 holds 4,096 parts."},
    {"away_hours", &away_hours, 0, 1e5,
     "How long undo, the clipboard, the tool and the place are kept for a player who has left."},
    {"away_megabytes", &away_megabytes, 0, 1e6,
     "Memory for all that is so kept. Whoever left first is forgotten first."},
    {0},
};

static void observe_player(const Change *change) {
  Player *player = player_for(change->instance);
  if (!player) return;
  if (change->kind == CHANGE_REMOVE) player_kick_soon(player, "A script removed you from the game.");
  if (change->kind == CHANGE_SET && change->field.property == PROP_TOOLS_ENABLED) player->inside->tools_switched = true;
}

static void observe(const Change *change) {
  roster_observe(change);
  if (players.count == 0) return;
  if (change->instance->class == CLASS_PLAYER) observe_player(change);
  if (change->instance->class == CLASS_WINDOW) window_observe(change);
  if (change->in_game) selection_observe(change);
  if (change->in_game) rescue_observe(change);
  if (change->instance->transient) character_observe(change);
  if (!change->in_game && player_of(process_current())) player_mark(player_of(process_current()), DIRTY_OVERLAY);
}

void play_open(void) {
  world_observe(observe);
  process_watch(&tools_watcher);
}

void play_close(void) {
  while (players.count) player_kick(players.items[players.count - 1], "The world has closed.");
  array_free(&players);
  absence_close();
  rescue_close();
  process_unwatch(&tools_watcher);
  world_unobserve(observe);
  roster_close();
}

void play_tick(double now) {
  for (size_t i = players.count; i-- > 0;)
    if (players.items[i]->inside->kick_reason) player_kick(players.items[i], players.items[i]->inside->kick_reason);
  absence_expire();
  rescue_tick();
  array_each (player, &players) {
    tools_catch_up(*player);
    character_catch_up(*player);
    interact_tick(*player, now);
  }
}

double play_next_work(void) {
  if (rescue_has_work()) return scheduler_now();
  double next = INFINITY;
  array_each (player, &players) {
    const struct PlayerInside *inside = (*player)->inside;
    if (inside->kick_reason || inside->tools_switched || inside->body.needs_spawn || inside->body.needs_touch)
      return scheduler_now();
    if (inside->overlay_is_held) next = fmin(next, inside->overlay_due);
    if (inside->hold.prompt) next = fmin(next, inside->hold.due);
  }
  return next;
}

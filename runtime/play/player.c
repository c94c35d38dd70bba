#include "play/player.h"
#include "play/player_state.h"
#include "process/scheduler.h"
#include <stdio.h>

enum { REFUSALS_PER_SECOND = 60, HEARD_PER_SECOND = 200, HEARD_BURST = 2000 };

PlayerList players;
unsigned player_admin_changes;
UserIds player_remote_admins;

// At every tick the players are looked up in the order in which they joined, so a search goes on from the last.
Player *player_find(UserId id) {
  static size_t place;
  for (size_t left = players.count; left > 0; left--, place++) {
    if (place >= players.count) place = 0;
    if (players.items[place]->editor.id == id) return players.items[place];
  }
  return NULL;
}

Player *player_for(const Instance *instance) {
  array_each (player, &players)
    if ((*player)->instance == instance) return *player;
  return NULL;
}

void player_kick_soon(Player *player, const char *reason) {
  if (!player->state->kick_reason) player->state->kick_reason = must_format("%.*s", NOTICE_TEXT_LIMIT, reason);
}

void player_set_admin(Player *player, bool admin) {
  player->editor.admin = admin;
  player_admin_changes++;
  player_mark(NULL, DIRTY_PLAYERS);
}

bool player_is_admin(const Instance *instance) {
  const Player *player = player_for(instance);
  if (player) return player->editor.admin;
  array_each (id, &player_remote_admins)
    if (*id == instance_property(instance, PROP_USER_ID).integer) return instance_in_game(instance);
  return false;
}

void player_mark(Player *player, unsigned dirty) {
  if (player)
    player->state->dirty |= dirty;
  else
    array_each (each, &players) (*each)->state->dirty |= dirty;
}

void player_notify(Player *player, Notice notice) {
  if (player && player->notify) player->notify(player, &notice);
  if (!player)
    array_each (each, &players) player_notify(*each, notice);
}

void player_refuse(Player *player, const Refusal *refusal) {
  bool is_fatal = refusal->severity == SEVERITY_FATAL;
  if (is_fatal ||
      allowance_take(&player->state->refusals, scheduler_now(), 1, REFUSALS_PER_SECOND, REFUSALS_PER_SECOND))
    player_notify(player, (Notice){.kind = NOTICE_REFUSAL, .refusal = refusal});
}

void player_tell(Player *player, const char *text) { player_notify(player, (Notice){NOTICE_CHAT, .text = text}); }

void player_say(Player *player, const char *text) {
  char line[NOTICE_TEXT_LIMIT + 1];
  snprintf(line, sizeof line, "%s", text);
  array_each (each, &players)
    if ((!player || player == *each) &&
        allowance_take(&(*each)->state->heard, scheduler_now(), 1, HEARD_PER_SECOND, HEARD_BURST))
      player_tell(*each, line);
}

#include "process/present.h"

PresentPlayers present_players;

Editor *present_player_of(const Instance *holder) {
  array_each (one, &present_players) {
    const Instance *player = world_find(one->player);
    if (player && (player == holder || instance_referent(player, PROP_CHARACTER) == holder)) return one->editor;
  }
  return NULL;
}

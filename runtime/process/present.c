#include "process/present.h"

PresentPlayers present_players;

Editor *present_player_of(const Instance *holder) {
  if (!holder || (holder->class != CLASS_PLAYER && !class_is_a(holder->class, CLASS_MODEL))) return NULL;
  array_each (one, &present_players) {
    if (one->player == holder->id) return one->editor;
    const Instance *player = holder->class == CLASS_PLAYER ? NULL : world_find(one->player);
    if (player && instance_referent(player, PROP_CHARACTER) == holder) return one->editor;
  }
  return NULL;
}

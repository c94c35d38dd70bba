// Gives each player a PlayerGui, a PlayerScripts, a Backpack and a StarterGear, and fills them with copies of what the
// starter services hold. It is the server's work: a page is sent the copies.
#pragma once
#include "play/player.h"

// Call these before the player's PlayerAdded, and the character's CharacterAdded, can be heard.
void starters_join(Player *player);
void starters_spawn(Player *player, Instance *character);

// Gives the players who are present their copies from a place that starts.
extern const ProcessWatcher starters_watcher;

// Destroys what LocalScripts have put in the PlayerGui, unless its ResetOnSpawn is off. A page does this for itself.
void starters_clear_local_gui(const Player *player);

// These take a Player instance. They return NULL in a page that lacks it, and a Backpack can be destroyed.
static inline Instance *starters_gui(const Instance *player) {
  return instance_find_child_of_class(player, CLASS_PLAYER_GUI);
}
static inline Instance *starters_backpack(const Instance *player) {
  return instance_find_child_of_class(player, CLASS_BACKPACK);
}

// Making, placing and removing players' characters. A browser moves its own, and movement.h checks each move.
#pragma once
#include "play/body.h"
#include "play/player.h"

// Gives the player a new character at the next tick, whatever CharacterAutoLoads says.
void character_respawn(Player *player);
// In studs a second. It is 0 while the player has no character, or one that is dead or sits.
float character_speed(const Player *player, bool flying);
// Teleports the character, which goes on facing the same way.
void character_move(Player *player, Vec3 position);
// Moves it as a part of its own motion, which the page has shown already.
void character_put(Player *player, Vec3 position, float yaw);
// Moves it with its seat.
void character_carry(Player *player, const CFrame *pose);
void character_remove(Player *player);
Body *character_body(const Player *player);
// The player whose character has that child, such as a Humanoid; or NULL. A page knows only its own player.
Player *character_player(const Instance *child);
// Whether something there has fallen out of the world.
bool character_is_lost(Vec3 position);
// Kills a character that has fallen out of the world. A builder gets a new one at once.
void character_lose(Player *player);
// Takes a Player instance. Returns NULL while that player has no body.
Instance *character_root(const Instance *player);
// For a page: takes the player to be there, and shows that to tools. It checks nothing, and fires no Touched.
void character_follow(Player *player, Vec3 position, float yaw);

// Notices when a script moves, kills or removes a character.
void character_observe(const Change *change);
// Call this each tick. It spawns the character if that is due, and fires the touches of a teleport. `is_stirred` says
// that parts may have moved under or into it.
void character_catch_up(Player *player, double seconds, bool is_stirred);
double character_next_work(const Player *player);

// ProximityPrompts and ClickDetectors. The host checks the distance and the line of sight itself.
#pragma once
#include "play/player.h"

// The prompt that a player is holding down.
typedef struct {
  Id prompt;
  int key;    // the key that holds it, or 0
  double due; // when it triggers; INFINITY once it has
} Hold;

void interact_prompt(Player *player, Id prompt, bool down);
// Returns whether a prompt took the key.
bool interact_key(Player *player, int key, bool down);
// Triggers the held prompt once it is due, or lets go of it if it is out of reach.
void interact_tick(Player *player, double now);
// These act on the ClickDetector under the player's pointer.
void interact_click(Player *player, bool is_right);
void interact_hover(Player *player);
// Ends the hold and the hover of a player who is leaving.
void interact_leave(Player *player);

// Keeps the lists of prompts and detectors up to date. Closing frees them.
void interact_observe(const Change *change);
void interact_close(void);

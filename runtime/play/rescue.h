// Nobody is trapped by players' blocks: one that lands on a character lifts it out, and a player who is shut in can
// ask for a way out. A game's own parts may trap a character.
#pragma once
#include "play/player.h"

// Notes the players' parts that may have come to fill new space. The next rescue_tick lifts characters out of them.
void rescue_observe(const Change *change);
bool rescue_has_work(void);
void rescue_tick(void);
void rescue_close(void);

// Handles "Get out": moves the character out of players' blocks, or tells the player why not.
void rescue_input(Player *player);

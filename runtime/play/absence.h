// What is kept for a player who is away, so that a dropped link or a reloaded page loses nothing. It is not saved.
#pragma once
#include "play/player.h"

// Takes over what is to be kept. Call it before the leaving player's tools are stopped.
void absence_begin(Player *player);
// Gives back whatever was kept. Call it after the joining player's tools have started.
void absence_end(Player *player, const Instance *person);
// Forgets the oldest absences, until the rest are within the limits on time and memory.
void absence_expire(void);
void absence_close(void);

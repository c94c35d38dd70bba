// Opening, ticking and closing the layer of connected players. A player comes and goes through session.h, and acts
// through input.h.
#pragma once
#include "play/settings.h"

// Open the layer after world_open, and close it before world_close. Closing kicks every player, with a NOTICE_KICK.
void play_open(void);
void play_close(void);

// Call this before scheduler_tick. It handles held prompts, respawns and kicks, and lifts characters out of blocks.
void play_tick(double now);
// When play_tick next has work to do; INFINITY if never.
double play_next_work(void);

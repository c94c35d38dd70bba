// Connected players: the layer as the host drives it. See player.h, input.h, window.h and overlay.h for the rest.
#pragma once
#include "base/setting.h"

extern const Setting play_settings[];

// After world_open, and before world_close. Closing makes every player leave, each with a NOTICE_KICK.
void play_open(void);
void play_close(void);

// Before scheduler_tick: held prompts, respawns, kicks, and lifting characters out of blocks.
void play_tick(double now);
// When play_tick next has work to do; INFINITY if never.
double play_next_work(void);

// Starts and stops Script and LocalScript instances as they are moved, enabled and destroyed.
#pragma once
#include "process/program.h"

void scripts_open(void);
void scripts_close(void);

// Starts and stops the scripts that have changed.
void scripts_update(void);
// Hears a change, of the world or of one player's side.
void scripts_observe(const Change *change);

// Why a page starts no LocalScript yet: it lacks a pack's files, or a part of the world, or has yet to announce its
// player's character. The last does not hold those that come at joining.
typedef enum { HOLD_FOR_PACKS = 1, HOLD_FOR_WORLD = 2, HOLD_FOR_CHARACTER = 4 } ScriptHold;
void scripts_hold(ScriptHold reason, bool held);

// Whether its RunContext has the script run where it is, whatever that place.
bool scripts_runs_anywhere(const Instance *script);

// Has the LocalScripts that are for everyone start for a player who has come.
void scripts_greet_player(void);
// Stops the player's LocalScripts, and drops all that they have made and changed. If the player stays, they start anew.
void scripts_forget_player(const Editor *player);
// Has the Scripts that the world was loaded with start. A server does so as it opens.
void scripts_start_saved(void);
// Has scripts_update look at every script again.
void scripts_reconsider(void);
// Stops the scripts that run as this origin, and frees their programs.
void scripts_forget(const Origin *origin);
// Resets the count of starts in this tick.
void scripts_new_tick(void);

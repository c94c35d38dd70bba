// In Roblox, what a script makes outlives the script, and so does what a ModuleScript sets going. Here both belong to a
// process, so two kinds of process stand in:
//
// A keeper inherits the instances of scripts that stop. A running place is the keeper of its pack's Scripts. Each
// player has one for each pack's LocalScripts, which also holds what those share, and takes back their changes when it
// stops. A keeper runs no code, so no script's fault stops it.
//
// A runner does what must go on after a script has stopped: it runs ModuleScripts, and waits to destroy debris.
#pragma once
#include "process/process.h"

void keepers_open(void);
void keepers_close(void);

// Starts the keeper of that player's LocalScripts of the origin, unless it runs already. Unless `is_loaded`, a new one
// waits for keepers_announce_loaded.
void keeper_start(Origin *origin, Editor *editor, bool is_loaded);
// Has game.Loaded fire for the keepers that wait for it, after the jobs that are ready now.
void keepers_announce_loaded(void);

// These return NULL if the process has none. The runner is started if need be.
Process *keeper_of(const Process *process);
Process *keeper_runner(const Process *process);
// The same for a script that is likely to stop before others that share its modules, and else NULL.
Process *keeper_module_runner(const Process *process);

// Pushes the table of what the current tool shares with others: the keeper's for a LocalScript, or else its own.
void keeper_push_shared(lua_State *L);

// Stops the keepers whose place has stopped.
void keepers_update(void);
// Stops the player's LocalScripts and their keepers, of one origin or, for NULL, of all.
void keepers_stop(const Editor *editor, const Origin *origin);
// No process of the origin may be running.
void keepers_forget(const Origin *origin);

// The enable/disable manager. Keys, toolbar icons, the console and `Enabled` all start and stop programs here.
#pragma once
#include "process/process.h"

extern const Setting script_settings[];

// `editor` is the player for a tool, and NULL for a service.
Process *manager_find(const Program *program, const Editor *editor);

// Asking for the state that it already has does nothing. Starting a tool stops the others of its group; its first line
// runs at the next scheduler_settle. Fails for a service of an untrusted pack, and for a program that is kept off
// because it keeps faulting.
bool manager_start(Program *program, Editor *editor, Problem *problem);
void manager_stop(const Program *program, const Editor *editor);

// Lets a program that was kept off start again, for everyone.
void manager_forgive(Program *program);

// Starts the pack's enabled services if it is trusted, and its enabled tools for every player who is in.
// The operator's choices (choices.h) come before what the manifest enables, here and when a player joins.
void manager_start_pack(Pack *pack);

// A player has come, with her Player instance: starts her enabled tools and LocalScripts. Leaving stops all of hers.
void manager_player_joined(Editor *editor, Instance *player);
void manager_player_left(Editor *editor);

// Reads the pack's folder again and, if all its code compiles, puts the new pack in its place, restarts what was
// running and frees the old one. Otherwise fails, and the old one runs on.
Pack *manager_reload(Pack *pack, Problem *problem);

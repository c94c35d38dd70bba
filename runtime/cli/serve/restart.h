// A server whose interpreter a pack has jammed (lua/budget.h) starts again without that pack, in the same process.
// Players reconnect by themselves, and no saved edit is lost.
#pragma once
#include "pack/pack.h"

// From main.
void restart_remember(char **arguments);
// Once the server listens, and before its console takes over the terminal.
void restart_when_jammed(int port);
// Whether this process has got that far, before a restart or since.
bool restart_has_served(void);
// Before the host opens: takes over what the operator had started and stopped (process/choices.h).
void restart_restore_choices(void);

// Whether the pack jammed an earlier start of this process. If so, the log says how to load it again.
bool restart_leaves_out(const Pack *pack);
// Lets that pack be loaded again. False if it was not left out.
bool restart_allow_pack(const char *pack_name);

// Tells admins when a pack's code fails on the server, where only the log would show it. An admin who joins is told of
// each service's last fault since it started, and of each pack that could not be reloaded.
#pragma once
#include "pack/pack.h"
#include "play/player.h"

// Follows the faults of services. Open it before any starts.
void troubles_open(void);
void troubles_close(void);

// Notes why a pack could not be reloaded. That holds until it is reloaded or unloaded.
void troubles_note_reload(const Pack *pack, const char *text);
// The service's last fault, or for a NULL service why the pack could not be reloaded. NULL if there is no trouble.
const char *troubles_of(const Pack *pack, const Program *service);
// Does nothing unless the player is an admin.
void troubles_tell(Player *joiner);

// In a page, LocalScripts write the replica itself. For each field that they have changed, the server's value is kept
// on SERVERS_SIDE (world/local.h). The server sends values again that have not changed, as when an instance moves or
// the link returns, and this tells those from real changes, which win.
#pragma once
#include "world/world.h"

void divergence_start(void);

// Takes a value that the server has sent, and returns whether the player's own stands. The field may be Parent.
bool divergence_stands(Instance *instance, Field field, Value value);
// Returns the server's value for a field that has `shown` here, and forgets the difference.
Value divergence_end(const Instance *instance, Field field, Value shown);
// Whether a LocalScript has moved it, or taken it out.
bool divergence_has_moved(const Instance *instance);
// Takes back the player's moves that keep the server from putting the instance there.
void divergence_make_way(const Instance *instance, Instance *parent);

// Opens and closes the server, which offers the page, /healthz and /metrics over HTTP, and takes players over
// WebSockets.
#pragma once
#include "server/options.h"
#include <event2/event.h>

// Takes the port, so that a busy one is found before a world is opened. `options` must last until net_close.
bool net_listen(struct event_base *base, const NetOptions *options, Problem *problem);
// Starts to let players in. The world must be open.
bool net_open(Problem *problem);
// Players leave without being told why, so that their pages come back by themselves. Call it also after a failure
// above.
void net_close(void);

// One socket, and the player behind it once she has joined.
#pragma once
#include "server/net.h"
#include <event2/http.h>

void clients_open(struct event_base *base);
void clients_close(void);

// False, with the request unanswered, if it does not ask for a WebSocket.
bool client_accept(struct evhttp_request *request);

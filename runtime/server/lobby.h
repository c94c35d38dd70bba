// Bounds the connections that have not joined. When there are too many the oldest is closed, so that idle ones cannot
// keep a newcomer out.
#pragma once
#include <event2/http.h>

void lobby_open(struct evhttp *http);
// Stops counting a connection, once its player has joined.
void lobby_leave(struct evhttp_connection *connection);

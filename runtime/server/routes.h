// Serves the page, /healthz, /metrics and the WebSocket's address.
#pragma once
#include <event2/http.h>

// Answers one HTTP request.
void routes_answer(struct evhttp_request *request, void *unused);

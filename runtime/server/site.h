// Where the host can be reached, and whether a request was meant for it.
#pragma once
#include "base/problem.h"
#include <event2/listener.h>

// Binds the port. `url` is the public address, or NULL.
struct evconnlistener *site_open(struct event_base *base, const char *listen, int port, const char *url,
                                 Problem *problem);
void site_close(void);
// These return the page's address, which ends in a slash and holds no secret, and the port that was bound.
const char *site_address(void);
int site_port(void);

// A Host header must be a numeric address, localhost, this machine's name or that of the public address. Any other
// name may be one that someone else's page has pointed here.
bool site_accepts_host(const char *host);
// Whether a page from `origin` is our own, given the Host that it asked for.
bool site_accepts_origin(const char *origin, const char *host);

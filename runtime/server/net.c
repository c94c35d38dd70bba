#include "server/net.h"
#include "base/log.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/limits.h"
#include "server/links.h"
#include "server/lobby.h"
#include "server/requests.h"
#include "server/routes.h"
#include "server/site.h"
#include <errno.h>
#include <event2/listener.h>
#include <sys/resource.h>

enum { HEADERS_LIMIT = 1 << 14, SPARE_DESCRIPTORS = 2048, SECONDS_BETWEEN_COMPLAINTS = 60 };
#define ACCEPT_PAUSE_SECONDS 0.2

static struct event_base *loop;
static struct evhttp *http;

static void accept_again(evutil_socket_t descriptor, short what, void *listener) {
  (void)descriptor, (void)what;
  evconnlistener_enable(listener);
}

// With no descriptor to spare, the connection stays in the queue, and libevent would try again without a pause.
static void on_accept_error(struct evconnlistener *listener, void *context) {
  (void)context;
  static double quiet_until;
  if (clock_now() >= quiet_until) {
    log_event("newcomers must wait, as no connection can be accepted: %s", strerror(errno));
    quiet_until = clock_now() + SECONDS_BETWEEN_COMPLAINTS;
  }
  struct timeval pause = clock_interval(ACCEPT_PAUSE_SECONDS);
  evconnlistener_disable(listener);
  event_base_once(loop, -1, EV_TIMEOUT, accept_again, listener, &pause);
}

bool net_listen(struct event_base *base, const NetOptions *options, Problem *problem) {
  struct evconnlistener *listener = site_open(base, options->listen, options->port, options->url, problem);
  if (!listener) return false;
  loop = base;
  net_options = options;
  http = evhttp_new(base);
  evhttp_bind_listener(http, listener);
  evconnlistener_set_error_cb(listener, on_accept_error);
  evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
  evhttp_set_max_headers_size(http, HEADERS_LIMIT);
  evhttp_set_max_body_size(http, 0);
  evhttp_set_gencb(http, routes_answer, NULL);
  lobby_open(http);
  return true;
}

// A full server must still be able to accept connections, and to open its own files.
static void raise_descriptor_limit(void) {
  struct rlimit limit;
  rlim_t wanted = (rlim_t)(limits.players + limits.waiting_connections) + SPARE_DESCRIPTORS;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) return;
  limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

bool net_open(Problem *problem) {
  if (!links_open(net_options->world, site_address(), problem)) return false;
  clock_start();
  raise_descriptor_limit();
  struct timeval silence = clock_interval(limits.silence_seconds);
  evhttp_set_timeout_tv(http, &silence);
  clients_open(loop, requests_answer);
  return true;
}

void net_close(void) {
  clients_close();
  if (http) evhttp_free(http);
  http = NULL;
  links_close();
  site_close();
}

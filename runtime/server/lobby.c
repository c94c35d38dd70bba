#include "server/lobby.h"
#include "base/memory.h"
#include "server/limits.h"
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <string.h>
#include <sys/socket.h>

enum { UNREAD_LIMIT = 1 << 14, WRITE_LIMIT = 1 << 20 };

static Array(struct evhttp_connection *) waiting; // oldest first

void lobby_leave(struct evhttp_connection *connection) { array_remove_value(&waiting, connection); }

static void on_closed(struct evhttp_connection *connection, void *context) {
  (void)context;
  lobby_leave(connection);
}

// The connection is only shut down here. Its reader then finds that it has ended, and frees it.
static void close_oldest(void) {
  shutdown(bufferevent_getfd(evhttp_connection_get_bufferevent(waiting.items[0])), SHUT_RDWR);
  lobby_leave(waiting.items[0]);
}

// evhttp announces a connection only by asking for its stream. Once it has set that up, the connection is the
// argument of the stream's callbacks.
static void on_accepted(evutil_socket_t descriptor, short what, void *stream) {
  (void)descriptor, (void)what;
  void *connection;
  bufferevent_getcb(stream, NULL, NULL, NULL, &connection);
  bufferevent_decref(stream);
  if (!connection) return;
  evhttp_connection_set_closecb(connection, on_closed, NULL);
  array_push(&waiting, connection);
  if ((double)waiting.count > limits.waiting_connections) close_oldest();
}

static struct bufferevent *new_stream(struct event_base *base, void *context) {
  (void)context;
  struct bufferevent *stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setwatermark(stream, EV_READ, 0, UNREAD_LIMIT);
  // A busy host makes few passes between its rests, and by default libevent writes only 16 kB in each.
  bufferevent_set_max_single_write(stream, WRITE_LIMIT);
  bufferevent_incref(stream);
  event_base_once(base, -1, EV_TIMEOUT, on_accepted, stream, NULL);
  return stream;
}

void lobby_open(struct evhttp *http) { evhttp_set_bevcb(http, new_stream, NULL); }

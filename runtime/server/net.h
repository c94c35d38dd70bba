// The network layer as the host drives it: the page, /healthz and /metrics over HTTP, and players over WebSockets.
#pragma once
#include "base/setting.h"
#include "play/player.h"
#include <event2/event.h>

extern const Setting net_settings[];

typedef struct {
  const char *world;  // its folder, for links.txt
  const char *listen; // an address or a host name
  int port;           // 0 for any that is free
  const char *url;    // where players reach the host, if not at its own address; else NULL

  // What players ask for that is not game input. Only an admin's lines reach `console`.
  void (*console)(Player *admin, const char *line);
  void (*download)(Player *player);
  void (*upload)(Player *player, const char *name, const uint8_t *bytes, size_t length);

  // The store's functions of the same names.
  struct {
    uint64_t (*mark)(void), (*saved)(void);
    const char *(*failure)(void);
    size_t (*backlog)(void);
  } store;
} NetOptions;

// As given to net_listen.
extern const NetOptions *net_options;

// Takes the port, so that a busy one is found before a world is opened. `options` must outlive the layer.
bool net_listen(struct event_base *base, const NetOptions *options, Problem *problem);
// Once the world is open: starts to let players in.
bool net_open(Problem *problem);
// Players leave without being told why, so that their pages come back by themselves. Also after a failure above.
void net_close(void);

// The real clock, in seconds since net_open.
double net_now(void);
struct timeval net_interval(double seconds);

// Runs one pass of the event loop, which reads once from each socket that is ready. The pass stops early if input is
// still being handled at `deadline`. Returns false if work is left that another pass could do at once.
bool net_run_pass(double deadline, bool may_wait);
// When a player was last sent something that does not wait for a tick: an answer to input, or a piece of the world.
double net_answered_at(void);

// Whether there is anything for net_flush to do.
bool net_wants_tick(void);
// For whoever changes the world between ticks.
void net_want_tick(void);
// At the end of a tick: sends the changes to everyone, and to each player her own news.
void net_flush(void);

// To a player who came by socket, with her next news. The bytes are copied.
void net_output(Player *player, const char *source, const char *text, bool is_error);
void net_offer_file(Player *player, const char *name, const Bytes *file);
// Where her connection comes from.
const char *net_peer(const Player *player);

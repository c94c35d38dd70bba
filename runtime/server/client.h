// A client is one socket, and the player behind it once that player has joined. This module moves a client's bytes, and
// leaves the meaning of its messages to a handler.
#pragma once
#include "base/list.h"
#include "server/intake.h"
#include "server/outbound.h"
#include "wire/inbound.h"
#include <event2/event.h>

typedef struct Client {
  Link link;
  WebSocket *socket;
  struct evhttp_connection *connection;
  struct event *watchdog;
  char *peer;
  Player *player;   // NULL until the player has joined
  bool gone;        // the socket is closed, and the client waits to be freed
  uint64_t attempt; // of its join
  Intake intake;
  Outbound outbound;
} Client;

// Gets each well-formed message, and a numbered one only once. A client's first message is an INBOUND_JOIN, and no
// later one is. Failing drops the client.
typedef bool (*InboundHandler)(Client *client, const Inbound *inbound, Problem *problem);

void clients_open(struct event_base *base, InboundHandler handler);
void clients_close(void);
// Makes every player leave now, and closes each socket as a restart would, so that the pages join again.
void clients_send_away(void);

// Runs one pass of the event loop, which reads once from each socket that is ready. The pass stops early if input is
// still being handled at `deadline`. Returns false if work is left that another pass could do at once.
bool clients_run_pass(double deadline, bool may_wait);
// Whether any page has been loading since the last clients_flush. A snapshot does not wait for ticks.
bool clients_are_loading(void);

// Whether there is anything for clients_flush to do.
bool clients_need_tick(void);
// Call this after changing the world between ticks.
void clients_ask_for_tick(void);
// Sends each player's news, and the world's changes. Call it once the store has been given all that was handled.
void clients_flush(void);

// Returns false, with the request unanswered, if it does not ask for a WebSocket.
bool client_accept(struct evhttp_request *request);
// Logs a line about someone who has not joined, unless there have been many in this second.
void client_log_stranger(const Client *client, const char *verb, const char *reason);
// Sends the client's news, and closes its socket.
void client_send_last_news(Client *client);
// Welcomes a client whose `player` has just been set, and starts to send it the world.
void client_start_loading(Client *client, const Inbound *join);

// The rest are for a player who came by socket, and whose NoticeHandler is therefore this one.
void client_notify(Player *player, const Notice *notice);
// These copy their bytes, which go out with the player's next news.
void client_output(Player *player, const char *source, const char *text, bool is_error);
void client_offer_file(Player *player, const char *name, const Bytes *file);
// For other control sections: they go out next, and are lost if the link drops.
Bytes *client_news(Player *player);
// Returns the address that the player is connected from.
const char *client_peer(const Player *player);

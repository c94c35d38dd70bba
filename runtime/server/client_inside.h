// What client.c, which moves a connection's bytes, shares with requests.c, which answers its messages.
#pragma once
#include "base/list.h"
#include "server/intake.h"
#include "server/websocket.h"
#include "wire/snapshot.h"

typedef enum { SAVE_DONE, SAVE_WAITING, SAVE_FAILING } SaveState;

typedef struct Client {
  Link link;
  WebSocket *socket;
  struct evhttp_connection *connection;
  struct event *watchdog;
  char *peer;
  Player *player; // NULL until she has joined
  bool gone;      // her socket is closed, and she waits to be freed
  Snapshot *snapshot;
  Bytes news;    // sections that have not been sent
  Bytes overlay; // as last sent
  unsigned dirty;
  Intake intake;
  uint64_t commits, unsaved_mark;
  SaveState save_state;
} Client;

// Logs a line about someone who has not joined, unless there have been many in this second.
void client_log_stranger(const Client *client, const char *verb, const char *reason);
// Sends the client's news, and closes its socket.
void client_send_last_news(Client *client);
// The NoticeHandler of every player who came by socket.
void client_notify(Player *player, const Notice *notice);
// Welcomes a client whose `player` has just been set, and starts to send it the world.
void client_start_loading(Client *client);

// Puts together the messages that a joined page is sent, and keeps them to what its link can carry.
#pragma once
#include "server/mailbox.h"
#include "server/pacer.h"
#include "server/receipt.h"
#include "server/websocket.h"
#include "wire/stream.h"

typedef struct {
  Stream *stream; // NULL before outbound_open and after outbound_close
  Bytes news;     // sections that go first in the next message
  Mailbox mailbox;
  Receipt receipt;
  Pacer pacer;
  unsigned dirty; // lists that wait to be sent
  Id listed;      // see message_players
} Outbound;

// Puts "welcome" into the news. `place` is where the page has got to in its mailbox.
void outbound_open(Outbound *outbound, Player *player, Reader greeting, uint64_t place);
void outbound_close(Outbound *outbound, UserId user);

// Sends the news and the mailbox, and as much else as there is room for, up to about `most` bytes.
void outbound_send(Outbound *outbound, Player *player, WebSocket *socket, size_t most);
// Sends the mailbox and the news alone, to a page that is about to be closed. It need not have joined.
void outbound_send_last(Outbound *outbound, WebSocket *socket);
// Whether outbound_send has something that it could send now.
bool outbound_is_ready(const Outbound *outbound, const WebSocket *socket);
// Takes the page's empty message. Returns false if none was asked for.
bool outbound_acknowledge(Outbound *outbound, double now);

void outbounds_free(void);

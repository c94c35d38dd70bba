// Reads what the page's script sent, to the server or to its own runtime. Only its shape is checked here; play_input
// checks its sense.
//
// A message is a MessagePack array of a name and its arguments. One that the server must read exactly once has its
// number before the name. An empty message acknowledges one of the server's (see server/pacer.h), and is not read here.
#pragma once
#include "base/bytes.h"
#include "play/input.h"

// These limit, in bytes, the array and what follows a "runtime" message's array.
enum { INBOUND_LIMIT = 1 << 16, RUNTIME_MESSAGE_LIMIT = 1 << 24 };

typedef enum {
  INBOUND_PLAY,
  INBOUND_JOIN,    // a connection's first message: "join" or "recall"
  INBOUND_CONSOLE, // `input.number` is that of a request of the admin's window, or 0
  INBOUND_DOWNLOAD,
  INBOUND_UPLOAD, // `input` is the INPUT_AIM that says where
  INBOUND_RENAME,
  INBOUND_RELINK,
  INBOUND_RUNTIME, // `input.number` is a ChannelId
} InboundKind;

// Its texts last until the next inbound_read.
typedef struct {
  InboundKind kind;
  uint64_t number;             // 0 if it has none
  Input input;                 // `text` is also a player's name, a console line or a file's name; `number` the protocol
  const char *link, *identity; // of a joiner; for a recall, the first half of the hash of each
  const char *version;         // of a joiner's page, or NULL
  uint64_t place;              // where a joiner has got to in the mailbox
  uint64_t attempt;            // a page counts its joins, from a random start
  bool is_recall;
  Reader bytes; // a file, a runtime's greeting or a channel's message
} Inbound;

bool inbound_read(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem);
// The same, but it fails for input that only a page's own runtime takes.
bool inbound_read_on_server(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem);

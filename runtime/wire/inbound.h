// Reads what a browser sent. Only its shape is checked here; play_input checks its sense.
#pragma once
#include "base/bytes.h"
#include "play/input.h"

enum { INBOUND_LIMIT = 1 << 16 }; // bytes, not counting an uploaded file

typedef enum {
  INBOUND_PLAY,
  INBOUND_JOIN, // a connection's first message: "join" or "recall"
  INBOUND_CONSOLE,
  INBOUND_DOWNLOAD,
  INBOUND_UPLOAD,
  INBOUND_RENAME,
  INBOUND_RELINK,
} InboundKind;

// Its texts last until the next inbound_read.
typedef struct {
  InboundKind kind;
  Input input;                 // `text` is also a player's name, a console line or a file's name; `number` the protocol
  const char *link, *identity; // of a joiner; for a recall, the first half of the hash of each
  bool is_recall;
  Reader file;
} Inbound;

bool inbound_read(const uint8_t *bytes, size_t length, Inbound *inbound, Problem *problem);

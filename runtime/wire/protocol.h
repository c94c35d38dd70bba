// The wire, whose other end is client/wire and the page's own runtime. Every WebSocket message is binary.
//
// To the server: one MessagePack array (see inbound.h), and for some kinds bytes that follow it as they are.
// From the server: any number of sections, each a kind byte, a 32-bit length and that many bytes. The page's script
// reads the pieces, the receipts and the control sections, which may hold secrets. It hands all others to its runtime.
// A page applies a whole message before a tool runs or a frame is drawn.
#pragma once
#include "base/bytes.h"

enum { PROTOCOL = 2 };

// A channel is one topic that the server and the page's runtime talk about. See channel.h.
typedef enum { CHANNEL_COMMITS, CHANNEL_PROGRAMS, CHANNEL_EVENTS, CHANNEL_MOTION, CHANNEL_COUNT } ChannelId;

typedef enum {
  SECTION_PIECE = 0,   // part of a long message, or if empty its end: see server/outbound.c
  SECTION_CONTROL = 1, // one MessagePack map: `HostMessage` in client/wire/messages.ts
  SECTION_OPENING = 2, // the first of a stream: see opening.h
  SECTION_CHANGES = 3, // records (wire/world/encode.h) that update the replica
  SECTION_PLACE = 4,   // varints: the page now has the feed up to that place, and so many changes are to come
  SECTION_LOADING = 5, // empty: a snapshot begins
  SECTION_LOADED = 6, // empty: the page has caught up with the world as it was at the opening, or at the snapshot's end
  SECTION_RECEIPT = 7, // what has become of the page's messages: see server/receipt.h
  SECTION_CHANNEL = 8, // and the following, one for each ChannelId
} SectionKind;

enum { SECTION_HEAD_BYTES = 1 + sizeof(uint32_t) };

// Returns where the section's own bytes start, for section_end.
static inline size_t section_begin(Bytes *out, SectionKind kind) {
  *bytes_extend(out, SECTION_HEAD_BYTES) = (uint8_t)kind;
  return out->length;
}

static inline size_t section_begin_channel(Bytes *out, ChannelId channel) {
  return section_begin(out, (SectionKind)(SECTION_CHANNEL + channel));
}

static inline void section_end(Bytes *out, size_t start) {
  uint32_t length = (uint32_t)(out->length - start);
  memcpy(out->data + start - sizeof length, &length, sizeof length);
}

// The same, but a section that holds nothing is taken out again.
static inline void section_end_or_drop(Bytes *out, size_t start) {
  section_end(out, start);
  if (out->length == start) out->length -= SECTION_HEAD_BYTES;
}

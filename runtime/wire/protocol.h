// The wire, whose other end is client/wire. Every WebSocket message is binary.
//
// To the host: one MessagePack array (`Input` in messages.ts), the first being ["join", PROTOCOL, name, secrets,
// identity]: see server/admission.h. The bytes of an uploaded file follow their array as they are. In place of joining,
// a page may send ["recall", link, identity]: see server/recall.h. From the host: any number of sections, each a kind
// byte, a 32-bit length and that many bytes. A page applies a whole message before it draws, so a draft and the commit
// that replaces it are swapped in one step. Either end sends an empty message to show that it is alive.
#pragma once
#include "base/bytes.h"

enum { PROTOCOL = 1 };

typedef enum {
  SECTION_CONTROL = 1, // one MessagePack map: `HostMessage` in messages.ts
  SECTION_CHANGES = 2, // records (encode.h) that update the committed world
  SECTION_OVERLAY = 3, // records that replace all that this player alone sees
} SectionKind;

// Returns where the section's own bytes start, for section_end.
static inline size_t section_begin(Bytes *out, SectionKind kind) {
  *bytes_extend(out, 1 + sizeof(uint32_t)) = (uint8_t)kind;
  return out->length;
}

static inline void section_end(Bytes *out, size_t start) {
  uint32_t length = (uint32_t)(out->length - start);
  memcpy(out->data + start - sizeof length, &length, sizeof length);
}

// Saved items: named things that a pack's tools keep for one player, for good. Each is an instance under the player's
// Person, so the store saves it with the world. No page is sent one until it asks, and the server never looks inside.
//
//   request  varint token, SavedRequest byte, the pack's name, and what the kind needs. Texts are counted
//   answer   varint token, SavedOutcome byte, and what was asked for or why it was refused
#pragma once
#include "base/bytes.h"
#include "world/world.h"

enum { SAVED_CONTENT_LIMIT = 8 << 20, SAVED_PREVIEW_LIMIT = 64 << 10, SAVED_PREVIEWS_AT_ONCE = 16 };

typedef enum {
  SAVED_LIST,     // Answered by each item's name and size, oldest first
  SAVED_LOAD,     // A name. Answered by the content
  SAVED_PREVIEWS, // Names, up to the end. Answered by the name and the preview of each that exists
  SAVED_RECALL,   // Asks whether the request with this token has made its change
  SAVED_SAVE,     // A name, a byte that says whether it may replace an item, the content and the preview
  SAVED_RENAME,   // A name, and the new one
  SAVED_DELETE,   // A name
} SavedRequest;

typedef enum { SAVED_DONE, SAVED_REFUSED, SAVED_NOT_RECALLED } SavedOutcome;

static inline bool saved_is_change(SavedRequest kind) { return kind >= SAVED_SAVE; }

static inline SavedRequest saved_kind_of(Reader request) {
  reader_varint(&request);
  return reader_byte(&request);
}

void saved_open(void);
void saved_close(void);

// Fails if a content or a preview of so many bytes is too large for one item.
bool saved_sizes_fit(size_t content, size_t preview, Problem *problem);

// Carries out the request, trusting none of it, and appends the answer. Returns false if the bytes are malformed.
// A change that has the token of the person's last change is not made again.
bool saved_answer(Instance *person, Reader request, Bytes *answer);

// Resumes the thread that is parked under `ticket` with the answer, as a string.
void saved_ask(Instance *person, Reader request, uint64_t ticket);
// Returns false if no thread waits for it any more.
bool saved_wake(uint64_t ticket, Reader answer);
void saved_put_refusal(Bytes *answer, uint64_t token, const char *why);
// A page sets this, to ask the server instead. It calls saved_wake in the end.
extern void (*saved_ask_away)(Reader request, uint64_t ticket);

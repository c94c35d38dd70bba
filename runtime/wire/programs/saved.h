// Carries requests about saved items (play/saved.h) to the server, one at a time, and their answers back in pieces.
// A change is answered only once it is on the disk.
#pragma once
#include "play/saved.h"

// On the server.

// The answer that a page is being sent.
typedef struct {
  Bytes bytes;
  size_t sent;
  uint64_t mark; // of the store, which must be saved first
} SavedAnswer;

// Reads UP_SAVED. Its answer replaces any that was still on its way.
void saved_read_request(Instance *person, SavedAnswer *answer, Reader *in);
void saved_put_answer(SavedAnswer *answer, Bytes *out, size_t budget);

// In a page.

// This is for saved_ask_away.
void saved_ask_server(Reader request, uint64_t ticket);
// The page's script asks with this ticket, and its answers go to this function.
#define SAVED_SCRIPTS_TICKET UINT64_MAX
extern void (*saved_answer_script)(Reader answer);
// Call it at each join.
void saved_rejoin(void);
// Reads DOWN_SAVED.
void saved_read_answer(Reader *in);
// Sends the next request, if the last has been answered. Returns whether that has woken a thread.
bool saved_send(void);

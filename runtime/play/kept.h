// What the server keeps of a player's tools, which run in the page, so that the player's next page can go on from
// there. It lasts as long as the player's absence does. The server never looks inside a blob.
#pragma once
#include "play/blob.h"
#include "play/pack_state.h"
#include "play/tool.h"

typedef struct {
  Text *pack;
  PackPart part;
  Blob blob;
} KeptPart;

typedef enum {
  ORDER_START,    // the operator's `start`
  ORDER_STOP,     // the operator's `stop`
  ORDER_FORGIVE,  // its faults no longer keep it off
  ORDER_KEEP_OFF, // they do
  ORDER_TAKE,     // as the player's own turning it on
  ORDER_PUT_AWAY, // or off
} OrderKind;

// Something that a page is to do with one of its tools.
typedef struct {
  uint64_t number; // a later order has a higher one
  OrderKind kind;
  char *tool; // "pack/name"
} Order;
typedef Array(Order) Orders;

// The newest of a visit's commits that were refused. What rests on them may come over a later link.
typedef struct {
  uint64_t visit;        // its token
  uint64_t numbers[128]; // of their messages, newest first. A page leaves fewer unanswered
} Refused;

typedef struct Kept {
  Array(KeptPart) parts;
  ToolChoices tools;
  Orders orders; // those that no page is known to have obeyed, oldest first
  Refused refused;
} Kept;

// Both make what is missing. A KeptPart keeps its place in `parts`.
Kept *kept_for(const Player *player);
KeptPart *kept_part(Kept *kept, Text *pack, PackPart part);
// Visits what is kept for each player, present or absent.
void kept_each(void (*visit)(Kept *kept, const void *context), const void *context);

// These take the id of a Person.
size_t kept_bytes(Id person);
void kept_forget(Id person);

// Touched and TouchEnded between the parts of a held Tool and what they meet. Only a server fires them.
#pragma once
#include "base/memory.h"
#include "world/world.h"

typedef struct {
  Id part, other;
} HeldContact;

typedef Array(HeldContact) HeldContacts;

// Brings the contacts up to date, once the Tool has moved. It leaves out the bodies that find their own in touch.h.
void held_touch_follow(const Instance *tool, HeldContacts *contacts);
// A swing is only drawn, so this stands in for its touches: it fires Touched anew for all that is within a swing of the
// Tool.
void held_touch_swing(const Instance *tool);
// Ends the contacts, and frees the list.
void held_touch_end(HeldContacts *contacts);

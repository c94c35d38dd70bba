// Saved instances that a service has taken out of the game without destroying them. They come back when it stops.
// Meanwhile each has a note in the world's records, so that it also comes back after a crash.
#pragma once
#include "world/world.h"

typedef struct {
  Id saved_parent; // its nearest saved ancestor
  Id service;      // Workspace, ServerStorage or the like, where it goes if that ancestor is gone
} HiddenFrom;

// Returns the note, for hidden_note_drop.
Id hidden_note_write(const Instance *instance, HiddenFrom place);
void hidden_note_drop(Id note);

// After a world is loaded, and before any script runs: brings back what its notes hold.
void hidden_recover(void);

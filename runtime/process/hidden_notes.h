// A note in the world's records for each hidden instance, from which it comes back after a crash.
#pragma once
#include "world/world.h"

typedef struct {
  Id saved_parent; // its nearest saved ancestor
  Id service;      // Workspace, ServerStorage or the like, where it goes if that ancestor is gone
} HiddenFrom;

// Returns the note, for hidden_note_drop.
Id hidden_note_write(const Instance *instance, HiddenFrom place);
void hidden_note_drop(Id note);

// Brings back what the notes hold. Call it after a world is loaded, and before any script runs.
void hidden_recover(void);

// Turns a detached copy of what was imported, or made by scripts, into something that a player can commit.
#pragma once
#include "edit/ladder.h"

// Destroys the descendants that the request could not create, and joints that hold something in the world. It unlocks
// parts, and clears values that no tool may store.
// Without an admin's power, sides that are too thin become the smallest allowed. Sides that are too long stay, for the
// ladder to refuse.
void copies_fit(const Request *request, Instance *root);

// The same for a tool's copy of `original`, if that is in the workspace. A character is copied whole, as a preview.
void copies_fit_clone(const Request *request, const Instance *original, Instance *copy);

// Whether a fitted copy would have every instance and value of `original`.
bool copies_keep_all(const Request *request, const Instance *original);

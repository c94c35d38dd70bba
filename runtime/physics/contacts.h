// Which parts collide, and how.
#pragma once
#include "physics/assembly.h"

extern const EngineHooks contact_hooks;

// Whether neither part's owner is kept from pushing the other part. Parts that are not friends are strangers: one
// never wakes or pushes the other, and while both are awake they pass through each other.
bool contacts_are_friends(const Instance *a, const Instance *b);
// Whether bodies can meet the part at all. They pass through characters, and through what only one player has.
bool contacts_count(const Instance *part);

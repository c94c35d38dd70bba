// Lets a page learn whether a secret belongs to this world without sending it. The page sends the first half of the
// secret's hash, and only a host that has the whole hash can answer with the rest. A hash lets nobody in.
#pragma once
#include "world/people.h"

typedef struct {
  const Text *link, *identity; // the whole hashes, as temporaries; NULL for a secret that is not this world's
  People people;               // the names that the identity holds. The caller frees the array
} Recalled;

Recalled recall(const char *link_half, const char *identity_half);

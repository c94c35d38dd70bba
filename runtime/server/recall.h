// Lets a page learn whether a secret belongs to this world without sending it. The page sends the first half of the
// secret's hash, and only a host that has the whole hash can answer with the rest. A hash lets nobody in.
#pragma once
#include "wire/messages.h"

// The result's hashes are temporaries. The caller frees its array of people.
Recalled recall_halves(const char *link_half, const char *identity_half);

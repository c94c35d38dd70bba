// How large the values are that scripts pass between a page and the server. Any player can make up what a page sends,
// so no message may cost a service much time to take in.
#pragma once
#include "world/instance.h"

// Each member is the most that the values can take, or cause.
typedef struct {
  double bytes, entries;
  double objects;    // values that are not nil, booleans or numbers
  double collisions; // among the keys that are numbers
} Payload;

// It also makes nil of the instances that the server and that Player's page do not both have. NULL means every page.
Payload payload_measure(Value *values, int count, const Instance *player);
// Whether it is within that many bytes, and the limits that every message has.
bool payload_fits(Payload payload, double bytes);

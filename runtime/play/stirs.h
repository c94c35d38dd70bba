// Where parts have changed since the last tick, so that a body which stands still elsewhere need not look around.
#pragma once
#include "base/memory.h"
#include "math/solid.h"

typedef struct {
  Vec3 centre;
  float radius;
} Stir;

// A zeroed Stirs is empty.
typedef struct {
  Array(Stir) balls;
  bool is_everywhere; // Looking through more balls would cost a body more than looking around does.
} Stirs;

void stirs_add(Stirs *stirs, Vec3 centre, Vec3 size);
// Whether anything that was added may touch, or be just under, a player's character whose root is there.
bool stirs_are_near(const Stirs *stirs, Vec3 position);
static inline bool stirs_exist(const Stirs *stirs) { return stirs->balls.count > 0; }

// The first keeps the memory.
void stirs_clear(Stirs *stirs);
void stirs_free(Stirs *stirs);

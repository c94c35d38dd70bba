// Many blocks of one size, side by side. A large world then costs few page faults to open, and few TLB misses to
// search. Freed blocks are kept for the next.
#pragma once
#include "base/memory.h"

// Set `block_size`, a multiple of 8, and zero the rest.
typedef struct {
  size_t block_size;
  void *freed;
  char *unused, *end;
  Array(void *) chunks;
} Slab;

void *slab_take(Slab *slab); // not zeroed
void slab_give(Slab *slab, void *block);
// Call it only once every block has been given back.
void slab_free(Slab *slab);

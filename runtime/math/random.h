// Seeded random numbers (SplitMix64), not for secrets. A seed gives the same sequence on every platform and in every
// version, since worlds are generated from it: only integer and correctly rounded operations are used.
#pragma once
#include "math/vector.h"
#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

Random random_seeded(int64_t seed);
uint64_t random_bits(Random *random);
// From `least` to `most` inclusive, without bias.
int64_t random_integer(Random *random, int64_t least, int64_t most);
// From `from` up to `to`, which only rounding can give.
double random_number(Random *random, double from, double to);
Vec3 random_unit_vector(Random *random);

#include "math/random.h"

uint64_t random_bits(Random *random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

// The seed is scrambled once, so that no simple relation between two seeds makes one sequence a shift of the other.
Random random_seeded(int64_t seed) { return (Random){random_bits(&(Random){(uint64_t)seed})}; }

int64_t random_integer(Random *random, int64_t least, int64_t most) {
  uint64_t count = (uint64_t)most - (uint64_t)least + 1, bits = random_bits(random);
  if (count == 0) return (int64_t)bits;
  while (bits < count && bits < -count % count) bits = random_bits(random);
  return (int64_t)((uint64_t)least + bits % count);
}

double random_number(Random *random, double from, double to) {
  double fraction = (double)(random_bits(random) >> 11) * 0x1p-53;
  return 2 * (from / 2 + (to / 2 - from / 2) * fraction); // in halves, as the whole span may overflow
}

// Marsaglia's method, which needs no trigonometry.
Vec3 random_unit_vector(Random *random) {
  double u, v, square;
  do {
    u = random_number(random, -1, 1);
    v = random_number(random, -1, 1);
    square = u * u + v * v;
  } while (square >= 1);
  double scale = 2 * sqrt(1 - square);
  return vec3_of((float)(u * scale), (float)(v * scale), (float)(1 - 2 * square));
}

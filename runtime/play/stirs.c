#include "play/stirs.h"

#define REACH_STUDS 8.0F // from the centre of a root, past its corners and the gap over which it rides a part

enum { MOST_BALLS = 512 };

void stirs_add(Stirs *stirs, Vec3 centre, Vec3 size) {
  if (stirs->balls.count < MOST_BALLS)
    array_push(&stirs->balls, (Stir){centre, glms_vec3_norm(size) / 2 + REACH_STUDS});
  else
    stirs->is_everywhere = true;
}

bool stirs_are_near(const Stirs *stirs, Vec3 position) {
  if (stirs->is_everywhere) return true;
  array_each (ball, &stirs->balls) {
    if (fabsf(ball->centre.x - position.x) > ball->radius) continue; // This quick test rules out most.
    if (glms_vec3_distance2(ball->centre, position) <= ball->radius * ball->radius) return true;
  }
  return false;
}

void stirs_clear(Stirs *stirs) {
  stirs->balls.count = 0;
  stirs->is_everywhere = false;
}

void stirs_free(Stirs *stirs) {
  stirs_clear(stirs);
  array_free(&stirs->balls);
}

// The one rate limiter. What has been used drains away at a steady rate, so bursts get through. A zeroed Allowance is
// unused. Times are in seconds, on any one clock.
#pragma once
#include <math.h>
#include <stdbool.h>

typedef struct {
  double used, at;
} Allowance;

// Drains `rate` for each second until `now`, and returns what is still used.
static inline double allowance_drain(Allowance *allowance, double now, double rate) {
  allowance->used = fmax(0, allowance->used - (now - allowance->at) * rate);
  allowance->at = now;
  return allowance->used;
}

// Uses `cost` more, unless that would pass `burst`.
static inline bool allowance_take(Allowance *allowance, double now, double cost, double rate, double burst) {
  if (!(allowance_drain(allowance, now, rate) + cost <= burst)) return false;
  allowance->used += cost;
  return true;
}

// Solves the rows of joints all at once. Taking them in turn, as the engine does, converges far too slowly where a
// light body carries a heavy one: chains stretch and then fly apart. This is an LDL factorisation that stores each row
// from its first entry on, in an order that keeps those spans short.
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int bodies[2];        // numbered from 0, or -1 for one that stands still
  float way[2][6];      // what the row measures of each body's velocity and spin
  float response[2][6]; // how an impulse of 1 changes those
  float softness;
  int tag;
} DirectRow;

// Reorders the rows, and returns how many it will solve. It leaves out, at the end, those of a mechanism in which so
// many joints meet that solving it would be slow.
size_t direct_factor(DirectRow *rows, size_t count, int body_count);
// Turns the speed that each of those rows lacks into the impulse that it needs.
void direct_solve(double *values);
void direct_close(void);

#ifdef __cplusplus
}
#endif

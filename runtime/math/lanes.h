// Four floats at a time, in the compiler's vector extension: + - * / and comparisons work lane by lane.
// When Lanes stand for a Vec3, the fourth is some finite number of no meaning.
#pragma once
#include "math/cframe.h"
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t IntLanes __attribute__((vector_size(16))); // what a comparison gives: -1 for true, 0 for false

static inline Lanes lanes_all(float x) { return (Lanes){x, x, x, x}; }
static inline Lanes lanes_of(Vec3 v) { return (Lanes){v.x, v.y, v.z, 0}; }
static inline Vec3 lanes_to_vec3(Lanes v) { return vec3_of(v[0], v[1], v[2]); }

static inline Lanes lanes_load(const void *four_floats) {
  Lanes lanes;
  memcpy(&lanes, four_floats, sizeof lanes);
  return lanes;
}

// The four bytes after the vector are read, and dropped.
static inline Lanes lanes_load_three(const Vec3 *v) {
  return (Lanes)((IntLanes)lanes_load(v) & (IntLanes){-1, -1, -1, 0});
}

static inline IntLanes lanes_load_shorts(const void *four_shorts) {
  uint16_t shorts __attribute__((vector_size(8)));
  memcpy(&shorts, four_shorts, sizeof shorts);
  return __builtin_convertvector(shorts, IntLanes);
}

static inline Lanes lanes_axis(const CFrame *frame, int axis) {
  return lanes_load((const char *)frame + (size_t)axis * sizeof(Vec3));
}

static inline Lanes lanes_abs(Lanes v) { return (Lanes)((IntLanes)v & INT32_MAX); }
// (y, z, x) and (z, x, y).
static inline Lanes lanes_next(Lanes v) { return (Lanes){v[1], v[2], v[0], v[3]}; }
static inline Lanes lanes_previous(Lanes v) { return (Lanes){v[2], v[0], v[1], v[3]}; }

static inline Lanes lanes_cross(Lanes a, Lanes b) {
  return lanes_next(a) * lanes_previous(b) - lanes_previous(a) * lanes_next(b);
}

static inline Lanes lanes_select(IntLanes condition, Lanes yes, Lanes no) {
  return (Lanes)((condition & (IntLanes)yes) | (~condition & (IntLanes)no));
}

// If either is NaN, min and max give `b`. Bit n of a mask is set if lane n is true.
// lanes_mask_halves does the same for sixteen truths of 16 bits each.
#ifdef __SSE2__
static inline Lanes lanes_min(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
static inline unsigned lanes_mask(IntLanes truth) { return (unsigned)_mm_movemask_ps((Lanes)truth); }
static inline unsigned lanes_mask_halves(IntLanes first, IntLanes second) {
  return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)first, (__m128i)second));
}
#else
static inline Lanes lanes_min(Lanes a, Lanes b) { return lanes_select(a < b, a, b); }
// Clang makes this one instruction of WebAssembly, but not if it is written with `a > b`.
static inline Lanes lanes_max(Lanes a, Lanes b) { return lanes_select(b < a, a, b); }
static inline unsigned lanes_mask(IntLanes truth) {
  return (unsigned)((truth[0] & 1) | (truth[1] & 2) | (truth[2] & 4) | (truth[3] & 8));
}
static inline unsigned lanes_mask_halves(IntLanes first, IntLanes second) {
  IntLanes places = {0x20001, 0x80004, 0x200010, 0x800040}, bits = (first & places) | (second & places << 8);
  unsigned all = (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
  return (all | all >> 16) & 0xFFFF;
}
#endif

// The rows of a rotation, for taking world vectors into its frame.
typedef struct {
  Lanes x, y, z;
} Rows;

static inline Rows rows_from_columns(Lanes x, Lanes y, Lanes z) {
  Lanes low = {x[0], y[0], x[1], y[1]}, high = {x[2], y[2], x[3], y[3]};
  return (Rows){{low[0], low[1], z[0], z[0]}, {low[2], low[3], z[1], z[1]}, {high[0], high[1], z[2], z[2]}};
}

static inline Rows rows_of(const CFrame *frame) {
  return rows_from_columns(lanes_axis(frame, 0), lanes_axis(frame, 1), lanes_axis(frame, 2));
}

static inline Lanes rows_apply(const Rows *rows, Lanes v) { return rows->x * v[0] + rows->y * v[1] + rows->z * v[2]; }

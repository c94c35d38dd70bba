// Writing and reading fields of a few bits each, lowest bit first.
#pragma once
#include "base/bytes.h"

enum { MOST_BITS = 56 };   // in one field
enum { BITS_PADDING = 8 }; // zero bytes that must follow what a BitReader reads

// A zeroed BitWriter is empty.
typedef struct {
  Bytes bytes; // the whole ones
  uint64_t rest;
  unsigned rest_count;
} BitWriter;

// Reading past the end yields zeros, so a caller asks bits_have_failed once, after its last read.
typedef struct {
  const uint8_t *data;
  size_t length; // in bytes
  size_t at;     // in bits
} BitReader;

// How many bits the number needs: none for 0.
static inline unsigned bits_needed(uint32_t number) { return number ? 32 - (unsigned)__builtin_clz(number) : 0; }

// The value must fit in `count` bits.
static inline void bits_put(BitWriter *out, uint64_t value, unsigned count) {
  if (out->bytes.capacity - out->bytes.length < sizeof value) bytes_grow(&out->bytes, sizeof value);
  uint8_t *end = out->bytes.data + out->bytes.length;
  uint64_t word = out->rest | value << out->rest_count;
  count += out->rest_count;
  out->bytes.length += count / 8;
  out->rest = word >> (count & ~7U);
  out->rest_count = count % 8;
  memcpy(end, &word, sizeof word);
}

// Returns the flag.
static inline bool bits_put_flag(BitWriter *out, bool flag) {
  bits_put(out, flag, 1);
  return flag;
}

// An exponential Golomb code: a number below 2^order takes order + 1 bits, and each doubling two more. The number must
// be below 2^24, and the order at most 8.
static inline void bits_put_small(BitWriter *out, uint32_t number, unsigned order) {
  number += 1U << order;
  unsigned width = bits_needed(number >> 1), zeros = width - order;
  bits_put(out, ((uint64_t)(number - (1U << width)) << 1 | 1) << zeros, zeros + 1 + width);
}

// Fills the last byte with zeros. The span is good until the writer is next used, which empties it.
static inline Reader bits_finish(BitWriter *out) {
  bits_put(out, 0, (8 - out->rest_count) % 8);
  Reader span = bytes_span(&out->bytes);
  out->bytes.length = 0;
  return span;
}

// At least the next MOST_BITS bits.
static inline uint64_t bits_peek(const BitReader *in) {
  uint64_t word;
  memcpy(&word, in->data + (in->at / 8 < in->length ? in->at / 8 : in->length), sizeof word);
  return word >> in->at % 8;
}

// Reads at most 32 bits.
static inline uint32_t bits_read(BitReader *in, unsigned count) {
  uint64_t word = bits_peek(in);
  in->at += count;
  return (uint32_t)(word & (((uint64_t)1 << count) - 1));
}

static inline uint32_t bits_read_small(BitReader *in, unsigned order) {
  uint64_t word = bits_peek(in);
  unsigned zeros = (unsigned)__builtin_ctzll(word | 1U << (24 - order)), width = zeros + order;
  in->at += zeros + 1 + width;
  return ((uint32_t)(word >> (zeros + 1)) & ((1U << width) - 1)) + (1U << width) - (1U << order);
}

static inline bool bits_have_failed(const BitReader *in) { return in->at > in->length * 8; }

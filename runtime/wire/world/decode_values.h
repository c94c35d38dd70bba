// Reads what encode_values.h writes. After bad bytes the results are harmless, and section_has_failed says so.
#pragma once
#include "base/bits.h"
#include "wire/world/recall.h"

// The two streams of the section that is being read.
extern BitReader unread_bits;
extern Reader unread_bytes;

static inline bool section_read_flag(void) { return bits_read(&unread_bits, 1); }
static inline bool section_has_failed(void) { return unread_bytes.failed || bits_have_failed(&unread_bits); }

// Each returns a place in its list.
uint32_t section_read_traits(uint32_t base);
uint32_t section_read_vector(Vec3 base);
uint32_t section_read_rotation(void);

Vec3 section_read_position(Vec3 base, Vec3 guess);
// Names and texts are temporaries.
Field section_read_field(Field base);
Value section_read_value(const Value *base, Id holder);

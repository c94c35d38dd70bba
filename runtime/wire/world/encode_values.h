// Writes values for encode.c, each bit for bit, in terms of what the section has had (recall.h). decode_values.h reads
// them. In this grammar `a | b` is a flag that is set for a, and varints and texts go among the section's bytes.
//
//   listed    its place in its list, in as many bits as the list needs | it is spelt out, and added to the list
//   float     a FloatForm, and what that needs
//   vector    listed: three floats
//   rotation  listed: its number, for right angles | nine times a sign and a float
//   value     it equals a base | a ValueForm, and what that needs. Listed values are spelt as in world/record.h
#pragma once
#include "base/bits.h"
#include "wire/world/recall.h"

// The two streams of the section that is being written.
extern BitWriter section_bits;
extern Bytes section_bytes;

#define NOT_LISTED UINT32_MAX

// Each returns a place in its list, or NOT_LISTED. They may miss an old item, which is then listed twice.
uint32_t section_find_traits(const Traits *traits);
uint32_t section_find_vector(const Vec3 *vector);

// Each takes what was found, and returns the place that it now has. What is spelt out is told from `base`.
uint32_t section_put_traits(const Traits *traits, uint32_t found, const Traits *base);
uint32_t section_put_vector(const Vec3 *vector, uint32_t found, Vec3 base);
uint32_t section_put_rotation(const mat3s *rotation);

void section_put_position(Vec3 position, Vec3 base, Vec3 guess);
void section_put_field(Field field, Field base);
// `holder` is the instance that has the value.
void section_put_value(const Value *value, const Value *base, Id holder);

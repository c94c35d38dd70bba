// The little-endian values that binary files and attribute blobs share. A value that is cut short fails the Reader.
#pragma once
#include "base/bytes.h"
#include "world/value.h"

uint32_t read_u32(Reader *in);
// Reads a 32-bit length and that many bytes.
Reader read_string(Reader *in);
// Reads a rotation's id, and then its rows if the id is 0.
void read_rotation(Reader *in, CFrame *frame);
// Reads a count and that many keypoints, whose envelopes come first in an attribute. Nil if it breaks Roblox's rules.
Value read_sequence(Reader *in, ValueType type, bool is_attribute);
// Reads a Font, whose family comes last in an attribute. Nil if it is not valid.
Value read_font(Reader *in, bool is_attribute);

// A file holds the offset of a UDim in 32 bits.
static inline int32_t offset_in_file(float offset) { return (int32_t)fmin(fmax(offset, INT32_MIN), INT32_MAX); }

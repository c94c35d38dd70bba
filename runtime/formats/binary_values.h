// The little-endian values that binary files and attribute blobs share. A value that is cut short fails the Reader.
#pragma once
#include "base/bytes.h"
#include "math/cframe.h"

uint32_t read_u32(Reader *in);
// Reads a 32-bit length and that many bytes.
Reader read_string(Reader *in);
// Reads a rotation's id, and then its rows if the id is 0.
void read_rotation(Reader *in, CFrame *frame);

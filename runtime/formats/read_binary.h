// The reader of .rbxm and .rbxl files.
#pragma once
#include "formats/builder.h"

// Describes the file's items to the builder. If it returns false, the builder has the reason.
bool read_binary(Builder *builder, Reader file);

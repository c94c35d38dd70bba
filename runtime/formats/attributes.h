// The blob in which both formats keep an instance's attributes.
#pragma once
#include "formats/builder.h"

void attributes_read(Builder *builder, ItemIndex item, Reader blob);
// Adds an attribute to a blob, which starts out empty.
void attributes_put(Bytes *blob, const Text *name, const Value *value);

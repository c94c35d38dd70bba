// Lists of Values as bytes, tables included, for what scripts pass between a page and the server. An instance goes as
// its serial number, so one that the server does not know arrives as nil. The server neither writes nor reads one that
// no page has. For those that only one page has, see play/payload.h.
#pragma once
#include "base/bytes.h"
#include "world/value.h"

void values_put(Bytes *out, const Value *values, int count);

// Reads a list of at most `room` values into `values`, as temporaries, and returns how many there are. Sets
// `in->failed` for bad bytes, and for values that api_check_arguments would not have made.
int values_read(Reader *in, Value *values, int room);

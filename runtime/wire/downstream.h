// The page's end of a stream (stream.h). It reads the server's sections into the replica and the channels.
#pragma once
#include "wire/channel.h"

// The world must be open and empty. The page's own player will be given `notify`.
void downstream_start(NoticeHandler notify);

// Appends what the page says as it joins.
void downstream_greet(Bytes *out);
void downstream_read(SectionKind kind, Reader in);
// Notes that the server has answered every message up to that number.
void downstream_answer(uint64_t number);
uint64_t downstream_answered(void);

// Lets the channels send what they have gathered, and returns when that is next due, or INFINITY.
double downstream_flush(void);

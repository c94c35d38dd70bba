// Immutable, counted, interned byte strings: two Texts are equal exactly when their pointers are. Main thread only.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct Text {
  struct Text *next_in_bucket;
  uint32_t references, length, hash;
  char bytes[]; // any bytes, with a NUL after them
} Text;

// These two return a reference that the caller must release.
Text *text_new(const char *bytes, size_t length);
Text *text_from(const char *string);
// The Text with these bytes if anyone holds one, borrowed; else NULL.
Text *text_find(const char *bytes, size_t length);

static inline Text *text_retain(Text *text) {
  if (text) text->references++;
  return text;
}
void text_release(Text *text);
// Makes it the host's expense. Takes NULL too.
void text_charge_to_host(Text *text);

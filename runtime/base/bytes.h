// Writing and reading binary data. Numbers are little-endian, as on every machine that Blockyard runs on.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A zeroed Bytes is empty.
typedef struct {
  uint8_t *data;
  size_t length, capacity;
} Bytes;

// Reading past the end yields zeros and sets `failed`, so a caller checks once, after its last read.
typedef struct {
  const uint8_t *at, *end;
  bool failed;
} Reader;

void bytes_grow(Bytes *bytes, size_t extra);
void bytes_free(Bytes *bytes);

// Appends `length` unset bytes and returns them.
static inline uint8_t *bytes_extend(Bytes *bytes, size_t length) {
  if (bytes->capacity - bytes->length <= length) bytes_grow(bytes, length);
  bytes->length += length;
  return bytes->data + bytes->length - length;
}

static inline void bytes_put(Bytes *bytes, const void *data, size_t length) {
  if (length) memcpy(bytes_extend(bytes, length), data, length);
}

static inline void bytes_put_byte(Bytes *bytes, uint8_t byte) { *bytes_extend(bytes, 1) = byte; }

// LEB128.
static inline void bytes_put_varint(Bytes *bytes, uint64_t number) {
  enum { LONGEST = 10 };
  uint8_t *at = bytes_extend(bytes, LONGEST);
  for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
  *at++ = (uint8_t)number;
  bytes->length = (size_t)(at - bytes->data);
}

// These map numbers of small size, whatever their sign, to small varints, and back.
static inline uint64_t zigzag(int64_t number) { return (uint64_t)number << 1 ^ -(uint64_t)(number < 0); }
static inline int64_t unzigzag(uint64_t number) { return (int64_t)(number >> 1 ^ -(number & 1)); }

static inline Reader reader_of(const void *data, size_t length) {
  return (Reader){data, length ? (const uint8_t *)data + length : data, false};
}

// The span is good until the Bytes next grows.
static inline Reader bytes_span(const Bytes *bytes) { return reader_of(bytes->data, bytes->length); }

static inline size_t reader_length(Reader span) { return (size_t)(span.end - span.at); }
static inline bool reader_is_empty(Reader span) { return span.at == span.end; }

static inline bool reader_equal(Reader a, Reader b) {
  return reader_length(a) == reader_length(b) && (reader_is_empty(a) || memcmp(a.at, b.at, reader_length(a)) == 0);
}

static inline void bytes_put_span(Bytes *bytes, Reader span) { bytes_put(bytes, span.at, reader_length(span)); }

// Writes the span's length as a varint, and then the span. reader_counted reads that.
static inline void bytes_put_counted(Bytes *bytes, Reader span) {
  bytes_put_varint(bytes, reader_length(span));
  bytes_put_span(bytes, span);
}

static inline void bytes_put_string(Bytes *bytes, const char *string) {
  bytes_put_counted(bytes, reader_of(string, strlen(string)));
}

// The next `length` bytes, or NULL if there are fewer.
static inline const uint8_t *reader_take(Reader *reader, size_t length) {
  if (reader_length(*reader) < length) {
    reader->failed = true;
    reader->at = reader->end;
    return NULL;
  }
  const uint8_t *start = reader->at;
  if (length) reader->at += length; // An empty Reader may point at NULL.
  return start;
}

// The same as a span, which is empty if there are fewer.
static inline Reader reader_span(Reader *reader, uint64_t length) {
  const uint8_t *data = reader_take(reader, length < SIZE_MAX ? (size_t)length : SIZE_MAX);
  return data ? reader_of(data, (size_t)length) : reader_of("", 0);
}

static inline void reader_copy(Reader *reader, void *out, size_t length) {
  const uint8_t *data = reader_take(reader, length);
  if (data) memcpy(out, data, length);
  if (!data) memset(out, 0, length);
}

static inline uint8_t reader_byte(Reader *reader) {
  const uint8_t *data = reader_take(reader, 1);
  return data ? *data : 0;
}

static inline uint64_t reader_varint(Reader *reader) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    uint8_t byte = reader_byte(reader);
    number |= (uint64_t)(byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
  reader->failed = true;
  return 0;
}

static inline Reader reader_counted(Reader *reader) { return reader_span(reader, reader_varint(reader)); }

#include "base/log.h"
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

static void write_to_stderr(const char *line) { fprintf(stderr, "%s\n", line); }
void (*log_sink)(const char *line) = write_to_stderr;

static bool is_harmless(utf8proc_int32_t point, bool keep_newlines) {
  bool reorders = (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  bool is_control = point < ' ' || (point >= 0x7F && point <= 0x9F);
  if (point == '\t' || (point == '\n' && keep_newlines)) return true;
  return !reorders && !is_control;
}

void log_escape(Bytes *out, const char *text, size_t length, bool keep_newlines) {
  for (size_t at = 0; at < length;) {
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &point);
    if (size > 0 && is_harmless(point, keep_newlines)) {
      bytes_put(out, text + at, (size_t)size);
      at += (size_t)size;
    } else {
      char spelled[5];
      bytes_put(out, spelled, (size_t)snprintf(spelled, sizeof spelled, "\\x%02X", (uint8_t)text[at++]));
    }
  }
}

char *log_format(const char *format, va_list arguments) {
  char text[4096];
  vsnprintf(text, sizeof text, format, arguments);
  Bytes line = {0};
  log_escape(&line, text, strlen(text), false);
  bytes_put_byte(&line, 0);
  return (char *)line.data;
}

void log_event(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *line = log_format(format, arguments);
  va_end(arguments);
  log_sink(line);
  free(line);
}

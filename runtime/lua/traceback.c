#include "lua/traceback.h"
#include "base/bytes.h"
#include "lua/dialect.h"
#include <stdio.h>
#include <string.h>

enum { TRACEBACK_LINES = 12, FRAMES_SEARCHED = 40 };

// A translated chunk may be a function of `...` that starts on its first line.
bool traceback_is_main_chunk(const lua_Debug *frame) {
  return frame->linedefined <= 1 && frame->isvararg && frame->nparams == 0;
}

bool traceback_is_scripts(const lua_Debug *frame) {
  return *frame->what != 'C' && strncmp(frame->source, "@runtime/", 9) != 0;
}

char *traceback_of(lua_State *thread) {
  Bytes text = {0};
  lua_Debug frame;
  for (int level = 0, lines = 0; lines < TRACEBACK_LINES && level < FRAMES_SEARCHED; level++) {
    if (!lua_getstack(thread, level, &frame) || !lua_getinfo(thread, "Slnu", &frame)) break;
    if (frame.currentline <= 0 || !traceback_is_scripts(&frame)) continue;
    char line[512];
    const char *name = frame.name ? frame.name : traceback_is_main_chunk(&frame) ? "the main chunk" : "a function";
    int length = snprintf(line, sizeof line, "%s%.300s:%d: in %.100s", lines++ ? "\n" : "",
                          dialect_file_of_chunk(frame.source), frame.currentline, name);
    bytes_put(&text, line, (size_t)length);
  }
  bytes_put_byte(&text, 0);
  return (char *)text.data;
}

int traceback_place_length(const char *traceback) {
  const char *end = strstr(traceback, " in ");
  return end ? (int)(end - traceback) + 1 : 0;
}

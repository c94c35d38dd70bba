// Any source compiles, or is refused with its place, in both dialects. Beyond that:
// - What stock Lua compiles, so does the .lua dialect; if it has no generic `for`, to the very same code.
// - Lua finds no fault of grammar in what the translator has accepted, and no line has moved.
#include "base/bytes.h"
#include "lua/compile.h"
#include "lua/translate/translate.h"
#include <lauxlib.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void require(bool holds, const char *what, const char *detail) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, detail ? detail : "");
  abort();
}

static int call_translate(lua_State *L) {
  translate(L, lua_touserdata(L, 1));
  return 1;
}

static int count_lines(lua_State *L, const char *text, size_t length) {
  Scanner scanner = {.L = L, .at = text, .end = text + length};
  scanner_skip_to(&scanner, scanner.end);
  return scanner.line;
}

static void check_translation(lua_State *L, Dialect dialect, const char *source, size_t length) {
  Translation translation = {dialect, "", {.L = L, .at = source, .end = source + length}, NULL, 0, false};
  lua_pushcfunction(L, call_translate);
  lua_pushlightuserdata(L, &translation);
  if (lua_pcall(L, 1, 1, 0) != LUA_OK) return;
  require(count_lines(L, source, length) == count_lines(L, translation.text, translation.length), "lines moved", NULL);
  if (luaL_loadbufferx(L, translation.text, translation.length, "=", "t") == LUA_OK) return;
  const char *message = lua_tostring(L, -1);
  bool is_grammar =
      strstr(message, " expected") || strstr(message, "unexpected symbol") || strstr(message, "syntax error");
  require(!is_grammar || strstr(message, "digit expected"), "the translation is not Lua", message);
}

static int collect(lua_State *L, const void *piece, size_t size, void *dump) {
  (void)L;
  bytes_put(dump, piece, size);
  return 0;
}

static Bytes dump_top(lua_State *L) {
  Bytes dump = {0};
  lua_dump(L, collect, &dump, true);
  return dump;
}

static bool holds(const char *source, size_t length, const char *word) {
  return memmem(source, length, word, strlen(word));
}

static void check_against_stock(lua_State *L, const char *source, size_t length) {
  if (luaL_loadbufferx(L, source, length, "=", "t") != LUA_OK || memchr(source, 0, length < 2 ? length : 2)) return;
  Bytes stock = dump_top(L);
  bool compiled = compile_for_inspection(L, DIALECT_ROBLOX, "file.lua", source, length);
  require(compiled || strstr(lua_tostring(L, -1), "more than") || strstr(lua_tostring(L, -1), "too deeply"),
          "valid Lua was refused", lua_tostring(L, -1));
  if (compiled && !holds(source, length, "in") && !holds(source, length, "[") && !holds(source, length, OWN)) {
    Bytes ours = dump_top(L);
    require(reader_equal(bytes_span(&ours), bytes_span(&stock)), "valid Lua was changed", NULL);
    bytes_free(&ours);
  }
  bytes_free(&stock);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static lua_State *L;
  if (!L) L = luaL_newstate();
  const char *source = length ? (const char *)bytes : "";
  for (Dialect dialect = DIALECT_LUA; dialect <= DIALECT_ROBLOX; dialect++) {
    if (!compile_as(L, dialect, "file", source, length))
      require(strncmp(lua_tostring(L, -1), "file:", 5) == 0, "no place", lua_tostring(L, -1));
    check_translation(L, dialect, source, length);
  }
  check_against_stock(L, source, length);
  lua_settop(L, 0);
  return 0;
}

#include "lua/compile.h"
#include "lua/budget.h"
#include "lua/translate/translate.h"
#include <fnmatch.h>
#include <lauxlib.h>
#include <stdlib.h>

// Lua's parser is quadratic in places, so it gets little text between two looks at the budget.
enum { PIECE_SIZE = 128 };

const CompileCache *compile_cache;

typedef struct {
  CompileInput input;
  Translation translation; // its scanner tells how far the work has come
} Compilation;

static bool starts_with(const Scanner *scanner, const char *text) {
  return (size_t)(scanner->end - scanner->at) >= strlen(text) && memcmp(scanner->at, text, strlen(text)) == 0;
}

static void refuse(lua_State *L, const char *format, int limit) {
  lua_pushfstring(L, format, limit);
  lua_error(L);
}

static void skip_preamble(Scanner *scanner) {
  if (scanner->end - scanner->at > SOURCE_SIZE_LIMIT)
    refuse(scanner->L, "the source is longer than the limit of %d MB", SOURCE_SIZE_LIMIT >> 20);
  bool has_early_zero = scanner->end - scanner->at >= 2 && memchr(scanner->at, '\0', 2);
  if (starts_with(scanner, "\xFF\xFE") || starts_with(scanner, "\xFE\xFF") || has_early_zero)
    refuse(scanner->L, "the file looks like UTF-%d; save it as UTF-8", 16);
  if (starts_with(scanner, LUA_SIGNATURE)) refuse(scanner->L, "this is compiled Lua; only source text can run", 0);
  if (starts_with(scanner, "\xEF\xBB\xBF")) scanner->at += 3;
  if (!starts_with(scanner, "#")) return;
  while (scanner->at < scanner->end && *scanner->at != '\n' && *scanner->at != '\r') scanner->at++;
}

static const char *read_piece(lua_State *L, void *context, size_t *size) {
  budget_check(L);
  Scanner *scanner = context;
  const char *piece = scanner->at;
  scanner_skip_to(scanner, scanner->end - piece > PIECE_SIZE ? piece + PIECE_SIZE : scanner->end);
  *size = (size_t)(scanner->at - piece);
  return piece;
}

// Pushes the reason from Lua's "name:line: reason", and notes the line.
static void split_syntax_error(lua_State *L, int *line) {
  // A long name is cut to its tail, and a name may hold colons of its own.
  for (char *after, *place = strchr(lua_tostring(L, -1), ':'); place; place = strchr(place + 1, ':')) {
    int number = (int)strtol(place + 1, &after, 10);
    if (after == place + 1 || after[0] != ':' || after[1] != ' ') continue;
    *line = number;
    const char *reason = after + 2, *own_name = strstr(reason, " near '" OWN);
    lua_pushlstring(L, reason, own_name ? (size_t)(own_name - reason) : strlen(reason));
    return;
  }
}

static void push_translated(lua_State *L, Compilation *compilation) {
  Translation *translation = &compilation->translation;
  Scanner *scanner = &translation->scanner;
  skip_preamble(scanner);
  translate(L, translation);
  *scanner = (Scanner){.L = L, .at = translation->text, .end = translation->text + translation->length, .line = 1};
  int status =
      lua_load(L, read_piece, scanner, dialect_push_chunk_name(L, translation->dialect, compilation->input.name), "t");
  if (status == LUA_ERRSYNTAX) split_syntax_error(L, &scanner->line);
  if (status != LUA_OK) lua_error(L);
}

// Returns the chunk, or raises a reason with no place.
static int compile(lua_State *L) {
  Compilation *compilation = lua_touserdata(L, 1);
  Translation *translation = &compilation->translation;
  const CompileCache *cache = !SAMPLER_IN_PAGE && *translation->preface ? compile_cache : NULL;
  if (!cache || !cache->push(L, &compilation->input, &translation->uses_helpers)) {
    push_translated(L, compilation);
    if (cache) cache->keep(L, &compilation->input, translation->uses_helpers);
  }
  if (translation->uses_helpers) lua_call(L, translate_push_helpers(L), 1);
  return 1;
}

static bool compile_with(lua_State *L, Dialect dialect, const char *preface, const char *name, const char *source,
                         size_t length) {
  if (!source) source = "";
  Scanner start = {.L = L, .at = source, .end = source + length, .line = 1};
  Compilation compilation = {{dialect, name, source, length},
                             {.dialect = dialect, .preface = preface, .scanner = start}};
  lua_pushcfunction(L, compile);
  lua_pushlightuserdata(L, &compilation);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) return true;
  const char *reason = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "stopped while compiling";
  if (fnmatch("C stack overflow*", compile_error_reason(reason), 0) == 0) reason = "the code is nested too deeply";
  lua_pushfstring(L, "%s:%d: %s", name, compilation.translation.scanner.line, reason);
  lua_remove(L, -2);
  return false;
}

bool compile_as(lua_State *L, Dialect dialect, const char *name, const char *source, size_t length) {
  return compile_with(L, dialect, "local _ENV = _ENV;", name, source, length);
}

bool compile_source(lua_State *L, const char *name, const char *source, size_t length) {
  return compile_as(L, dialect_of_file(name), name, source, length);
}

bool compile_for_inspection(lua_State *L, Dialect dialect, const char *name, const char *source, size_t length) {
  return compile_with(L, dialect, "", name, source, length);
}

const char *compile_error_reason(const char *error_message) {
  const char *reason = error_message;
  for (const char *colon = strchr(error_message, ':'); colon; colon = strchr(colon + 1, ':')) {
    size_t digits = strspn(colon + 1, "0123456789");
    if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) reason = colon + digits + 3;
  }
  return reason;
}

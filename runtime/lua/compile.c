#include "lua/compile.h"
#include "lua/budget.h"
#include "lua/compile_keys.h"
#include <fnmatch.h>
#include <lauxlib.h>
#include <stdlib.h>

// Lua's parser is quadratic in places, so it gets little text between two looks at the budget.
enum { PIECE_SIZE = 128 };

// Two more costs are quadratic and cannot be interrupted: resolving the jumps to one label, and, in Lua 5.4.4, naming
// the variable behind an error at the end of a chain such as a.b.c. Lua itself refuses nesting beyond NESTING_LIMIT.
enum { JUMP_LIMIT = 5000, CHAIN_LIMIT = 100 };

static const char PREFIX[] = "local _ENV = _ENV;";

typedef struct {
  const char *name;
  Dialect dialect;
  Scanner start;
  Scanner reached; // how far the work has come
  bool prefix_given;
  Insertions insertions;
  size_t inserted;
  int fault_line; // overrides the line reached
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

// The length of the chain of fields and indexes that is being read at each depth of brackets.
typedef struct {
  int lengths[NESTING_LIMIT];
  int depth;
  bool after_dot;
} Chains;

static int follow_chain(Chains *chains, const Token *token) {
  int *length = &chains->lengths[chains->depth];
  char symbol = token->kind == TOKEN_SYMBOL && token->length == 1 ? *token->text : '\0';
  bool is_field_name = chains->after_dot;
  chains->after_dot = symbol == '.';
  if (symbol == '.' || symbol == '[')
    ++*length;
  else if (symbol != ')' && symbol != ']' && !is_field_name)
    *length = 0;
  if ((symbol == '(' || symbol == '[') && chains->depth < NESTING_LIMIT - 1) chains->lengths[++chains->depth] = 0;
  if ((symbol == ')' || symbol == ']') && chains->depth > 0) return chains->lengths[--chains->depth] += *length;
  return *length;
}

static void check_tokens(Scanner *scanner, Insertions *insertions) {
  Chains chains = {0};
  Brackets brackets = {.depth = 0};
  int jumps = 0;
  for (Token token; (token = scanner_next(scanner)).kind != TOKEN_END;) {
    if (token.kind == TOKEN_BLANK) {
      array_push(insertions, (Insertion){token.text, " ", token.length});
      continue;
    }
    if (token.kind == TOKEN_WORD && (token_is(&token, "goto") || token_is(&token, "break")) && ++jumps > JUMP_LIMIT)
      refuse(scanner->L, "more than %d goto and break statements in one file", JUMP_LIMIT);
    if (follow_chain(&chains, &token) > CHAIN_LIMIT)
      refuse(scanner->L, "more than %d fields and indexes in one chain", CHAIN_LIMIT);
    compile_guard_keys(&brackets, &token, insertions);
  }
  compile_sort_insertions(insertions);
}

static const char *read_piece(lua_State *L, void *context, size_t *size) {
  (void)L;
  Compilation *compilation = context;
  if (!compilation->prefix_given) {
    compilation->prefix_given = true;
    *size = sizeof PREFIX - 1;
    return PREFIX;
  }
  Scanner *scanner = &compilation->reached;
  const char *piece = scanner->at, *stop = scanner->end;
  if (compilation->inserted < compilation->insertions.count) {
    const Insertion *next = &compilation->insertions.items[compilation->inserted];
    stop = next->at;
    if (stop <= piece) {
      compilation->inserted++;
      scanner->at += next->replaces;
      *size = strlen(next->text);
      return next->text;
    }
  }
  scanner_skip_to(scanner, stop - piece > PIECE_SIZE ? piece + PIECE_SIZE : stop);
  *size = (size_t)(scanner->at - piece);
  return piece;
}

// Pushes the reason from Lua's "name:line: reason", or an explanation of Luau syntax, and notes the line.
static void explain_syntax_error(lua_State *L, Compilation *compilation) {
  const char *message = lua_tostring(L, -1), *place = strchr(message, ':');
  // A long name is cut to its tail, and a name may hold colons of its own.
  for (char *after; place; place = strchr(place + 1, ':')) {
    int line = (int)strtol(place + 1, &after, 10);
    if (after == place + 1 || after[0] != ':' || after[1] != ' ') continue;
    compilation->fault_line = line;
    int luau_line = compile_explain_luau(compilation->start, compilation->reached.at, line);
    if (luau_line)
      compilation->fault_line = luau_line;
    else
      lua_pushstring(L, after + 2);
    return;
  }
}

// Returns the chunk, or raises a reason with no place.
static int compile(lua_State *L) {
  Compilation *compilation = lua_touserdata(L, 1);
  skip_preamble(&compilation->start);
  compilation->reached = compilation->start;
  check_tokens(&compilation->reached, &compilation->insertions);
  compilation->reached = compilation->start;
  int status =
      lua_load(L, read_piece, compilation, dialect_push_chunk_name(L, compilation->dialect, compilation->name), "t");
  if (status == LUA_OK) return 1;
  if (status == LUA_ERRSYNTAX) explain_syntax_error(L, compilation);
  return lua_error(L);
}

bool compile_as(lua_State *L, Dialect dialect, const char *name, const char *source, size_t length) {
  if (!source) source = "";
  Scanner start = {L, source, source + length, 1, NULL};
  Compilation compilation = {.name = name, .dialect = dialect, .start = start, .reached = start};
  lua_pushcfunction(L, compile);
  lua_pushlightuserdata(L, &compilation);
  int status = lua_pcall(L, 1, 1, 0);
  budget_shield(true);
  array_free(&compilation.insertions);
  budget_shield(false);
  if (status == LUA_OK) return true;
  const char *reason = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "stopped while compiling";
  if (fnmatch("C stack overflow*", compile_error_reason(reason), 0) == 0) reason = "the code is nested too deeply";
  lua_pushfstring(L, "%s:%d: %s", name, compilation.fault_line ? compilation.fault_line : compilation.reached.line,
                  reason);
  lua_remove(L, -2);
  return false;
}

bool compile_source(lua_State *L, const char *name, const char *source, size_t length) {
  return compile_as(L, dialect_of_file(name), name, source, length);
}

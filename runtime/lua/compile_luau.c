// Tells someone who wrote Luau how Lua 5.4 says the same. The rules for syntax are in compile_explain.lua.
#include "base/memory.h"
#include "lua/compile.h"
#include "lua/compile_tokens.h"
#include "lua/own_lua.h"
#include <fnmatch.h>

// The rules run with no budget, so they see only the tokens around the place where the parser stopped: once or twice
// LOOK_BACK before it, and TOKEN_LIMIT in all.
enum { LOOK_BACK = 256, TOKEN_LIMIT = 1024 };

static Token next_visible(Scanner *scanner) {
  Token token = scanner_next(scanner);
  while (token.kind == TOKEN_BLANK) token = scanner_next(scanner);
  return token;
}

static void append_token(lua_State *rules, Token token) {
  static const char *const kinds[] = {
      [TOKEN_END] = "end",     [TOKEN_WORD] = "word",     [TOKEN_NUMBER] = "number",   [TOKEN_STRING] = "string",
      [TOKEN_LABEL] = "label", [TOKEN_SYMBOL] = "symbol", [TOKEN_FOREIGN] = "foreign",
  };
  lua_createtable(rules, 0, 4);
  own_lua_set_string(rules, "kind", kinds[token.kind]);
  own_lua_set_integer(rules, "line", token.line);
  own_lua_set_integer(rules, "offset", (lua_Integer)(intptr_t)token.text);
  const char *text = lua_pushlstring(rules, token.text, token.kind == TOKEN_STRING ? 0 : token.length);
  lua_setfield(rules, -2, "text");
  if (token.kind == TOKEN_FOREIGN) compile_describe_character(rules, text);
  own_lua_append(rules);
}

int compile_explain_luau(Scanner scanner, const char *stopped_at, int last_line) {
  const char *start = scanner.at;
  Scanner from = scanner, next_from = scanner;
  for (int count = 1; scanner.at < stopped_at; count++) {
    next_visible(&scanner);
    if (count % LOOK_BACK != 0) continue;
    from = next_from;
    next_from = scanner;
  }
  // The state is kept, since the scanner may raise an error at any token.
  static lua_State *rules;
  if (!rules) rules = own_lua_open();
  lua_settop(rules, 0);
  lua_newtable(rules);
  if (from.at == start) append_token(rules, (Token){.text = ""}); // Nothing comes before the file's first token.
  for (int count = 0, beyond = 0; count < TOKEN_LIMIT && beyond < 2; count++) {
    Token token = next_visible(&from);
    beyond += token.kind == TOKEN_END || token.line > last_line;
    append_token(rules, token);
  }
  if (!own_lua_call(rules, "runtime.lua.compile_explain", "first", 1, 2, &(Problem){0}) || lua_isnil(rules, 1))
    return 0;
  lua_pushstring(scanner.L, lua_tostring(rules, 1));
  return (int)lua_tointeger(rules, 2);
}

const char *compile_error_reason(const char *error_message) {
  const char *reason = error_message;
  for (const char *colon = strchr(error_message, ':'); colon; colon = strchr(colon + 1, ':')) {
    size_t digits = strspn(colon + 1, "0123456789");
    if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) reason = colon + digits + 3;
  }
  return reason;
}

// Each pattern must match the whole reason, so that a script's own message gets no hint for a few words in it.
const char *compile_luau_hint(const char *error_message) {
  static const char fraction[] = "Luau drops the fraction here; in Lua, use math.floor(x), or divide with '//'.";
  const char *reason = compile_error_reason(error_message);
  static const char *const HINTS[][2] = {
      {"attempt to call a table value (for iterator*",
       "Looping over a bare table is Luau; in Lua, write 'in pairs(t)' or 'in ipairs(t)'."},
      {"attempt to call a nil value (field 'freeze')",
       "table.freeze is Luau; Lua has no read-only tables, so leave the call out."},
      {"attempt to call a nil value (field 'getn')", "table.getn is Luau; in Lua, write '#t'."},
      {"number has no integer representation", fraction},
      {"number (*) has no integer representation", fraction},
      {"bad argument #* (number has no integer representation)", fraction},
  };
  for (size_t i = 0; i < COUNT_OF(HINTS); i++)
    if (fnmatch(HINTS[i][0], reason, 0) == 0) return HINTS[i][1];
  return NULL;
}

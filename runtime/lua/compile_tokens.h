// A lenient scanner of Lua source, for the checks and explanations that Lua's own parser cannot give.
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
  TOKEN_END,
  TOKEN_WORD,
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_LABEL,
  TOKEN_SYMBOL,
  TOKEN_BLANK,   // a character beyond ASCII that stands for a space
  TOKEN_FOREIGN, // any other character beyond ASCII
} TokenKind;

typedef struct {
  TokenKind kind;
  int line;
  const char *text;
  size_t length;
} Token;

typedef struct {
  lua_State *L; // for budget_check, which may raise
  const char *at, *end;
  int line;
  const char *word_end; // of the last word or number
} Scanner;

Token scanner_next(Scanner *scanner);
// Moves on to `stop`, counting lines. It looks at the budget only once a line, so `stop` must be near.
void scanner_skip_to(Scanner *scanner, const char *stop);

static inline bool token_is(const Token *token, const char *text) {
  return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

// Measures the character beyond ASCII at the scanner, and says whether it is a TOKEN_BLANK or a TOKEN_FOREIGN.
TokenKind compile_read_character(const Scanner *scanner, size_t *length);
// Sets `invisible` and `normal` in the SourceToken (see compile_explain.lua) on top of the stack.
void compile_describe_character(lua_State *L, const char *character);

// If the source has Luau-only syntax or a foreign character near `stopped_at`, and on or before `last_line`, pushes how
// to fix the first, and returns its line. Otherwise returns 0.
int compile_explain_luau(Scanner scanner, const char *stopped_at, int last_line);

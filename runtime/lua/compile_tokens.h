// The tokens of Lua 5.4 and of Luau. Any bytes at all make tokens: it is the parser that refuses.
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A symbol of one character is its own kind. `goto` is a name, as are Luau's `continue`, `type` and the like.
// clang-format off
enum {
  TOKEN_END = 256, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING,
  TOKEN_TEXT_FIRST, TOKEN_TEXT_MIDDLE, TOKEN_TEXT_LAST, // the pieces of `first{a}middle{b}last`, with their delimiters
  TOKEN_UNFINISHED, // a string or a long comment that does not end
  TOKEN_BLANK,      // a character beyond ASCII that stands for a space
  TOKEN_FOREIGN,    // any other character beyond ASCII
  TOKEN_COMPOUND,   // such as += and ..=
  TOKEN_CONCAT, TOKEN_DOTS, TOKEN_FLOOR_DIVIDE, TOKEN_COLONS, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_RIGHT, TOKEN_ARROW,
  TOKEN_COMPARISON, // of two characters
  TOKEN_AND, TOKEN_BREAK, TOKEN_DO, TOKEN_ELSE, TOKEN_ELSEIF, TOKEN_END_WORD, TOKEN_FALSE, TOKEN_FOR, TOKEN_FUNCTION,
  TOKEN_IF, TOKEN_IN, TOKEN_LOCAL, TOKEN_NIL, TOKEN_NOT, TOKEN_OR, TOKEN_REPEAT, TOKEN_RETURN, TOKEN_THEN, TOKEN_TRUE,
  TOKEN_UNTIL, TOKEN_WHILE,
};
// clang-format on

typedef struct {
  int kind, line;
  const char *text;
  size_t length;
} Token;

typedef struct {
  lua_State *L; // for budget_check, which may raise
  const char *at, *end;
  int line;
  const char *word_end; // of the last word or number
  uint64_t braces;      // a bit for each brace that is open within backticks: 1 if the text goes on after it
} Scanner;

Token scanner_next(Scanner *scanner);
// The same, but passes over each TOKEN_BLANK.
Token scanner_next_visible(Scanner *scanner);
// Moves on to `stop`, counting lines. It looks at the budget only once a line, so `stop` must be near.
void scanner_skip_to(Scanner *scanner, const char *stop);
// How a keyword is spelled.
const char *token_keyword(int kind);

static inline bool token_is(const Token *token, const char *text) {
  return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

// Measures the character beyond ASCII at the scanner, and says whether it is a TOKEN_BLANK or a TOKEN_FOREIGN.
int compile_read_character(const Scanner *scanner, size_t *length);
// Pushes what is wrong with a TOKEN_FOREIGN, and what to type instead.
const char *compile_explain_character(lua_State *L, const Token *token);

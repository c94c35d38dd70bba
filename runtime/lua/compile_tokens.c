#include "lua/compile_tokens.h"
#include "lua/budget.h"

static inline char peek(const Scanner *scanner, ptrdiff_t ahead) {
  return scanner->end - scanner->at > ahead ? scanner->at[ahead] : '\0';
}

static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool is_word_byte(char byte) {
  return is_digit(byte) || byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}
static inline bool is_newline(char byte) { return byte == '\n' || byte == '\r'; }
static inline bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

// Passes one byte, or one line end: as in Lua, that is CR or LF, with the other if it follows.
static inline void advance(Scanner *scanner) {
  budget_check(scanner->L);
  char byte = *scanner->at++;
  if (!is_newline(byte)) return;
  scanner->line++;
  if (is_newline(peek(scanner, 0)) && *scanner->at != byte) scanner->at++;
}

// `belongs` must not accept a line end.
static inline void skip_while(Scanner *scanner, bool (*belongs)(char byte)) {
  const char *at = scanner->at, *end = scanner->end;
  for (; at < end && belongs(*at); at++) budget_check(scanner->L);
  scanner->at = at;
}

static inline void skip_spaces(Scanner *scanner) {
  while (scanner->at < scanner->end && is_space(*scanner->at)) advance(scanner);
}

void scanner_skip_to(Scanner *scanner, const char *stop) {
  while (scanner->at < stop) {
    const char *at = scanner->at;
    while (at < stop - 1 && (unsigned char)*at > '\r') at++;
    scanner->at = at;
    advance(scanner);
  }
}

// The number of = signs if `[==[` or `]==]` stands here; else -1.
static ptrdiff_t long_bracket_level(const Scanner *scanner, char bracket) {
  if (peek(scanner, 0) != bracket) return -1;
  ptrdiff_t level = 0;
  while (peek(scanner, level + 1) == '=') level++;
  return peek(scanner, level + 1) == bracket ? level : -1;
}

static bool skip_long_string(Scanner *scanner) {
  ptrdiff_t level = long_bracket_level(scanner, '[');
  if (level < 0) return false;
  while (scanner->at < scanner->end && long_bracket_level(scanner, ']') != level) advance(scanner);
  if (scanner->at < scanner->end) scanner->at += level + 2;
  return true;
}

static void skip_quoted_string(Scanner *scanner) {
  char quote = *scanner->at++;
  while (scanner->at < scanner->end && *scanner->at != quote) {
    if (*scanner->at == '\\' && scanner->end - scanner->at > 1) scanner->at++;
    advance(scanner);
  }
  if (scanner->at < scanner->end) scanner->at++;
}

static inline bool is_within_line(char byte) { return !is_newline(byte); }

static void skip_blanks(Scanner *scanner) {
  for (skip_spaces(scanner); peek(scanner, 0) == '-' && peek(scanner, 1) == '-';) {
    scanner->at += 2;
    if (!skip_long_string(scanner)) skip_while(scanner, is_within_line);
    skip_spaces(scanner);
  }
}

static inline bool is_numeral_byte(char byte) { return is_word_byte(byte) || byte == '.'; }

static bool skip_label(Scanner *scanner) {
  if (peek(scanner, 0) != ':' || peek(scanner, 1) != ':') return false;
  Scanner ahead = *scanner;
  ahead.at += 2;
  skip_spaces(&ahead);
  skip_while(&ahead, is_word_byte);
  skip_spaces(&ahead);
  if (peek(&ahead, 0) != ':' || peek(&ahead, 1) != ':') return false;
  ahead.at += 2;
  *scanner = ahead;
  return true;
}

static void skip_symbol(Scanner *scanner) {
  char first = peek(scanner, 0), second = peek(scanner, 1);
  bool doubled = first == second && first && strchr("./:<>", first);
  bool compares = second == '=' && first && strchr("=~<>", first);
  scanner->at += 1 + (doubled || compares) + (doubled && first == '.' && peek(scanner, 2) == '.');
}

static TokenKind skip_character(Scanner *scanner) {
  size_t length;
  TokenKind kind = compile_read_character(scanner, &length);
  scanner->at += length;
  return kind;
}

static TokenKind skip_token(Scanner *scanner) {
  if (scanner->at == scanner->end) return TOKEN_END;
  char first = *scanner->at;
  if (first & 0x80) return skip_character(scanner);
  if (is_digit(first) || (first == '.' && is_digit(peek(scanner, 1)))) {
    skip_while(scanner, is_numeral_byte);
    return TOKEN_NUMBER;
  }
  if (is_word_byte(first)) {
    skip_while(scanner, is_word_byte);
    return TOKEN_WORD;
  }
  if (first == '"' || first == '\'') {
    skip_quoted_string(scanner);
    return TOKEN_STRING;
  }
  if (skip_long_string(scanner)) return TOKEN_STRING;
  if (skip_label(scanner)) return TOKEN_LABEL;
  skip_symbol(scanner);
  return TOKEN_SYMBOL;
}

Token scanner_next(Scanner *scanner) {
  budget_check(scanner->L);
  skip_blanks(scanner);
  Token token = {.line = scanner->line, .text = scanner->at};
  token.kind = skip_token(scanner);
  if (token.kind == TOKEN_WORD || token.kind == TOKEN_NUMBER) scanner->word_end = scanner->at;
  token.length = (size_t)(scanner->at - token.text);
  return token;
}

#include "lua/compile_tokens.h"
#include "lua/budget.h"

// In the order of their kinds.
static const char KEYWORDS[][9] = {"and",      "break", "do",   "else",  "elseif", "end", "false", "for",
                                   "function", "if",    "in",   "local", "nil",    "not", "or",    "repeat",
                                   "return",   "then",  "true", "until", "while",  ""};

const char *token_keyword(int kind) { return KEYWORDS[kind - TOKEN_AND]; }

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
  char byte = *scanner->at++;
  if (!is_newline(byte)) return;
  budget_check(scanner->L);
  scanner->line++;
  if (is_newline(peek(scanner, 0)) && *scanner->at != byte) scanner->at++;
}

// `belongs` must not accept a line end.
static inline void skip_while(Scanner *scanner, bool (*belongs)(char byte)) {
  const char *at = scanner->at, *end = scanner->end;
  for (; at < end && belongs(*at); at++)
    if ((uintptr_t)at % 4096 == 0) budget_check(scanner->L);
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

static int skip_long_string(Scanner *scanner, ptrdiff_t level) {
  for (scanner->at += level + 2; scanner->at < scanner->end; advance(scanner)) {
    budget_check(scanner->L);
    if (long_bracket_level(scanner, ']') != level) continue;
    scanner->at += level + 2;
    return TOKEN_STRING;
  }
  return TOKEN_UNFINISHED;
}

static void skip_escape(Scanner *scanner) {
  char letter = peek(scanner, 0);
  if (scanner->at < scanner->end) advance(scanner);
  if (letter == 'z') skip_spaces(scanner);
  if (letter == 'u' && peek(scanner, 0) == '{') scanner->at++;
}

// Passes the opening byte, and then text up to `quote` or `other`. Returns which it met, or 0 if the line ends first.
static char skip_text(Scanner *scanner, char quote, char other) {
  for (scanner->at++; scanner->at < scanner->end && !is_newline(*scanner->at);) {
    budget_check(scanner->L);
    char byte = *scanner->at++;
    if (byte == quote || byte == other) return byte;
    if (byte == '\\') skip_escape(scanner);
  }
  return 0;
}

static int skip_backtick_text(Scanner *scanner, int if_last, int if_more) {
  char stop = skip_text(scanner, '`', '{');
  if (stop == '{') scanner->braces = scanner->braces << 1 | 1;
  return stop == '{' ? if_more : stop ? if_last : TOKEN_UNFINISHED;
}

static inline bool is_within_line(char byte) { return !is_newline(byte); }

// Returns false if a long comment does not end; the token then holds it.
static inline bool skip_blanks(Scanner *scanner, Token *token) {
  for (;;) {
    skip_spaces(scanner);
    *token = (Token){.line = scanner->line, .text = scanner->at};
    if (peek(scanner, 0) != '-' || peek(scanner, 1) != '-') return true;
    scanner->at += 2;
    ptrdiff_t level = long_bracket_level(scanner, '[');
    if (level < 0) skip_while(scanner, is_within_line);
    if (level >= 0 && skip_long_string(scanner, level) == TOKEN_UNFINISHED) return false;
  }
}

static inline bool is_numeral_byte(char byte) { return is_word_byte(byte) || byte == '.'; }

static int skip_numeral(Scanner *scanner) {
  char exponent = *scanner->at == '0' && (peek(scanner, 1) | 0x20) == 'x' ? 'p' : 'e';
  skip_while(scanner, is_numeral_byte);
  if ((scanner->at[-1] | 0x20) == exponent && (peek(scanner, 0) == '+' || peek(scanner, 0) == '-')) {
    scanner->at++;
    skip_while(scanner, is_numeral_byte);
  }
  scanner->word_end = scanner->at;
  return TOKEN_NUMBER;
}

static inline int skip_word(Scanner *scanner) {
  // For each letter, the first keyword that does not begin with an earlier one.
  static const uint8_t FIRST[26] = {0,  1,  2,  2,  3,  6,  9,  9,  9,  11, 11, 11, 12,
                                    12, 14, 15, 15, 15, 17, 17, 19, 20, 20, 21, 21, 21};
  const char *word = scanner->at;
  skip_while(scanner, is_word_byte);
  scanner->word_end = scanner->at;
  size_t length = (size_t)(scanner->at - word);
  if (*word < 'a' || length < 2 || length >= sizeof *KEYWORDS) return TOKEN_NAME;
  for (int i = FIRST[*word - 'a']; *KEYWORDS[i] == *word; i++)
    if (KEYWORDS[i][1] == word[1] && !KEYWORDS[i][length] && memcmp(KEYWORDS[i], word, length) == 0)
      return TOKEN_AND + i;
  return TOKEN_NAME;
}

static inline int skip(Scanner *scanner, size_t length, int kind) {
  scanner->at += length;
  return kind;
}

static inline int skip_operator(Scanner *scanner, size_t length, int kind) {
  return peek(scanner, (ptrdiff_t)length) == '=' ? skip(scanner, length + 1, TOKEN_COMPOUND)
                                                 : skip(scanner, length, kind);
}

static int skip_dots(Scanner *scanner) {
  if (is_digit(peek(scanner, 1))) return skip_numeral(scanner);
  if (peek(scanner, 1) != '.') return skip(scanner, 1, '.');
  return peek(scanner, 2) == '.' ? skip(scanner, 3, TOKEN_DOTS) : skip_operator(scanner, 2, TOKEN_CONCAT);
}

static int skip_closing_brace(Scanner *scanner) {
  bool resumes_text = scanner->braces & 1;
  scanner->braces >>= 1;
  return resumes_text ? skip_backtick_text(scanner, TOKEN_TEXT_LAST, TOKEN_TEXT_MIDDLE) : skip(scanner, 1, '}');
}

static inline int skip_symbol(Scanner *scanner) {
  char first = *scanner->at, second = peek(scanner, 1);
  ptrdiff_t level;
  switch (first) {
  case '"':
  case '\'': return skip_text(scanner, first, first) ? TOKEN_STRING : TOKEN_UNFINISHED;
  case '`': return skip_backtick_text(scanner, TOKEN_STRING, TOKEN_TEXT_FIRST);
  case '[':
    return (level = long_bracket_level(scanner, '[')) < 0 ? skip(scanner, 1, '[') : skip_long_string(scanner, level);
  case '{': scanner->braces <<= 1; return skip(scanner, 1, '{');
  case '}': return skip_closing_brace(scanner);
  case '.': return skip_dots(scanner);
  case ':': return second == ':' ? skip(scanner, 2, TOKEN_COLONS) : skip(scanner, 1, ':');
  case '-': return second == '>' ? skip(scanner, 2, TOKEN_ARROW) : skip_operator(scanner, 1, '-');
  case '/': return second == '/' ? skip_operator(scanner, 2, TOKEN_FLOOR_DIVIDE) : skip_operator(scanner, 1, '/');
  case '+':
  case '*':
  case '%':
  case '^': return skip_operator(scanner, 1, first);
  case '<':
  case '>':
    if (second == first) return skip(scanner, 2, first == '<' ? TOKEN_SHIFT_LEFT : TOKEN_SHIFT_RIGHT);
    __attribute__((fallthrough));
  case '=':
  case '~': return second == '=' ? skip(scanner, 2, TOKEN_COMPARISON) : skip(scanner, 1, first);
  default: return skip(scanner, 1, first);
  }
}

static inline int skip_token(Scanner *scanner) {
  if (scanner->at == scanner->end) return TOKEN_END;
  char first = *scanner->at;
  if (is_word_byte(first)) return is_digit(first) ? skip_numeral(scanner) : skip_word(scanner);
  if (!(first & 0x80)) return skip_symbol(scanner);
  size_t length;
  int kind = compile_read_character(scanner, &length);
  return skip(scanner, length, kind);
}

Token scanner_next(Scanner *scanner) {
  budget_check(scanner->L);
  Token token;
  int kind = skip_blanks(scanner, &token) ? skip_token(scanner) : TOKEN_UNFINISHED;
  return (Token){kind, token.line, token.text, (size_t)(scanner->at - token.text)};
}

Token scanner_next_visible(Scanner *scanner) {
  Token token = scanner_next(scanner);
  while (token.kind == TOKEN_BLANK) token = scanner_next(scanner);
  return token;
}

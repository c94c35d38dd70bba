// Numerals, strings and interpolation.
#include "lua/budget.h"
#include "lua/translate/parser.h"
#include <stdio.h>

// Lua itself refuses a longer numeral. A call has room for some 250 arguments.
enum { NUMERAL_LIMIT = 200, STEP_LIMIT = 1024, COUNT_LIMIT = INT32_MAX, HOLES_PER_CALL = 16 };

// Reads digits in that base, up to a limit of 2^64 - 1, as Luau does.
static bool read_digits(const char *text, unsigned base, uint64_t *value) {
  *value = 0;
  for (const char *at = text; *at; at++) {
    unsigned digit = *at <= '9' ? (unsigned)(*at - '0') : (unsigned)((*at | 0x20) - 'a' + 10);
    if (digit >= base) return false;
    if (__builtin_mul_overflow(*value, base, value) || __builtin_add_overflow(*value, digit, value))
      *value = UINT64_MAX;
  }
  return *text;
}

// Copies the numeral without its underscores, and returns its base.
static unsigned copy_numeral(Parser *p, char text[NUMERAL_LIMIT + 1]) {
  size_t length = 0;
  for (size_t i = 0; i < p->token.length; i++) {
    if (length == NUMERAL_LIMIT) parser_refuse_token(p, "malformed number");
    if (p->token.text[i] != '_') text[length++] = p->token.text[i];
  }
  text[length] = 0;
  return text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : (text[1] | 0x20) == 'b' ? 2 : 10;
}

Expression parse_numeral(Parser *p) {
  char text[NUMERAL_LIMIT + 1];
  unsigned base = copy_numeral(p, text);
  uint64_t value;
  bool is_whole = read_digits(base == 10 ? text : text + 2, base, &value), is_changed = strlen(text) != p->token.length;
  if (!is_whole && !lua_stringtonumber(p->L, text)) parser_refuse_token(p, "malformed number");
  if (!is_whole) lua_pop(p->L, 1);
  if (is_whole && (base == 2 || (base == 16 && p->is_roblox)))
    is_changed = snprintf(text, sizeof text, p->is_roblox ? "%llu" : "0x%llx ", (unsigned long long)value);
  Span span = parser_take(p);
  if (is_changed) rewrite(p, span, "%s", text);
  Expression e = {span.start, after_last(p), FORM_NUMERAL, .sort = p->is_roblox ? SORT_FLOAT : SORT_TRUTHY};
  if (!p->is_roblox || !is_whole) return e;
  e.sort = SORT_COUNT;
  e.is_positive = value > 0;
  e.is_step = value > 0 && value <= STEP_LIMIT;
  if (value > COUNT_LIMIT) number_settle(p, &e);
  return e;
}

static Span byte_of(const Parser *p, Span span, uint32_t offset) {
  return (Span){{p->last_edit, span.start.at + offset}, 1};
}

// In Luau, a backslash before any other character stands for that character.
static void mend_escapes(Parser *p, Span span, bool has_backticks) {
  const char *text = p->source + span.start.at;
  for (uint32_t i = 1; i < span.length - 1; i++) {
    if (text[i] != '"' && text[i] != '\\') continue;
    budget_check(p->L);
    if (text[i] == '"' && has_backticks) rewrite(p, byte_of(p, span, i), "\\\"");
    if (text[i] == '\\' && (!text[++i] || !strchr("abfnrtvxzu\\\"'\r\n0123456789", text[i])))
      rewrite(p, byte_of(p, span, i - 1), "");
  }
}

// Reads text between two of `, { and }, which become `open` and `close`, with quotes unless the text is empty.
static void read_piece(Parser *p, const char *open, const char *close) {
  Span span = parser_take(p);
  if (span.length == 2 && *open == ',') {
    rewrite(p, span, "%s", close);
    return;
  }
  rewrite(p, byte_of(p, span, 0), "%s\"", open);
  mend_escapes(p, span, true);
  rewrite(p, byte_of(p, span, span.length - 1), "\"%s", close);
}

void parse_string(Parser *p) {
  char quote = *p->token.text;
  if (quote == '`') {
    read_piece(p, "", "");
    return;
  }
  Span span = parser_take(p);
  if (p->is_roblox && quote != '[') mend_escapes(p, span, false);
}

// `a{b}c` is join("a", b, "c").
void parse_interpolation(Parser *p) {
  Mark start = before_next(p);
  p->translation->uses_helpers = true;
  read_piece(p, " " OWN "_join(", ",");
  for (int holes = 1;; holes++) {
    if (sees(p, '{') && p->token.text == p->source + p->read_to)
      parser_refuse(p, "'{{' cannot be in backticks; write '\\{' for a brace");
    Expression value = parse_unsettled(p);
    keep_one_value(p, &value);
    if (sees(p, TOKEN_TEXT_LAST)) break;
    if (!sees(p, TOKEN_TEXT_MIDDLE)) parser_refuse_token(p, "'}' expected");
    if (holes % HOLES_PER_CALL == 0) rewrite_before(p, start, " " OWN "_join(");
    read_piece(p, ",", holes % HOLES_PER_CALL ? "," : "),");
  }
  read_piece(p, ",", ")");
}

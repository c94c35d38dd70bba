#include "lua/translate/parser.h"

// Lua 5.4.4 takes quadratic time, and cannot be interrupted, to name the variable behind an error at the end of a.b.c.
enum { CHAIN_LIMIT = 100, CONCAT_PRIORITY = 9, UNARY_PRIORITY = 12 };

static Expression read_operand(Parser *p, int limit);

Expression parse_unsettled(Parser *p) { return read_operand(p, 0); }

Expression parse_expression(Parser *p) {
  Expression e = read_operand(p, 0);
  number_settle(p, &e);
  return e;
}

void keep_one_value(Parser *p, Expression *e) {
  if (e->form != FORM_CALL && e->form != FORM_VARARGS) return;
  rewrite_around(p, e, "(", ")");
  e->form = FORM_OTHER;
}

static void read_table_entry(Parser *p) {
  if (parser_accept(p, '[')) {
    parse_unsettled(p);
    parser_expect(p, ']');
    parser_expect(p, '=');
  } else if (sees(p, TOKEN_NAME) && parser_peek(p).kind == '=') {
    Span name = parser_take(p);
    if (span_is(p, name, "goto")) rewrite(p, name, "[\"goto\"]");
    parser_take(p);
  }
  parse_expression(p);
}

void parse_table(Parser *p) {
  Token opener = p->token;
  for (parser_take(p); !sees(p, '}');) {
    read_table_entry(p);
    if (!parser_accept(p, ',') && !parser_accept(p, ';')) break;
  }
  parser_expect_closing(p, '}', &opener);
}

static void read_arguments(Parser *p) {
  Token opener = p->token;
  p->calls++;
  if (sees(p, TOKEN_STRING)) {
    parse_string(p);
  } else if (sees(p, '{')) {
    parse_table(p);
  } else {
    if (!parser_accept(p, '(')) parser_refuse_token(p, "function arguments expected");
    if (!sees(p, ')')) do
        parse_expression(p);
      while (parser_accept(p, ','));
    parser_expect_closing(p, ')', &opener);
  }
}

Span parse_field_name(Parser *p, Span dot) {
  Span name = parser_expect(p, TOKEN_NAME);
  if (!span_is(p, name, "goto")) return name;
  rewrite(p, dot, "[");
  rewrite(p, name, "\"goto\"]");
  return name;
}

static void read_method_call(Parser *p, const Expression *object) {
  Span colon = parser_take(p), name = parser_expect(p, TOKEN_NAME);
  if (span_is(p, name, "goto")) {
    rewrite_before(p, object->start, " " OWN "_method(");
    rewrite(p, colon, ",");
    rewrite(p, name, "\"goto\")");
    p->translation->uses_helpers = true;
  }
  if (sees(p, TOKEN_SHIFT_LEFT) || sees(p, '<')) skip_instantiation(p);
  read_arguments(p);
}

// Before 5.4.8, Lua compiles `t[a < b]` wrongly if `t` is an upvalue: it indexes a register that it never loaded.
static void read_access(Parser *p, Expression *e, Access *access) {
  access->table = *e;
  e->form = sees(p, '.') ? FORM_FIELD : FORM_INDEX;
  if (++e->chain > CHAIN_LIMIT) parser_refuse(p, "more than %d fields and indexes in one chain", CHAIN_LIMIT);
  access->open = parser_take(p);
  if (e->form == FORM_FIELD) {
    access->close = parse_field_name(p, access->open);
    return;
  }
  access->key = parse_unsettled(p);
  if (access->key.sort == SORT_COMPARISON) rewrite_around(p, &access->key, "({(", ")})[1]");
  access->close = parser_expect(p, ']');
}

static Expression read_primary(Parser *p) {
  if (sees(p, TOKEN_NAME)) return parse_variable(p);
  if (!sees(p, '(')) parser_refuse_token(p, "unexpected symbol");
  Token opener = p->token;
  Mark start = parser_take(p).start;
  Expression e = parse_unsettled(p);
  parser_expect_closing(p, ')', &opener);
  e.start = start;
  e.end = after_last(p);
  e.form = FORM_OTHER;
  return e;
}

// Where Lua could mean a shift, only Roblox code has `f<<Type>>()`.
static bool sees_instantiation(const Parser *p, bool starts_statement) {
  if (sees(p, '<')) return parser_peek(p).kind == '<';
  return sees(p, TOKEN_SHIFT_LEFT) && (starts_statement || (p->is_roblox && parser_peek(p).kind != TOKEN_NUMBER));
}

Expression parse_suffixed(Parser *p, Access *last, bool starts_statement) {
  for (Expression e = read_primary(p);; e = (Expression){e.start, after_last(p), e.form, .chain = e.chain}) {
    if (sees(p, '.') || sees(p, '[')) {
      read_access(p, &e, last);
    } else if (sees_instantiation(p, starts_statement)) {
      skip_instantiation(p);
      keep_one_value(p, &e);
      e.form = FORM_OTHER;
    } else if (sees(p, ':') || sees(p, '(') || sees(p, '{') || sees(p, TOKEN_STRING)) {
      sees(p, ':') ? read_method_call(p, &e) : read_arguments(p);
      e.form = FORM_CALL;
      e.chain = 0;
    } else {
      return e;
    }
  }
}

static void read_function(Parser *p) {
  skip_any_attributes(p);
  Token opener = p->token;
  parser_expect(p, TOKEN_FUNCTION);
  parse_function_body(p, &opener, SELF_NONE);
}

static Expression read_simple(Parser *p) {
  // An attribute is erased from the end of the token before it.
  Expression e = {sees(p, '@') ? after_last(p) : before_next(p), .sort = SORT_TRUTHY};
  switch (p->token.kind) {
  case TOKEN_NUMBER: return parse_numeral(p);
  case TOKEN_IF: return choice_as_expression(p, choice_read(p));
  case TOKEN_STRING: parse_string(p); break;
  case TOKEN_TEXT_FIRST: parse_interpolation(p); break;
  case '{': parse_table(p); break;
  case '@':
  case TOKEN_FUNCTION: read_function(p); break;
  case TOKEN_DOTS: e.form = FORM_VARARGS; __attribute__((fallthrough));
  case TOKEN_NIL:
  case TOKEN_FALSE: e.sort = SORT_ANY; __attribute__((fallthrough));
  case TOKEN_TRUE: parser_take(p); break;
  default: return parse_suffixed(p, &(Access){0}, false);
  }
  e.end = after_last(p);
  return e;
}

static Expression read_unary(Parser *p) {
  int sign = p->token.kind;
  if (sign != TOKEN_NOT && sign != '-' && sign != '#' && sign != '~') {
    Expression e = read_simple(p);
    if (!sees(p, TOKEN_COLONS) || sees_label(p)) return e;
    keep_one_value(p, &e);
    skip_cast(p);
    return e;
  }
  Mark start = parser_take(p).start;
  Expression e = read_operand(p, UNARY_PRIORITY);
  if (sign == '-' && p->is_roblox)
    number_negate(p, &e);
  else if (sign == '#' && p->is_roblox)
    e = (Expression){.sort = SORT_COUNT};
  else
    e = (Expression){.sort = sign == TOKEN_NOT && e.sort == SORT_COMPARISON ? SORT_COMPARISON : SORT_ANY};
  e.start = start;
  if (e.form != FORM_NUMERAL) e.end = after_last(p);
  return e;
}

// As in Lua; 0 for a token that is no binary operator.
static int priority_of(int kind) {
  switch (kind) {
  case TOKEN_OR: return 1;
  case TOKEN_AND: return 2;
  case '<':
  case '>':
  case TOKEN_COMPARISON: return 3;
  case '|': return 4;
  case '~': return 5;
  case '&': return 6;
  case TOKEN_SHIFT_LEFT:
  case TOKEN_SHIFT_RIGHT: return 7;
  case TOKEN_CONCAT: return CONCAT_PRIORITY;
  case '+':
  case '-': return 10;
  case '*':
  case '/':
  case '%':
  case TOKEN_FLOOR_DIVIDE: return 11;
  case '^': return 14;
  default: return 0;
  }
}

// In Roblox code, `a .. b .. c` is concat(a, b, c), which spells numbers as Luau does.
static void read_concatenation(Parser *p, Expression *left) {
  Expression last;

  rewrite_before(p, left->start, " " OWN "_concat(");
  do {
    rewrite(p, parser_take(p), ",");
    last = read_operand(p, CONCAT_PRIORITY);
  } while (sees(p, TOKEN_CONCAT));
  keep_one_value(p, &last);
  rewrite_after(p, ")");
  p->translation->uses_helpers = true;
  *left = (Expression){.start = left->start};
}

static void read_binary(Parser *p, Expression *left) {
  int sign = p->token.kind, priority = priority_of(sign);
  bool is_logical = sign == TOKEN_AND || sign == TOKEN_OR;
  if (is_logical) number_settle(p, left);
  Span symbol = parser_take(p);
  Expression right = read_operand(p, priority - (sign == '^' || sign == TOKEN_CONCAT));
  if (is_logical) number_settle(p, &right);
  if (p->is_roblox && priority > CONCAT_PRIORITY) {
    const char *helper = number_operate(p, sign, left, &right);
    if (!helper) return;
    rewrite_before(p, left->start, helper);
    rewrite(p, symbol, ",");
    rewrite_after(p, ")");
    return;
  }
  bool compares = priority == priority_of('<') || (is_logical && right.sort == SORT_COMPARISON);
  bool is_truthy = sign == TOKEN_OR && right.sort >= SORT_TRUTHY;
  *left = (Expression){left->start, .sort = compares ? SORT_COMPARISON : is_truthy ? SORT_TRUTHY : SORT_ANY};
}

// Reads up to an operator whose priority is `limit` or less.
static Expression read_operand(Parser *p, int limit) {
  parser_descend(p);
  Expression e = read_unary(p);
  while (priority_of(p->token.kind) > limit) {
    p->is_roblox &&sees(p, TOKEN_CONCAT) ? read_concatenation(p, &e) : read_binary(p, &e);
    e.end = after_last(p);
  }
  parser_ascend(p);
  return e;
}

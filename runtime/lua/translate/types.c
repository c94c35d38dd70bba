// Luau's types and attributes, which are read and left out. A pack is a list of types, such as `(A, B)` or `...A`.
#include "lua/translate/parser.h"

static void read_type(Parser *p, bool may_be_pack);

static bool sees_angle(const Parser *p, char symbol) { return p->token.length && *p->token.text == symbol; }

static void read_type_or_pack(Parser *p) {
  if (sees(p, TOKEN_NAME) && parser_peek(p).kind == TOKEN_DOTS) {
    parser_take(p);
    parser_take(p);
  } else {
    read_type(p, !parser_accept(p, TOKEN_DOTS));
  }
}

static void read_type_arguments(Parser *p) {
  parser_expect_angle(p, '<');
  if (!sees_angle(p, '>')) do
      read_type_or_pack(p);
    while (parser_accept(p, ','));
  parser_expect_angle(p, '>');
}

static void read_generics(Parser *p) {
  parser_expect(p, '<');
  do {
    parser_expect(p, TOKEN_NAME);
    parser_accept(p, TOKEN_DOTS);
    if (parser_accept(p, '=')) read_type_or_pack(p);
  } while (parser_accept(p, ','));
  parser_expect_angle(p, '>');
}

static bool accept_label(Parser *p) {
  if (!sees(p, TOKEN_NAME) || parser_peek(p).kind != ':') return false;
  parser_take(p);
  parser_take(p);
  return true;
}

static void read_property(Parser *p) {
  if (sees_name(p, "read") || sees_name(p, "write")) {
    int next = parser_peek(p).kind;
    if (next == TOKEN_NAME || next == '[' || next == '{') parser_take(p);
  }
  if (parser_accept(p, '[')) {
    read_type(p, false);
    parser_expect(p, ']');
    parser_expect(p, ':');
  } else {
    accept_label(p);
  }
  read_type(p, false);
}

static void read_table_type(Parser *p) {
  Token opener = p->token;
  for (parser_take(p); !sees(p, '}');) {
    read_property(p);
    if (!parser_accept(p, ',') && !parser_accept(p, ';')) break;
  }
  parser_expect_closing(p, '}', &opener);
}

// A function's type, a type in parentheses, or a pack.
static void read_parenthesized(Parser *p, bool may_be_pack) {
  bool is_function = sees(p, '<');
  if (is_function) read_generics(p);
  Token opener = p->token;
  parser_expect(p, '(');
  int count = 0;
  if (!sees(p, ')')) do {
      is_function |= accept_label(p);
      read_type_or_pack(p);
      count++;
    } while (parser_accept(p, ','));
  parser_expect_closing(p, ')', &opener);
  if (!is_function && !sees(p, TOKEN_ARROW) && (count == 1 || may_be_pack)) return;
  parser_expect(p, TOKEN_ARROW);
  read_type_or_pack(p);
}

static void read_named_type(Parser *p) {
  if (span_is(p, parser_take(p), "typeof") && parser_accept(p, '(')) {
    parse_expression(p);
    parser_expect(p, ')');
    return;
  }
  if (parser_accept(p, '.')) parser_expect(p, TOKEN_NAME);
  if (sees(p, '<') || sees(p, TOKEN_SHIFT_LEFT)) read_type_arguments(p);
}

static void read_simple_type(Parser *p, bool may_be_pack) {
  switch (p->token.kind) {
  case TOKEN_NIL:
  case TOKEN_TRUE:
  case TOKEN_FALSE:
  case TOKEN_STRING: parser_take(p); break;
  case TOKEN_NAME: read_named_type(p); break;
  case '{': read_table_type(p); break;
  case '(':
  case '<': read_parenthesized(p, may_be_pack); break;
  default: parser_refuse_token(p, "type expected");
  }
}

static void read_type(Parser *p, bool may_be_pack) {
  parser_descend(p);
  if (!sees(p, '|') && !sees(p, '&')) read_simple_type(p, may_be_pack);
  while (sees(p, '?') || sees(p, '|') || sees(p, '&'))
    if (!span_is(p, parser_take(p), "?")) read_simple_type(p, false);
  parser_ascend(p);
}

static void erase(Parser *p, void (*read)(Parser *p)) {
  Mark start = erase_begin(p);
  read(p);
  erase_end(p, start);
}

static void read_annotation(Parser *p) {
  parser_take(p);
  read_type(p, false);
}

static void read_pack_annotation(Parser *p) {
  parser_take(p);
  read_type_or_pack(p);
}

static void read_instantiation(Parser *p) {
  parser_expect_angle(p, '<');
  read_type_arguments(p);
  parser_expect_angle(p, '>');
}

// Such as `@native` and `@[deprecated { use = "other" }]`.
static void read_attribute(Parser *p) {
  parser_take(p);
  if (parser_accept(p, '[')) {
    do parse_expression(p);
    while (parser_accept(p, ','));
    parser_expect(p, ']');
  } else {
    parser_expect(p, TOKEN_NAME);
  }
}

static void read_type_declaration(Parser *p) {
  if (sees_name(p, "export")) parser_take(p);
  parser_take(p);
  Token opener = p->token;
  bool is_function = parser_accept(p, TOKEN_FUNCTION);
  parser_expect(p, TOKEN_NAME);
  if (is_function) {
    parse_function_body(p, &opener, SELF_NONE);
    return;
  }
  if (sees(p, '<')) read_generics(p);
  parser_expect(p, '=');
  read_type(p, false);
}

void skip_any_annotation(Parser *p) {
  if (sees(p, ':')) erase(p, read_annotation);
}

void skip_any_pack_annotation(Parser *p) {
  if (sees(p, ':')) erase(p, read_pack_annotation);
}

void skip_any_generics(Parser *p) {
  if (sees(p, '<')) erase(p, read_generics);
}

void skip_any_attributes(Parser *p) {
  while (sees(p, '@')) erase(p, read_attribute);
}

void skip_cast(Parser *p) { erase(p, read_annotation); }
void skip_instantiation(Parser *p) { erase(p, read_instantiation); }
void skip_type_declaration(Parser *p) { erase(p, read_type_declaration); }

// Blocks, functions, loops and jumps.
#include "lua/translate/parser.h"

// Lua takes quadratic time, and cannot be interrupted, to resolve the jumps to one label.
enum { JUMP_LIMIT = 5000, NUMERIC_LOOP_STATE = 3, GENERIC_LOOP_STATE = 4 };

static void read_statement(Parser *p);

bool sees_block_end(const Parser *p) {
  return sees(p, TOKEN_END_WORD) || sees(p, TOKEN_ELSE) || sees(p, TOKEN_ELSEIF) || sees(p, TOKEN_UNTIL) ||
         sees(p, TOKEN_END);
}

bool sees_label(const Parser *p) {
  Scanner ahead = p->translation->scanner;
  Token name = scanner_next_visible(&ahead);
  return name.kind == TOKEN_NAME && scanner_next_visible(&ahead).kind == TOKEN_COLONS;
}

// Returns false at the end of the block, which a `return` is.
static bool read_any_statement(Parser *p, bool *has_returned) {
  if (*has_returned || sees_block_end(p)) return false;
  *has_returned = sees(p, TOKEN_RETURN);
  parser_descend(p);
  read_statement(p);
  parser_ascend(p);
  if (*has_returned) parser_accept(p, ';');
  return true;
}

void parse_block(Parser *p) {
  uint32_t first = p->locals.room.count;
  for (bool has_returned = false; read_any_statement(p, &has_returned);) continue;
  locals_drop(p, first);
}

// `continue` jumps to a label at the end of the body. No label may follow a `return`, nor be in the scope of a local
// that a jump passes and `until` could see. In those cases the statements from the first `continue` on get a block.
static void read_loop_body(Parser *p) {
  Function *function = p->function;
  Loop loop = {0}, *outer = function->loop;
  function->loop = &loop;
  Mark rest = after_last(p);
  uint32_t first_skipped = p->locals.room.count;
  bool has_returned = false;
  while (read_any_statement(p, &has_returned))
    if (!loop.continues) rest = after_last(p), first_skipped = p->locals.room.count;
  function->loop = outer;
  if (!loop.continues) return;
  bool needs_block = has_returned || sees(p, TOKEN_UNTIL);
  if (needs_block) rewrite_before(p, rest, " do ");
  rewrite_after(p, "%s::" OWN "_continue::", needs_block ? " end " : " ");
  for (uint32_t i = first_skipped; i < p->locals.room.count; i++) p->locals.items[i].is_skipped = true;
}

static void read_do_loop(Parser *p, const Token *opener) {
  uint32_t first = p->locals.room.count;
  parser_expect(p, TOKEN_DO);
  read_loop_body(p);
  locals_drop(p, first);
  parser_expect_closing(p, TOKEN_END_WORD, opener);
}

static void read_repeat(Parser *p, const Token *opener) {
  uint32_t first = p->locals.room.count;
  read_loop_body(p);
  parser_expect_closing(p, TOKEN_UNTIL, opener);
  parse_unsettled(p);
  locals_drop(p, first);
}

// A parameter or a loop's variable.
static uint32_t read_binding(Parser *p) {
  uint32_t local = local_read(p, &(Span){0});
  skip_any_annotation(p);
  return p->locals.items[local].variable;
}

// Lua counts in integers if both the start and the step are integers. It would then count down to NaN for ever.
static void read_range(Parser *p, uint32_t variable) {
  Expression start = parse_unsettled(p), step = {.is_step = true};
  parser_expect(p, ',');
  Expression limit = parse_unsettled(p);
  bool has_step = parser_accept(p, ',');
  if (has_step) step = parse_unsettled(p);
  if (!p->is_roblox) return;
  start.is_positive = false;
  if (!step.is_step || (step.is_negative && limit.sort < SORT_WHOLE)) number_settle(p, &start);
  number_initialize(p, variable, &start);
  if (has_step && !step.is_positive && !step.is_negative) {
    rewrite_around(p, &step, " " OWN "_step(", ")");
    p->translation->uses_helpers = true;
  } else if (start.sort < SORT_FLOAT) {
    has_step ? number_settle(p, &step) : rewrite_after(p, ",1.0 ");
  }
}

static bool sees_stock(Parser *p, const char *name) {
  return sees_name(p, name) && !p->assigns_iterators &&
         !local_find(p, (Span){before_next(p), (uint32_t)p->token.length});
}

// Returns whether it needs the helper that makes a table into an iterator. `key` is the loop's first variable.
static bool read_iterator(Parser *p, uint32_t key) {
  bool counts = sees_stock(p, "ipairs"), is_stock = counts || sees_stock(p, "pairs");
  is_stock &= parse_expression(p).form == FORM_CALL;
  while (parser_accept(p, ',')) parse_expression(p);
  bool is_count = counts && is_stock && p->is_roblox && !p->variables.items[key].is_not_count;
  number_initialize(p, key, is_count ? &(Expression){.sort = SORT_COUNT} : NULL);
  if (!is_stock) rewrite_after(p, ")");
  p->translation->uses_helpers |= !is_stock;
  return !is_stock;
}

static void read_for_body(Parser *p, const Token *opener, uint32_t first, int state) {
  locals_hide(p, state);
  locals_activate(p, first);
  read_do_loop(p, opener);
  locals_hide(p, -state);
}

static void read_generic_for(Parser *p, const Token *opener, uint32_t first) {
  if (!sees(p, ',') && !sees(p, TOKEN_IN)) parser_refuse_token(p, "'=' or 'in' expected");
  while (parser_accept(p, ',')) number_initialize(p, read_binding(p), NULL);
  parser_expect(p, TOKEN_IN);
  Mark start = before_next(p);
  bool needs_helper = read_iterator(p, p->locals.items[first].variable);
  read_for_body(p, opener, first, GENERIC_LOOP_STATE);
  bool needs_floats = p->is_roblox && p->locals.items[first].is_used;
  if (needs_helper) rewrite_before(p, start, needs_floats ? " " OWN "_iterate_floats(" : " " OWN "_iterate(");
}

static void read_for(Parser *p, const Token *opener) {
  uint32_t first = p->locals.room.count, variable = read_binding(p);
  if (parser_accept(p, '=')) {
    read_range(p, variable);
    read_for_body(p, opener, first, NUMERIC_LOOP_STATE);
  } else {
    read_generic_for(p, opener, first);
  }
  locals_drop(p, first);
}

static void read_if(Parser *p, const Token *opener) {
  do {
    parse_unsettled(p);
    parser_expect(p, TOKEN_THEN);
    parse_block(p);
  } while (parser_accept(p, TOKEN_ELSEIF));
  if (parser_accept(p, TOKEN_ELSE)) parse_block(p);
  parser_expect_closing(p, TOKEN_END_WORD, opener);
}

static void read_parameters(Parser *p) {
  if (!sees(p, ')')) do {
      if (parser_accept(p, TOKEN_DOTS)) {
        skip_any_pack_annotation(p);
        break;
      }
      number_initialize(p, read_binding(p), NULL);
    } while (parser_accept(p, ','));
  parser_expect(p, ')');
}

void parse_function_body(Parser *p, const Token *opener, Self self) {
  Function function, *outer = p->function;
  function_open(p, &function);
  skip_any_generics(p);
  parser_expect(p, '(');
  if (self == SELF_WRITTEN) rewrite_after(p, sees(p, ')') ? "self" : "self,");
  if (self != SELF_NONE) {
    uint32_t local = local_add(p, "self", 4);
    number_initialize(p, p->locals.items[local].variable, NULL);
  }
  read_parameters(p);
  locals_activate(p, function.first_local);
  skip_any_pack_annotation(p);
  parse_block(p);
  parser_expect_closing(p, TOKEN_END_WORD, opener);
  locals_drop(p, function.first_local);
  p->function = outer;
}

// Where Lua cannot spell a part of the name, `function a.b()` is `a["b"] = function()`.
static void read_function_statement(Parser *p, const Token *opener, Span keyword) {
  Expression name = parse_variable(p);
  bool is_assignment = name.start.edit != name.end.edit, has_fields = false;
  while (sees(p, '.')) {
    is_assignment |= span_is(p, parse_field_name(p, parser_take(p)), "goto");
    has_fields = true;
  }
  bool is_method = sees(p, ':');
  if (is_method) {
    Span colon = parser_take(p), method = parse_field_name(p, colon);
    if (is_assignment && !span_is(p, method, "goto")) rewrite(p, colon, ".");
    is_assignment |= span_is(p, method, "goto");
  }
  if (!has_fields && !is_method) number_assign(p, variable_assigned(p, &name), NULL);
  if (is_assignment) {
    rewrite(p, keyword, ";");
    rewrite_after(p, "=function");
  }
  parse_function_body(p, opener, !is_method ? SELF_NONE : is_assignment ? SELF_WRITTEN : SELF_IMPLIED);
}

static Span take_jump(Parser *p) {
  if (++p->jumps > JUMP_LIMIT)
    parser_refuse(p, "more than %d goto, break and continue statements in one file", JUMP_LIMIT);
  return parser_take(p);
}

static void read_break(Parser *p) {
  if (!p->function->loop) parser_refuse(p, "'break' is outside any loop");
  take_jump(p);
}

static void read_continue(Parser *p) {
  if (!p->function->loop) parser_refuse(p, "'continue' is outside any loop");
  p->function->loop->continues = true;
  rewrite(p, take_jump(p), "goto " OWN "_continue");
}

// Whether a token after a name makes that name the start of a call or of an assignment.
static bool continues_name(int kind) {
  return kind == TOKEN_STRING || kind == TOKEN_COMPOUND || kind == TOKEN_SHIFT_LEFT ||
         (kind && kind < 128 && strchr(".[:({=,", kind));
}

// These words begin a statement only where they could not be a variable.
static void read_named_statement(Parser *p) {
  bool is_type = sees_name(p, "type"), is_export = sees_name(p, "export"), is_const = sees_name(p, "const");
  bool is_continue = sees_name(p, "continue"), is_goto = sees_name(p, "goto");
  Token next = is_type || is_export || is_const || is_continue || is_goto ? parser_peek(p) : (Token){.kind = '='};
  bool declares = next.kind == TOKEN_NAME || next.kind == TOKEN_FUNCTION;
  if ((is_type && declares) || (is_export && token_is(&next, "type"))) {
    skip_type_declaration(p);
  } else if (is_const && declares) {
    parse_local(p);
  } else if (is_continue && !continues_name(next.kind)) {
    read_continue(p);
  } else if (is_goto && next.kind == TOKEN_NAME) {
    take_jump(p);
    parser_take(p);
  } else {
    parse_assignment_or_call(p);
  }
}

static void read_attributed(Parser *p) {
  skip_any_attributes(p);
  bool is_local = sees(p, TOKEN_LOCAL) || sees_name(p, "const");
  if ((is_local ? parser_peek(p) : p->token).kind != TOKEN_FUNCTION)
    parser_refuse_token(p, "a function must follow an attribute");
  read_statement(p);
}

static void read_statement(Parser *p) {
  Token opener = p->token;
  switch (opener.kind) {
  case TOKEN_NAME: read_named_statement(p); break;
  case TOKEN_LOCAL: parse_local(p); break;
  case TOKEN_RETURN: parse_return(p); break;
  case TOKEN_IF: parser_take(p), read_if(p, &opener); break;
  case TOKEN_FOR: parser_take(p), read_for(p, &opener); break;
  case TOKEN_REPEAT: parser_take(p), read_repeat(p, &opener); break;
  case TOKEN_WHILE: parser_take(p), parse_unsettled(p), read_do_loop(p, &opener); break;
  case TOKEN_DO: parser_take(p), parse_block(p), parser_expect_closing(p, TOKEN_END_WORD, &opener); break;
  case TOKEN_FUNCTION: read_function_statement(p, &opener, parser_take(p)); break;
  case TOKEN_COLONS: parser_take(p), parser_expect(p, TOKEN_NAME), parser_expect(p, TOKEN_COLONS); break;
  case TOKEN_BREAK: read_break(p); break;
  case ';': parser_take(p); break;
  case '@': read_attributed(p); break;
  default:
    rewrite_after(p, ";"); // The translation of the statement before may end in what a parenthesis would call.
    parse_assignment_or_call(p);
  }
}

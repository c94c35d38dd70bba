// The statements that take values: local, assignment and return.
#include "lua/translate/parser.h"

// Reads the values for the variables on Parser.work from `first` on, and pops those. `value` is the first, if it is
// read.
static void read_values(Parser *p, uint32_t first, const Expression *read,
                        void (*note)(Parser *, uint32_t, Expression *)) {
  uint32_t next = first, end = p->work.room.count;
  do {
    Expression value = read ? *read : parse_unsettled(p);
    note(p, next < end ? p->work.items[next++] : 0, &value);
    read = NULL;
  } while (parser_accept(p, ','));
  while (next < end) note(p, p->work.items[next++], NULL);
  p->work.room.count = first;
}

static uint32_t read_choice(Parser *p) {
  parser_descend(p);
  uint32_t choice = choice_read(p);
  parser_ascend(p);
  return choice;
}

static void read_local_function(Parser *p, Span keyword, bool is_const) {
  Token opener = p->token;
  parser_take(p);
  uint32_t local = local_read(p, &(Span){0});
  p->locals.items[local].is_const = is_const;
  if (!locals_may_spill(p, local, keyword) && is_const) rewrite(p, keyword, "local");
  number_initialize(p, p->locals.items[local].variable, NULL);
  locals_activate(p, local);
  parse_function_body(p, &opener, SELF_NONE);
}

// Returns whether it has one of Lua's attributes, such as <close>.
static bool read_declared_name(Parser *p, Span *name, bool is_const) {
  uint32_t local = local_read(p, name);
  p->locals.items[local].is_const = is_const;
  store_push(p, &p->work, p->locals.items[local].variable);
  bool has_attribute = parser_accept(p, '<');
  if (has_attribute) {
    parser_expect(p, TOKEN_NAME);
    parser_expect(p, '>');
  }
  skip_any_annotation(p);
  return has_attribute;
}

// `local x = if ...` is `local x; if ... then x = ...`, unless the expression uses an outer x.
static void read_local_choice(Parser *p, uint32_t local, Span name, Span equals) {
  uint32_t first = p->work.room.count - 1, choice = read_choice(p);
  Expression target = {
      name.start, {0, name.start.at + name.length}, FORM_NAME, .variable = p->locals.items[local].variable};
  if (sees(p, ',') || p->locals.items[local].is_shadowing) {
    Expression value = choice_as_expression(p, choice);
    read_values(p, first, &value, number_initialize);
    return;
  }
  rewrite(p, equals, ";");
  choice_as_statement(p, choice, &target);
  number_initialize(p, p->work.items[--p->work.room.count], NULL);
}

void parse_local(Parser *p) {
  bool is_const = sees(p, TOKEN_NAME), has_attribute = false;
  Span keyword = parser_take(p), name;
  if (sees(p, TOKEN_FUNCTION)) {
    read_local_function(p, keyword, is_const);
    return;
  }
  uint32_t local = p->locals.room.count, first = p->work.room.count;
  do has_attribute |= read_declared_name(p, &name, is_const);
  while (parser_accept(p, ','));
  bool is_alone = p->locals.room.count == local + 1, is_spilled = !has_attribute && locals_may_spill(p, local, keyword);
  if (is_const && !is_spilled) rewrite(p, keyword, "local");
  if (is_const || sees(p, '=')) {
    Span equals = parser_expect(p, '=');
    if (is_alone && !has_attribute && !is_spilled && sees(p, TOKEN_IF))
      read_local_choice(p, local, name, equals);
    else
      read_values(p, first, NULL, number_initialize);
  } else if (is_spilled) {
    rewrite_after(p, "=nil ");
  }
  if (is_spilled && !is_alone) locals_end_spill(p, local);
  while (p->work.room.count > first) number_initialize(p, p->work.items[--p->work.room.count], NULL);
  locals_activate(p, local);
}

static void check_target(Parser *p, const Expression *target) {
  if (target->form != FORM_NAME && target->form != FORM_FIELD && target->form != FORM_INDEX)
    parser_refuse_token(p, "syntax error");
}

// `x = if ...` is `if ... then x = ...`.
static void read_assigned_choice(Parser *p, const Expression *target, Span equals) {
  uint32_t first = p->work.room.count - 1, choice = read_choice(p);
  if (sees(p, ',')) {
    Expression value = choice_as_expression(p, choice);
    read_values(p, first, &value, number_assign);
    return;
  }
  rewrite(p, span_of(target), " ");
  rewrite(p, equals, " ");
  choice_as_statement(p, choice, target);
  number_assign(p, p->work.items[--p->work.room.count], NULL);
}

// Reads the other targets onto Parser.targets, and their variables onto Parser.work, up to the `=`.
static void read_targets(Parser *p, Target *target) {
  for (;;) {
    uint32_t variable = variable_assigned(p, &target->whole);
    store_push(p, &p->work, variable);
    bool is_last = !sees(p, ',');
    target->separator = parser_expect(p, is_last ? '=' : ',');
    store_push(p, &p->targets, *target);
    if (is_last) return;
    target->whole = parse_suffixed(p, &target->access, false);
    check_target(p, &target->whole);
  }
}

void parse_assignment_or_call(Parser *p) {
  Target target = {0};
  uint32_t calls_before = p->calls, first = p->work.room.count, first_target = p->targets.room.count;
  target.whole = parse_suffixed(p, &target.access, true);
  if (!sees(p, '=') && !sees(p, ',') && !sees(p, TOKEN_COMPOUND)) {
    if (target.whole.form != FORM_CALL) parser_refuse_token(p, "syntax error");
    return;
  }
  check_target(p, &target.whole);
  if (sees(p, TOKEN_COMPOUND)) {
    parse_compound(p, &target.whole, &target.access, calls_before);
    return;
  }
  read_targets(p, &target);
  if (sees(p, TOKEN_IF) && p->work.room.count == first + 1 && target.whole.form == FORM_NAME &&
      is_unedited(&target.whole))
    read_assigned_choice(p, &target.whole, target.separator);
  else
    read_values(p, first, NULL, number_assign);
  if (p->is_roblox) targets_order(p, first_target, p->calls != calls_before);
  p->targets.room.count = first_target;
}

// Luau has no tail calls, and `error(message, 2)` counts on that. Lua makes none where a variable is to be closed.
static void keep_frame(Parser *p, Span keyword) {
  locals_hide(p, 1);
  locals_hide(p, -1);
  rewrite(p, keyword, " do local " OWN "_frame<close>;return ");
  rewrite_after(p, " end ");
}

void parse_return(Parser *p) {
  Span keyword = parser_take(p);
  if (sees_block_end(p) || sees(p, ';')) return;
  Expression value;
  if (sees(p, TOKEN_IF)) {
    uint32_t choice = read_choice(p);
    if (!sees(p, ',')) {
      rewrite(p, keyword, " ");
      choice_as_statement(p, choice, NULL);
      return;
    }
    value = choice_as_expression(p, choice);
  } else {
    value = parse_expression(p);
  }
  if (p->is_roblox && value.form == FORM_CALL && !sees(p, ',')) keep_frame(p, keyword);
  while (parser_accept(p, ',')) parse_expression(p);
}

// The statements that take values: local, assignment, compound assignment and return.
#include "lua/translate/parser.h"

#define TABLE OWN "_table"
#define KEY OWN "_key"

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

static bool is_unedited(const Expression *e) { return e->start.edit == e->end.edit; }

// Whether it can be written twice. Luau reads a local of the same function late too, but an upvalue before any call.
static bool can_repeat(Parser *p, const Expression *e, bool has_calls) {
  if (!is_unedited(e) || e->form == FORM_NUMERAL) return is_unedited(e) && p->source[e->start.at] != '-';
  return e->form == FORM_NAME && e->variable && (!has_calls || local_find(p, span_of(e))->level == p->function->level);
}

// Makes the target safe to write twice, and writes "=", `helper` and its second spelling in place of `symbol`. Returns
// whether that opened a block. With `(t or t)`, Lua's messages do not name the local.
static bool repeat_access(Parser *p, const Expression *target, const Access *access, Span symbol, const char *helper,
                          bool has_calls) {
  bool is_field = target->form == FORM_FIELD,
       keeps_table = !can_repeat(p, &access->table, has_calls) || access->table.form != FORM_NAME;
  bool keeps_key = !is_field && (keeps_table || !can_repeat(p, &access->key, has_calls));
  Span table = span_of(&access->table);
  if (keeps_table) {
    rewrite_before(p, target->start, keeps_key ? " do local " TABLE "," KEY "=" : " do local " TABLE "=");
    keeps_key ? rewrite(p, access->open, ",") : rewrite_before(p, access->table.end, ";" TABLE);
    if (keeps_key) rewrite(p, access->close, ";" TABLE "[" KEY "]");
    rewrite(p, symbol, keeps_key ? "=%s(" TABLE " or " TABLE ")[" KEY "]" : "=%s(" TABLE " or " TABLE ")[\"%t\"]",
            helper, access->close);
  } else if (keeps_key) {
    rewrite(p, table, " do local " KEY);
    rewrite(p, access->open, "=");
    rewrite(p, access->close, ";%t[" KEY "]", table);
    rewrite(p, symbol, "=%s%t[" KEY "]", helper, table);
  } else {
    rewrite(p, symbol, is_field ? "=%s%t[\"%t\"]" : "=%s%t[%t]", helper, table,
            is_field ? access->close : span_of(&access->key));
  }
  locals_hide(p, keeps_table + keeps_key);
  locals_hide(p, -keeps_table - keeps_key);
  return keeps_table || keeps_key;
}

// `a.b += c` is `a.b = a.b + (c)`, with the table and the key computed once.
static void read_compound(Parser *p, const Expression *target, const Access *access, uint32_t calls_before) {
  int sign = p->token.length == 2 ? *p->token.text : *p->token.text == '.' ? TOKEN_CONCAT : TOKEN_FLOOR_DIVIDE;
  uint32_t variable = variable_assigned(p, target);
  Span symbol = parser_take(p);
  Expression value = parse_unsettled(p), result = *target;
  const char *helper = !p->is_roblox          ? NULL
                       : sign == TOKEN_CONCAT ? OWN "_concat("
                                              : number_operate(p, sign, &result, &value);
  bool is_count = result.sort == SORT_COUNT && sign != TOKEN_CONCAT;
  number_assign(p, variable, is_count ? &result : NULL);
  p->translation->uses_helpers |= helper != NULL;
  if (target->form == FORM_NAME) rewrite(p, symbol, "=%s%v", helper ? helper : "", target);
  bool has_block = target->form != FORM_NAME &&
                   repeat_access(p, target, access, symbol, helper ? helper : "", p->calls != calls_before);
  symbol.length--;
  rewrite_before(p, value.start, helper ? ",(" : " %t(", symbol);
  rewrite_after(p, "%s%s", helper ? "))" : ")", has_block ? " end " : ";");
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

void parse_assignment_or_call(Parser *p) {
  Access access;
  uint32_t calls_before = p->calls, first = p->work.room.count;
  Expression target = parse_suffixed(p, &access, true);
  if (!sees(p, '=') && !sees(p, ',') && !sees(p, TOKEN_COMPOUND)) {
    if (target.form != FORM_CALL) parser_refuse_token(p, "syntax error");
    return;
  }
  check_target(p, &target);
  if (sees(p, TOKEN_COMPOUND)) {
    read_compound(p, &target, &access, calls_before);
    return;
  }
  for (;; target = parse_suffixed(p, &access, false), check_target(p, &target)) {
    uint32_t variable = variable_assigned(p, &target);
    store_push(p, &p->work, variable);
    if (!parser_accept(p, ',')) break;
  }
  Span equals = parser_expect(p, '=');
  if (sees(p, TOKEN_IF) && p->work.room.count == first + 1 && target.form == FORM_NAME && is_unedited(&target))
    read_assigned_choice(p, &target, equals);
  else
    read_values(p, first, NULL, number_assign);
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

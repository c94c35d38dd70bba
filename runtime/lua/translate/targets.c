// Assignments whose targets the translation must write a second time, though they are computed only once.
#include "lua/translate/parser.h"

#define TABLE OWN "_table"
#define KEY OWN "_key"

// Each takes up to three locals.
enum { ORDERED_TARGET_LIMIT = 16 };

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
void parse_compound(Parser *p, const Expression *target, const Access *access, uint32_t calls_before) {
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
  // Lua's errors name the line of the operator.
  Mark after_symbol = {symbol.start.edit, symbol.start.at + symbol.length};
  symbol.length--;
  rewrite_before(p, after_symbol, helper ? ",(" : " %t(", symbol);
  rewrite_after(p, "%s%s", helper ? "))" : ")", has_block ? " end " : ";");
}

static bool needs_ordering(const Parser *p, const Target *first, const Target *end) {
  int accesses = 0;
  for (const Target *target = first; target < end; target++) {
    bool is_name = target->whole.form == FORM_NAME;
    if (!is_name && span_is(p, target->access.close, "goto")) return false;
    accesses += !is_name;
  }
  return accesses > 1 && end - first <= ORDERED_TARGET_LIMIT;
}

// Leaves in place only what must be computed now, each with a comma after it, and stores after the values.
static void store_later(Parser *p, Target *target, int number, bool may_repeat, bool has_calls) {
  const Access *access = &target->access;
  // A name that has been rewritten cannot be taken out, so it is read, to no purpose.
  target->keeps_key = target->whole.form == FORM_NAME && !is_unedited(&target->whole);
  rewrite(p, target->separator, target->keeps_key ? "," : " ");
  if (target->whole.form == FORM_NAME) {
    if (!target->keeps_key) rewrite(p, span_of(&target->whole), " ");
    rewrite_after(p, ";%v=" OWN "_value%d", &target->whole, number);
    return;
  }
  bool is_field = target->whole.form == FORM_FIELD;
  target->keeps_table = !may_repeat || access->table.form != FORM_NAME || !can_repeat(p, &access->table, has_calls);
  target->keeps_key = !is_field && (!may_repeat || !can_repeat(p, &access->key, has_calls));
  if (!target->keeps_table) rewrite(p, span_of(&access->table), " ");
  rewrite(p, access->open, target->keeps_table ? "," : " ");
  if (!is_field && !target->keeps_key) rewrite(p, span_of(&access->key), " ");
  rewrite(p, access->close, target->keeps_key ? "," : " ");
  target->keeps_table ? rewrite_after(p, ";(" TABLE "%d or " TABLE "%d)", number, number)
                      : rewrite_after(p, ";%t", span_of(&access->table));
  if (target->keeps_key) rewrite_after(p, "[" KEY "%d]", number);
  if (!target->keeps_key) rewrite_after(p, is_field ? ".%t" : "[%t]", is_field ? access->close : span_of(&access->key));
  rewrite_after(p, "=" OWN "_value%d", number);
}

// `a.x, b.y = c, d` is `do local v, w = c, d; a.x = v; b.y = w end`.
void targets_order(Parser *p, uint32_t first, bool has_calls) {
  Target *targets = &p->targets.items[first];
  int count = (int)(p->targets.room.count - first), locals = count;
  if (!needs_ordering(p, targets, targets + count)) return;
  bool may_repeat = true;
  for (int i = 0; i < count; i++) may_repeat &= targets[i].whole.form != FORM_NAME;
  for (int i = 0; i < count; i++) store_later(p, &targets[i], i, may_repeat, has_calls);
  rewrite_after(p, " end ");
  // Each of these goes before the last.
  Mark start = targets->whole.start;
  for (int i = count; i-- > 0;) rewrite_before(p, start, i + 1 < count ? OWN "_value%d," : OWN "_value%d=", i);
  for (int i = count; i-- > 0; locals += targets[i].keeps_key + targets[i].keeps_table) {
    if (targets[i].keeps_key) rewrite_before(p, start, KEY "%d,", i);
    if (targets[i].keeps_table) rewrite_before(p, start, TABLE "%d,", i);
  }
  rewrite_before(p, start, " do local ");
  locals_hide(p, locals);
  locals_hide(p, -locals);
}

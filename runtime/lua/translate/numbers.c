// Luau has only floats, so in Roblox code a number that is kept or passed on must be a float. But Lua indexes and
// divides integers faster. So a number stays an integer for as long as it is known to be too small to wrap or round:
// - A count is a numeral, a length, or a local that holds only counts, plus or minus a small numeral. At that pace no
//   program lives to reach 2^53.
// - A small multiple of a count, or any other sum of such integers, is SORT_WHOLE. It may be compared or be a key, but
// could double if it were kept. A local is taken for a count until an assignment shows otherwise.
#include "lua/budget.h"
#include "lua/translate/parser.h"

static bool is_integer(const Expression *e) { return e->sort >= SORT_WHOLE; }
static bool is_number(const Expression *e) { return e->sort >= SORT_FLOAT; }

void number_settle(Parser *p, Expression *e) {
  if (!is_integer(e)) return;
  if (e->form == FORM_NUMERAL) {
    rewrite_around(p, e, "", ".0");
  } else {
    rewrite_around(p, e, "(", "+0.0)");
    e->form = FORM_OTHER;
  }
  e->sort = SORT_FLOAT;
}

static void disprove_count(Parser *p, uint32_t variable) {
  uint32_t base = p->work.room.count;
  for (store_push(p, &p->work, variable); p->work.room.count > base; budget_check(p->L)) {
    Variable *disproved = &p->variables.items[p->work.items[--p->work.room.count]];
    if (disproved->is_not_count) continue;
    disproved->is_not_count = true;
    for (uint32_t i = disproved->dependents; i; i = p->dependents.items[i].next)
      store_push(p, &p->work, p->dependents.items[i].variable);
  }
}

// Returns whether the variable has just turned out not to be a count. What the value rests on may have done so too.
static bool note_value(Parser *p, uint32_t variable, Expression *value) {
  Variable *variables = p->variables.items;
  bool was_count = !variables[variable].is_not_count;
  if (was_count && value && value->sort == SORT_COUNT &&
      !(value->variable && variables[value->variable].is_not_count)) {
    if (!value->variable || value->variable == variable || p->is_second_reading) return false;
    store_push(p, &p->dependents, (Dependent){variable, variables[value->variable].dependents});
    variables[value->variable].dependents = p->dependents.room.count - 1;
    return false;
  }
  if (value) number_settle(p, value);
  if (was_count) disprove_count(p, variable);
  return was_count;
}

void number_initialize(Parser *p, uint32_t variable, Expression *value) {
  if (!value || !value->is_positive || value->variable) p->variables.items[variable].is_not_constant = true;
  note_value(p, variable, value);
}

void number_assign(Parser *p, uint32_t variable, Expression *value) {
  p->must_read_again |= note_value(p, variable, value) || !p->variables.items[variable].is_not_constant;
  p->variables.items[variable].is_not_constant = true;
}

// Only a float has a negative zero.
void number_negate(Parser *p, Expression *e) {
  if (e->form != FORM_NUMERAL || !e->is_positive) {
    number_settle(p, e);
    *e = (Expression){.sort = is_number(e) ? SORT_FLOAT : SORT_ANY};
  }
  e->is_negative = e->is_positive;
  e->is_positive = false;
}

static Expression operate_on_integers(int sign, const Expression *left, const Expression *right) {
  bool divides = sign != '+' && sign != '-';
  if (left->sort == SORT_COUNT && (divides ? right->form == FORM_NUMERAL : right->is_step))
    return (Expression){.sort = SORT_COUNT, .variable = left->variable};
  if (sign == '+' && left->is_step && right->sort == SORT_COUNT)
    return (Expression){.sort = SORT_COUNT, .variable = right->variable};
  return (Expression){.sort = SORT_WHOLE};
}

static bool is_small_multiple(const Expression *count, const Expression *factor) {
  return count->sort == SORT_COUNT && factor->is_step && factor->is_positive;
}

// One float among the operands is enough, and a numeral is the cheapest to make one of.
static void settle_an_operand(Parser *p, int sign, Expression *left, Expression *right) {
  bool can_wrap = sign == '*' || sign == TOKEN_FLOOR_DIVIDE;
  if (right->form == FORM_NUMERAL)
    number_settle(p, right);
  else if (left->form == FORM_NUMERAL)
    number_settle(p, left);
  else if (can_wrap && left->sort != SORT_FLOAT && right->sort != SORT_FLOAT)
    number_settle(p, is_integer(right) ? right : left);
}

const char *number_operate(Parser *p, int sign, Expression *left, Expression *right) {
  bool adds = sign == '+' || sign == '-', divides = sign == '%' || sign == TOKEN_FLOOR_DIVIDE;
  Expression result = {.sort = is_number(left) && is_number(right) ? SORT_FLOAT : SORT_ANY};
  const char *helper = NULL;
  if (is_integer(left) && is_integer(right) && (adds || (divides && right->is_positive)))
    result = operate_on_integers(sign, left, right);
  else if (sign == '*' && (is_small_multiple(left, right) || is_small_multiple(right, left)))
    result.sort = SORT_WHOLE;
  else if (sign == '%')
    helper = " " OWN "_mod(";
  else if (sign == TOKEN_FLOOR_DIVIDE && !is_number(left) && !is_number(right))
    helper = " " OWN "_divide(";
  else
    settle_an_operand(p, sign, left, right);
  result.start = left->start;
  *left = result;
  p->translation->uses_helpers |= helper != NULL;
  return helper;
}

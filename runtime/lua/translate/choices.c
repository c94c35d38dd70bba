// If-expressions. None becomes a function, so `...`, yields and the depth of the stack are as they were.
#include "lua/budget.h"
#include "lua/translate/parser.h"

// `else if` means the same as `elseif` here, and is made into it so that it does not nest.
static Span read_test_keyword(Parser *p, bool *is_last) {
  *is_last = !sees(p, TOKEN_ELSEIF);
  Span keyword = parser_expect(p, *is_last ? TOKEN_ELSE : TOKEN_ELSEIF);
  if (*is_last && sees(p, TOKEN_IF)) {
    rewrite(p, parser_take(p), " ");
    *is_last = false;
  }
  return keyword;
}

uint32_t choice_read(Parser *p) {
  uint32_t first = p->branches.room.count;
  Span test = parser_take(p);
  for (bool is_last = false;; test = read_test_keyword(p, &is_last)) {
    Branch branch = {.test = test};
    if (!is_last) {
      parse_unsettled(p);
      branch.then = parser_expect(p, TOKEN_THEN);
    }
    branch.value = parse_expression(p);
    store_push(p, &p->branches, branch);
    if (is_last) return first;
  }
}

// `(test) and (value) or (other)`. A value that may be nil or false is boxed, so that `or` does not pass over it.
Expression choice_as_expression(Parser *p, uint32_t first) {
  const Branch *branches = p->branches.items;
  uint32_t last = p->branches.room.count - 1;
  bool boxes = false;
  for (uint32_t i = first; i < last; i++) boxes |= branches[i].value.sort < SORT_TRUTHY;
  for (uint32_t i = first; i < last; i++, budget_check(p->L)) {
    rewrite(p, branches[i].test, i > first ? ")or(" : boxes ? " " OWN "_unbox((" : "((");
    rewrite(p, branches[i].then, branches[i].value.sort < SORT_TRUTHY ? ")and " OWN "_box(" : ")and(");
  }
  rewrite(p, branches[last].test, ")or(");
  rewrite_after(p, "))");
  p->translation->uses_helpers |= boxes;
  p->branches.room.count = first;
  Sort other = branches[last].value.sort;
  return (Expression){branches[first].test.start, after_last(p),
                      .sort = boxes                 ? SORT_ANY
                              : other < SORT_TRUTHY ? other
                                                    : SORT_TRUTHY};
}

void choice_as_statement(Parser *p, uint32_t first, const Expression *target) {
  for (uint32_t i = first; i < p->branches.room.count; i++, budget_check(p->L)) {
    Branch *branch = &p->branches.items[i];
    keep_one_value(p, &branch->value);
    if (i > first && branch->then.length) rewrite(p, branch->test, " elseif ");
    rewrite_before(p, branch->value.start, target ? " %v=" : " return ", target);
  }
  rewrite_after(p, " end ");
  p->branches.room.count = first;
}

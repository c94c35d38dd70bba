#include "lua/compile_keys.h"

static bool is_comparison(const Token *token) {
  if (token->length == 2) return token->text[1] == '=';
  return token->length == 1 && (*token->text == '<' || *token->text == '>');
}

static void close_bracket(Brackets *brackets, const Token *token, Insertions *insertions) {
  Bracket closed = brackets->open[brackets->depth--];
  if (closed.compares && *token->text == ')') brackets->open[brackets->depth].compares = true;
  if (!closed.compares || *token->text != ']') return;
  array_push(insertions, (Insertion){closed.inside, "({(", 0});
  array_push(insertions, (Insertion){token->text, ")})[1]", 0});
}

void compile_guard_keys(Brackets *brackets, const Token *token, Insertions *insertions) {
  Bracket *bracket = &brackets->open[brackets->depth];
  bracket->has_function |= token_is(token, "function");
  // Only the last operand counts, which spares the common `t[a < b and x or y]`.
  if ((token_is(token, "and") || token_is(token, "or")) && !bracket->has_function) bracket->compares = false;
  if (token->kind != TOKEN_SYMBOL) return;
  char symbol = *token->text;
  if (is_comparison(token)) bracket->compares = true;
  if ((symbol == '(' || symbol == '[' || symbol == '{') && brackets->depth < NESTING_LIMIT - 1)
    brackets->open[++brackets->depth] = (Bracket){.inside = token->text + 1};
  if ((symbol == ')' || symbol == ']' || symbol == '}') && brackets->depth > 0)
    close_bracket(brackets, token, insertions);
}

static int by_place(const void *first, const void *second) {
  const Insertion *a = first, *b = second;
  return (a->at > b->at) - (a->at < b->at);
}

void compile_sort_insertions(Insertions *insertions) {
  if (insertions->count) qsort(insertions->items, insertions->count, sizeof(Insertion), by_place);
}

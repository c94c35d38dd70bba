#include "pack/dependencies.h"
#include "base/suggest.h"
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static int compare_numbers(const char **a, const char **b) {
  char *a_end = (char *)*a, *b_end = (char *)*b;
  unsigned long long x = isdigit((unsigned char)**a) ? strtoull(*a, &a_end, 10) : 0;
  unsigned long long y = isdigit((unsigned char)**b) ? strtoull(*b, &b_end, 10) : 0;
  *a = a_end;
  *b = b_end;
  return (x > y) - (x < y);
}

// Runs of digits count as numbers, so that beta.10 follows beta.9. What follows a "+" does not count.
static int compare_suffixes(const char *a, const char *b) {
  int order = 0;
  while (!order) {
    int x = *a == '+' ? 0 : *a, y = *b == '+' ? 0 : *b;
    if (isdigit(x) && isdigit(y)) {
      order = compare_numbers(&a, &b);
      continue;
    }
    if (x != y || !x) return x - y;
    a++;
    b++;
  }
  return order;
}

int version_compare(const char *a, const char *b) {
  while (isdigit((unsigned char)*a) || isdigit((unsigned char)*b)) {
    int order = compare_numbers(&a, &b);
    if (order) return order;
    a += *a == '.';
    b += *b == '.';
  }
  if ((*a == '-') != (*b == '-')) return *a == '-' ? -1 : 1;
  return compare_suffixes(a, b);
}

static const char *name_of(const Pack *pack) { return pack->origin.name->bytes; }

static bool is_new_enough(const Pack *dependent, const PackDependency *need, const Pack *pack, Problem *problem) {
  if (!need->least || (pack->version && version_compare(pack->version, need->least) >= 0)) return true;
  return fail(problem, "the pack %s needs %s %s or newer, but %s %s%s", name_of(dependent), need->name, need->least,
              name_of(pack), pack->version ? "is " : "has no `version`", pack->version ? pack->version : "");
}

static bool explain_missing(const Pack *dependent, const PackDependency *need, Problem *problem) {
  Suggestion suggestion = {.typed = need->name};
  array_each (other, &packs)
    if (*other != dependent) suggestion_offer(&suggestion, name_of(*other));
  const char *advice = suggestion.best ? suggestion_hint(&suggestion) : ": add it first, or give it with --pack";
  return fail(problem, "the pack %s needs the pack %s, which is missing%s", name_of(dependent), need->name, advice);
}

// If `from` leads to the pack named `goal`, this puts the way there in the problem, as "a needs b needs goal".
static bool leads_to(const Pack *from, const char *goal, Map *seen, Problem *way) {
  if (map_get(seen, from->serial)) return false;
  map_put(seen, from->serial, seen);
  array_each (need, &from->dependencies) {
    bool is_goal = strcasecmp(need->name, goal) == 0;
    const Pack *next = is_goal ? NULL : pack_named(need->name);
    if (!is_goal && !(next && leads_to(next, goal, seen, way))) continue;
    problem_set(way, "%s needs %s", name_of(from), is_goal ? goal : way->message);
    return true;
  }
  return false;
}

bool dependencies_are_met(const Pack *pack, Problem *problem) {
  Map seen = {0};
  bool is_circular = leads_to(pack, name_of(pack), &seen, problem);
  map_free(&seen);
  if (is_circular) return fail(problem, "packs cannot depend on each other in a circle: %s", problem->message);
  array_each (need, &pack->dependencies) {
    const Pack *other = pack_named(need->name);
    if (!(other ? is_new_enough(pack, need, other, problem) : explain_missing(pack, need, problem))) return false;
  }
  return true;
}

bool dependencies_accept(const Pack *pack, Problem *problem) {
  array_each (other, &packs)
    array_each (need, &(*other)->dependencies)
      if (strcasecmp(need->name, name_of(pack)) == 0 && !is_new_enough(*other, need, pack, problem)) return false;
  return true;
}

// Moves the pack to index `*placed`, after its dependencies, unless it is before that already.
static void place(Pack *pack, size_t *placed) {
  size_t at = *placed;
  while (at < packs.count && packs.items[at] != pack) at++;
  if (at == packs.count) return;
  array_each (need, &pack->dependencies) place(pack_named(need->name), placed);
  for (at = *placed; packs.items[at] != pack;) at++;
  for (; at > *placed; at--) packs.items[at] = packs.items[at - 1];
  packs.items[(*placed)++] = pack;
}

void dependencies_sort(size_t first) {
  while (first < packs.count) place(packs.items[first], &first);
}

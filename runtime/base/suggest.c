#include "base/suggest.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 48 };

static int least(int a, int b) { return a < b ? a : b; }
static int differ(char a, char b) { return tolower((unsigned char)a) != tolower((unsigned char)b); }

// Counts insertions, deletions, replacements and swaps of neighbours, whatever the letter case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int rows[3][LONGEST + 1] = {{0}}; // only the last three are needed
  for (int j = 0; j <= b_length; j++) rows[0][j] = j;
  for (int i = 1; i <= a_length; i++) {
    int *cost = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    cost[0] = i;
    for (int j = 1; j <= b_length; j++) {
      cost[j] = least(least(above[j], cost[j - 1]) + 1, above[j - 1] + differ(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && !differ(a[i - 1], b[j - 2]) && !differ(a[i - 2], b[j - 1]))
        cost[j] = least(cost[j], two_above[j - 2] + 1);
    }
  }
  return rows[a_length % 3][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
  int typed = (int)strnlen(suggestion->typed, LONGEST + 1), offered = (int)strnlen(candidate, LONGEST + 1);
  int farthest = (typed + 1) / 3;
  if (typed > LONGEST || offered > LONGEST || abs(typed - offered) > farthest) return;
  int distance = edit_distance(suggestion->typed, typed, candidate, offered);
  if (distance > farthest || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}

const char *suggestion_hint(const Suggestion *suggestion) {
  static char hint[LONGEST + 32];
  if (!suggestion->best) return "";
  snprintf(hint, sizeof hint, "; did you mean %s?", suggestion->best);
  return hint;
}

#include "physics/direct.h"
#include "base/memory.h"
#include <stdbool.h>

// The most that the square of a row's span may be, on average over a mechanism. That is 27 hinges on one body.
enum { MOST_WORK_PER_ROW = 6000, NONE = -1 };

// A row of the factor has entries from column `first` to its diagonal, which holds D.
typedef struct {
  size_t first, at;
} Span;

typedef struct {
  int first_end;   // of the list of row ends that are on it
  int first_place; // of the first of those rows in the new order
} Body;

static Array(Span) spans;
static Array(double) entries;
static Array(Body) bodies;
static Array(int) next_ends; // by twice the row's number, plus its end
static Array(bool) is_taken;
static Array(DirectRow) ordered, left_out;

static void link_ends(const DirectRow *rows, size_t count, int body_count) {
  bodies.count = next_ends.count = is_taken.count = 0;
  for (int i = 0; i < body_count; i++) array_push(&bodies, (Body){NONE, NONE});
  for (int end = 0; end < 2 * (int)count; end++) {
    int body = rows[end / 2].bodies[end % 2];
    array_push(&next_ends, body == NONE ? NONE : bodies.items[body].first_end);
    if (body != NONE) bodies.items[body].first_end = end;
    if (end % 2) array_push(&is_taken, false);
  }
}

static void take(const DirectRow *rows, int number) {
  if (is_taken.items[number]) return;
  is_taken.items[number] = true;
  array_push(&ordered, rows[number]);
}

// Takes all the rows that are connected to that one, breadth first, and returns the work of factoring them.
static double take_mechanism(const DirectRow *rows, int number) {
  double work = 0;
  size_t place = ordered.count;
  for (take(rows, number); place < ordered.count; place++) {
    size_t first = place;
    for (int i = 0; i < 2; i++) {
      if (ordered.items[place].bodies[i] == NONE) continue;
      Body *body = &bodies.items[ordered.items[place].bodies[i]];
      if (body->first_place == NONE) {
        body->first_place = (int)place;
        for (int end = body->first_end; end != NONE; end = next_ends.items[end]) take(rows, end / 2);
      }
      if ((size_t)body->first_place < first) first = (size_t)body->first_place;
    }
    array_push(&spans, (Span){.first = first});
    work += (double)(place - first) * (double)(place - first);
  }
  return work;
}

static double coupling(const DirectRow *a, const DirectRow *b) {
  double sum = 0;
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      if (a->bodies[i] == b->bodies[j] && a->bodies[i] != NONE)
        for (int k = 0; k < 6; k++) sum += (double)a->way[i][k] * b->response[j][k];
  return sum;
}

static double *entry(size_t row, size_t column) {
  return &entries.items[spans.items[row].at + column - spans.items[row].first];
}

// The row first holds L times D, which spares the inner loop a multiplication.
static void factor_row(const DirectRow *rows, size_t i) {
  size_t first = spans.items[i].first;
  spans.items[i].at = entries.count;
  for (size_t j = first; j <= i; j++) array_push(&entries, coupling(&rows[i], &rows[j]));
  for (size_t j = first; j < i; j++) {
    size_t from = first > spans.items[j].first ? first : spans.items[j].first;
    const double *own = entry(i, from), *other = entry(j, from);
    double sum = 0;
    for (size_t k = 0; k < j - from; k++) sum += own[k] * other[k];
    *entry(i, j) -= sum;
  }
  double diagonal = *entry(i, i);
  for (size_t j = first; j < i; j++) {
    double scaled = *entry(i, j) / *entry(j, j);
    diagonal -= scaled * *entry(i, j);
    *entry(i, j) = scaled;
  }
  // A row that only repeats others is left with nothing but its softness, less any rounding.
  *entry(i, i) = (diagonal > 0 ? diagonal : 0) + rows[i].softness;
}

size_t direct_factor(DirectRow *rows, size_t count, int body_count) {
  spans.count = entries.count = ordered.count = left_out.count = 0;
  if (!count) return 0;
  link_ends(rows, count, body_count);
  for (size_t i = 0; i < count; i++) {
    size_t before = ordered.count;
    double work = take_mechanism(rows, (int)i);
    if (work <= (double)(ordered.count - before) * MOST_WORK_PER_ROW) continue;
    while (ordered.count > before) array_push(&left_out, ordered.items[--ordered.count]);
    spans.count = before;
  }
  for (size_t i = 0; i < count; i++) rows[i] = i < ordered.count ? ordered.items[i] : left_out.items[i - ordered.count];
  for (size_t i = 0; i < spans.count; i++) factor_row(rows, i);
  return spans.count;
}

void direct_solve(double *values) {
  for (size_t i = 0; i < spans.count; i++) {
    size_t first = spans.items[i].first;
    const double *row = entry(i, first);
    double sum = 0;
    for (size_t j = first; j < i; j++) sum += row[j - first] * values[j];
    values[i] -= sum;
  }
  for (size_t i = 0; i < spans.count; i++) values[i] /= *entry(i, i);
  for (size_t i = spans.count; i-- > 0;) {
    size_t first = spans.items[i].first;
    const double *row = entry(i, first), value = values[i];
    for (size_t j = first; j < i; j++) values[j] -= row[j - first] * value;
  }
}

void direct_close(void) {
  array_free(&spans);
  array_free(&entries);
  array_free(&bodies);
  array_free(&next_ends);
  array_free(&is_taken);
  array_free(&ordered);
  array_free(&left_out);
}

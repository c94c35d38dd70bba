#include "play/rows.h"
#include "base/map.h"
#include "base/suggest.h"
#include <math.h>
#include <string.h>

// The largest integer that a page can send back exactly.
#define LARGEST_ID ((1LL << 53) - 1)

const char *const row_key_names[ROW_KEY_COUNT] = {"id",   "text",     "detail",    "depth",
                                                  "open", "selected", "renamable", "picture"};

static RowKey key_named(const Value *name) {
  RowKey key = 0;
  if (name->type != VALUE_TEXT) return ROW_KEY_COUNT;
  const char *bytes = name->text->bytes;
  while (key < ROW_KEY_COUNT && (bytes[0] != row_key_names[key][0] || strcmp(bytes, row_key_names[key]) != 0)) key++;
  return key;
}

// Roblox code has only floats.
static Value as_integer_if_whole(Value value) {
  bool is_whole = value.type == VALUE_NUMBER && fabs(value.number) < 0x1p63 && value.number == floor(value.number);
  return is_whole ? value_integer((int64_t)value.number) : value;
}

Row rows_at(const Table *rows, size_t index) {
  const Table *given = rows->items[index].table;
  Row row = {0};
  for (size_t i = 0; i < given->pairs; i++) row.values[key_named(&given->items[2 * i])] = given->items[2 * i + 1];
  row.values[ROW_ID] = as_integer_if_whole(row.values[ROW_ID]);
  row.values[ROW_DEPTH] = as_integer_if_whole(row.values[ROW_DEPTH]);
  return row;
}

bool rows_find(const Table *rows, Value id, Row *row) {
  for (size_t i = 0; i < rows->length; i++) {
    *row = rows_at(rows, i);
    if (value_equal(&row->values[ROW_ID], &id)) return true;
  }
  return false;
}

static bool is_id(const Value *value) {
  if (value->type == VALUE_INTEGER) return value->integer >= -LARGEST_ID && value->integer <= LARGEST_ID;
  return value->type == VALUE_TEXT && value->text->length <= ROW_TEXT_LIMIT &&
         strlen(value->text->bytes) == value->text->length;
}

// Returns what the value should have been, or NULL if it is right.
static const char *wanted_for(RowKey key, const Value *value) {
  if (value->type == VALUE_NIL && key != ROW_ID && key != ROW_TEXT) return NULL;
  switch (key) {
  case ROW_ID: return is_id(value) ? NULL : "an integer under 2^53, or text of at most 400 bytes";
  case ROW_TEXT:
  case ROW_DETAIL: return value->type == VALUE_TEXT ? NULL : "a string";
  case ROW_DEPTH:
    return value->type == VALUE_INTEGER && (uint64_t)value->integer <= ROW_DEPTH_LIMIT ? NULL
                                                                                       : "an integer from 0 to 1000";
  case ROW_PICTURE: return value->type == VALUE_INSTANCE ? NULL : "a part or a Model";
  default: return value->type == VALUE_BOOLEAN ? NULL : "a boolean";
  }
}

static bool refuse_key(size_t index, const Value *name, Problem *problem) {
  Suggestion suggestion = {.typed = name->type == VALUE_TEXT ? name->text->bytes : value_type_name(name->type)};
  for (RowKey key = 0; key < ROW_KEY_COUNT; key++) suggestion_offer(&suggestion, row_key_names[key]);
  return fail(problem, "row %zu: there is no key '%.40s'%s", index + 1, suggestion.typed, suggestion_hint(&suggestion));
}

static bool check_row(const Table *rows, size_t index, Map *ids, Problem *problem) {
  const Value *given = &rows->items[index];
  if (given->type != VALUE_TABLE || given->table->length > 0)
    return fail(problem, "row %zu must be a table with an id and a text", index + 1);
  for (size_t i = 0; i < given->table->pairs; i++)
    if (key_named(&given->table->items[2 * i]) == ROW_KEY_COUNT)
      return refuse_key(index, &given->table->items[2 * i], problem);
  Row row = rows_at(rows, index);
  for (RowKey key = 0; key < ROW_KEY_COUNT; key++) {
    const char *wanted = wanted_for(key, &row.values[key]);
    if (wanted) return fail(problem, "row %zu: %s must be %s", index + 1, row_key_names[key], wanted);
  }
  // A Text's address is even, so no integer has the same key.
  const Value *id = &row.values[ROW_ID];
  uint64_t key = id->type == VALUE_TEXT ? (uintptr_t)id->text : (uint64_t)id->integer << 1 | 1;
  const Value *twin = map_get(ids, key);
  if (twin) return fail(problem, "rows %td and %zu have the same id", twin - rows->items + 1, index + 1);
  map_put(ids, key, (void *)given);
  return true;
}

bool rows_check(const Table *rows, Problem *problem) {
  if (rows->length > ROWS_PER_LIST || rows->pairs > 0)
    return fail(problem, "expected a list of up to %d rows", ROWS_PER_LIST);
  Map ids = {0};
  bool fits = true;
  for (size_t i = 0; fits && i < rows->length; i++) fits = check_row(rows, i, &ids, problem);
  map_free(&ids);
  return fits;
}

// The rows of a window's list. A script assigns a table of tables, which is checked once and then read in place.
// This is in C because a tool may assign thousands of rows at every click.
#pragma once
#include "base/problem.h"
#include "world/value.h"

enum { ROWS_PER_LIST = 5000, ROW_DEPTH_LIMIT = 1000 };
// Bytes of an id, and of a text or a detail that are shown. Any Name fits: it has 100 characters of up to 4 bytes.
enum { ROW_TEXT_LIMIT = 400 };

typedef enum {
  ROW_ID,
  ROW_TEXT,
  ROW_DETAIL,
  ROW_DEPTH,
  ROW_OPEN,
  ROW_SELECTED,
  ROW_RENAMABLE,
  ROW_PICTURE,
  ROW_KEY_COUNT
} RowKey;

// As scripts and the wire spell them.
extern const char *const row_key_names[ROW_KEY_COUNT];

// Nil for what the script left out.
typedef struct {
  Value values[ROW_KEY_COUNT];
} Row;

// Explains the first mistake in what a script assigns to a list.
bool rows_check(const Table *rows, Problem *problem);

// These take rows that have passed rows_check.
Row rows_at(const Table *rows, size_t index);
bool rows_find(const Table *rows, Value id, Row *row);

// Counting and printing the results of specs. Their wording is in report.lua, which is loaded only when a result has
// to be shown, so that a run in which every case passes does not pay for it.
#pragma once
#include "base/bytes.h"
#include "base/problem.h"
#include <stdio.h>

typedef struct {
  const char *file, *name;
  const char *failure; // NULL unless it failed
  bool pending;
  double seconds;
} Result;

// The caller sets the first four members, and leaves the rest zero.
typedef struct {
  FILE *out;
  bool tap, verbose;
  const char *junit_path; // NULL if no JUnit file is wanted
  int passed, failed, pending;
  struct lua_State *L;
} Report;

void report_begin(Report *report);
// Prints the result at once. `source` is the text of its file, from which a failure's line is shown.
void report_add(Report *report, Result result, const Bytes *source);
// Writes the JUnit file, if one is wanted.
bool report_write_junit(Report *report, Problem *problem);
// Prints the total and frees the report.
void report_end(Report *report);

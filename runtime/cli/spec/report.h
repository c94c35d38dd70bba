// The results of specs, for people, as TAP and as JUnit XML.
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

// Zero it, then set the first three members.
typedef struct {
  FILE *out;
  bool tap, verbose;
  int passed, failed, pending;
  Bytes junit; // the testcase elements so far
} Report;

void report_begin(Report *report);
// Prints it at once. `source` is the text of its file, from which a failure's line is shown.
void report_add(Report *report, Result result, const Bytes *source);
bool report_write_junit(const Report *report, const char *path, Problem *problem);
// Prints the total and frees the report.
void report_end(Report *report);

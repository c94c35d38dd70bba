// Counting and printing the results of specs. Their wording is in report.lua, which is loaded only when a result has
// to be shown, so that a run in which every case passes does not pay for it.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "base/problem.h"
#include <stdio.h>

typedef struct {
  const char *file, *name;
  const char *failure; // NULL unless it failed
  bool pending;
  double seconds;
} Result;

typedef struct {
  Bytes key; // unique among the cases of its file
  char *name;
  bool pending;
} Case;
typedef Array(Case) Cases;

void cases_free(Cases *cases);

// In a worker, these hear of the run's progress, and the report does nothing else.
typedef struct {
  void (*began)(const char *file, const char *name);
  size_t (*listed)(const Cases *cases); // returns how many of them to run; other workers get the rest
  void (*added)(const Result *result, const Bytes *source);
} ReportRelay;

// The caller sets the members up to `relay`, and leaves the rest zero.
typedef struct {
  FILE *out;
  bool tap, verbose;
  const char *junit_path; // NULL if no JUnit file is wanted
  const ReportRelay *relay;
  int passed, failed, pending;
  struct lua_State *L;
} Report;

void report_begin(Report *report);
// Says that a case is about to run, so that a crash can be given its name.
void report_case(Report *report, const char *file, const char *name);
// Prints the result at once. `source` is the text of its file, from which a failure's line is shown.
void report_add(Report *report, Result result, const Bytes *source);
// Prints lines that are no result. In TAP they are comments.
void report_note(Report *report, const char *lines);
// Writes the JUnit file, if one is wanted.
bool report_write_junit(Report *report, Problem *problem);
// Prints the total and frees the report.
void report_end(Report *report);

// Running spec files. Each case gets a fresh world and a fresh Lua state, in which its file runs again from the top.
#pragma once
#include "cli/native.h"
#include "cli/spec/report.h"

typedef struct {
  HostOptions host;
  const char *filter; // only cases whose full names contain it, in any letter case; may be NULL
  double seed;
  double timeout; // seconds of CPU time for a case
} SpecOptions;

// Adds a result for each case, or one failure if the file does not load.
void spec_run_file(const char *path, const SpecOptions *options, Report *report);

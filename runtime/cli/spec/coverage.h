// Which lines of the packs under test have run. Workers count lines, and the parent adds their counts up. coverage.lua
// knows which lines could have run, and writes the reports.
#pragma once
#include "base/bytes.h"
#include "cli/spec/case.h"
#include "cli/walk.h"

// In a worker, before it opens a host.
void coverage_start(void);
// Writes the counts, and forgets them.
void coverage_put(Bytes *out);

// In the parent: adds what coverage_put wrote.
void coverage_add(Reader counts);
// Prints the summary and writes the LCOV file, as lcov.info if its path is NULL. The packs under test are those of the
// spec files and of the options.
bool coverage_report(const Paths *specs, const SpecOptions *options, const char *lcov_path, Report *report,
                     Problem *problem);
void coverage_forget(void);

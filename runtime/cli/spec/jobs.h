// Runs spec files in child processes, several at once. The files are cut into the same jobs however many run at once,
// each job starts from the same state, and their reports are shown in order. So the output never depends on the number.
#pragma once
#include "cli/spec/case.h"
#include "cli/walk.h"

// A job that crashes or hangs is one failure, with the name of its file and its case. The file's other cases still run.
void jobs_run(const Paths *files, int at_once, const SpecOptions *options, Report *report);

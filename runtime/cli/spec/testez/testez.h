// Running TestEZ files. Those of one project share a world and a Lua state, as in Roblox. main.lua does the running.
#pragma once
#include "cli/spec/case.h"
#include "cli/walk.h"

// Adds a result for each case of the files, and a failure for each file that does not load.
void testez_run_files(const Paths *paths, const SpecOptions *options, Report *report);

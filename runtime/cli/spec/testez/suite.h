// One project's TestEZ files in a host: the host's side of main.lua.
#pragma once
#include "cli/source.h"
#include "cli/spec/case.h"

// They all have the same root.
typedef Array(Source) SuiteFiles;

static inline const char *suite_path_of(const Source *file) { return file->path + strlen(file->root) + 1; }

void suite_run(const SuiteFiles *files, const SpecOptions *options, Report *report);

// Writing a report's file.
#pragma once
#include "base/problem.h"

// If the user chose the path, a link or a device such as /dev/stdout is written through, since replacing it would lose
// it. A default path is always replaced: it may be a link that came with a stranger's project.
bool output_file_write(const char *path, bool is_chosen, const char *text, Problem *problem);

// Shows a percentage on standard error, if that is a terminal and the work turns out to be long.
#pragma once

void progress_begin(const char *label);
void progress_show(double fraction);
// Erases the line.
void progress_end(void);

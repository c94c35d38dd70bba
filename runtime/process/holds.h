// Holds on the clock. While any process has one, synchronous world time stands still.
#pragma once
#include "process/process.h"

// Takes or releases the process's hold of that name.
void holds_set(const Process *process, Text *key, bool held);
void holds_release_all(const Process *process);
bool holds_exist(void);

// Roblox runs a signal's handlers before the call that fired it returns, unless a place asks for deferred signals, and
// TestEZ suites count on that. Blockyard defers them, so this makes an exception for one process's own handlers.
#pragma once
#include "process/process.h"

// Turn it on before a host opens, and off after it has closed.
void immediate_enable(bool is_on);
// The process may be NULL.
void immediate_set_process(const Process *process);

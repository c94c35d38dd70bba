// Stopping a process, which undoes all that it holds, and reporting its faults.
#pragma once
#include "process/process.h"

// A process whose code is running is only marked, and stops when its turn ends. A stopped process is freed at the next
// scheduler_settle.
void process_stop(Process *process);
void process_stop_all_of(const Origin *origin);
// For a process whose budget is marked to stop: reports the limit that it broke, if any, and stops it.
void process_stop_marked(Process *process);
void process_free_stopped(void);

// Tells the watchers, and counts the fault against the program. Any fault except FAULT_ERROR stops the process.
void process_fault(Process *process, Rung fault, const char *message, const char *traceback);

// Saved instances that a service has taken out of the game without destroying them. They come back when it stops.
// Meanwhile each has a note (hidden_notes.h), so that it also comes back after a crash.
#pragma once
#include "process/hidden_notes.h"
#include "process/process.h"

void hidden_open(void);
void hidden_close(void);

// Writes and drops the notes that are due. An observer may not change the world, so the scheduler calls this later.
void hidden_update_notes(void);
void hidden_bring_back(Process *process);
// If the instance is hidden, it now comes back when `heir` stops.
void hidden_hand_over(Id id, Process *heir);
// If the process destroyed saved instances and its stop has dropped unsaved ones, logs how to restore the saved ones.
void hidden_report_replaced(const Process *process, size_t dropped);

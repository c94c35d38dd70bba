// The jobs that wait for a time: earliest `due` first, and then in the order of their creation.
#pragma once
#include "process/job.h"

void alarms_add(Job *job);
// Does nothing for a job that has no alarm.
void alarms_remove(Job *job);
// NULL if there is none.
Job *alarms_first(void);

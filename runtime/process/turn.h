// A turn is a stretch of work for one process, which is the actor meanwhile and pays from its budget.
#pragma once
#include "process/job.h"

// The process whose turn it is, or NULL. Unlike process_current, it stays the same while the actor is switched.
extern Process *turn_process;

// Makes the call as a turn. `trigger` is as for budget_begin. A jam may cut the call off: see budget_guard.
void turn_take(Process *process, uint64_t trigger, Attempt work, void *first, void *second);
// Goes back to acting as the host, and stops every process that was marked to stop. turn_take ends with this.
void turn_end(void);

// Resumes a thread of the current process, with the arguments that are on its stack. An error ends that thread alone,
// and is reported. `from` is the calling thread, or NULL.
void turn_run_thread(lua_State *thread, lua_State *from, int arguments);
// Resumes the job's thread with the values of `firing`, which may be NULL, and frees the job. `from` is the running
// thread, if there is one.
void turn_resume_job(Job *job, const struct Firing *firing, lua_State *from);

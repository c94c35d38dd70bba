// When threads run. A tick is 1/60 s. The host owns the clock: real under `serve`, virtual under `run` and `spec`.
#pragma once
#include "process/process.h"

#define TICK_SECONDS (1.0 / 60)

void scheduler_open(void);
void scheduler_close(void);

// Seconds since the world opened.
double scheduler_now(void);

// Runs every thread that is ready, and all that they make ready. Call it after each input.
void scheduler_settle(void);

// Runs one tick at time `now`: world timers, due waits, Stepped and Heartbeat. It ends settled.
void scheduler_tick(double now);
// Moves the clock without a tick, for input that arrives between ticks.
void scheduler_set_now(double now);
// When the next tick has work to do, at the earliest; INFINITY if none has, so that an idle host can sleep.
double scheduler_next_work(void);

// A binding waits with `return scheduler_wait...(L)`. The thread resumes at `continuation`; if that is NULL, the
// binding returns the seconds that passed.
int scheduler_wait(lua_State *L, double seconds, lua_KContext context, lua_KFunction continuation);
// Waits for one tick. A server does not stop meanwhile, unless the thread is cancelled.
int scheduler_wait_delaying_close(lua_State *L, lua_KFunction continuation);
// Resumes once nothing else is ready: in this tick, or at the end of the next.
int scheduler_wait_settled(lua_State *L, bool next_tick, lua_KContext context, lua_KFunction continuation);
// Resumes once world time has run `units` further, whatever the Clock's mode.
int scheduler_wait_units(lua_State *L, int64_t units, lua_KContext context, lua_KFunction continuation);

// Runs the function that lies under `count` arguments in a new thread of the current process, after `seconds`.
// Pops them and pushes the thread.
void scheduler_delay(lua_State *L, double seconds, int count);

// Has a suspended thread resumed with the `count` arguments on its stack: later in this tick if `seconds` is negative.
// The thread is at `index`.
void scheduler_resume_later(lua_State *L, int index, double seconds, int count);

// Gives the running thread, which has scheduled itself, the values to resume with.
void scheduler_pass_later(lua_State *L, const Value *values, int count);

// Prepares the running thread to yield until scheduler_wake is given the returned ticket, or until `timeout` seconds
// have passed (INFINITY for never), when it resumes with no values.
uint64_t scheduler_park(lua_State *L, double timeout);
// Does nothing, and returns false, if the thread has gone on or ended meanwhile.
bool scheduler_wake(uint64_t ticket, const Value *values, int count);

// Whether any thread will run without further input. A connected handler is not yet a thread.
bool scheduler_has_due_thread(void);
// Whether a thread of any process that counts waits for a time, a signal or an answer.
bool scheduler_is_waiting(bool (*counts)(const Process *process));

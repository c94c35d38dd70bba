// A job is a piece of work that waits for its turn: a suspended thread, the start of a process, or a fired signal.
#pragma once
#include "lua/thread.h"
#include "process/process.h"

typedef struct Job {
  Link queue, of_process;
  Process *process; // NULL for a signal that has yet to reach its handlers
  void (*run)(struct Job *job);
  lua_State *thread;    // the suspended thread, or NULL
  ThreadWait wait;      // what that thread's slot points to
  int reference;        // keeps the thread alive
  bool gets_elapsed;    // the thread is resumed with the seconds since `since`
  bool delays_closing;  // a stopping server waits for it: see closing.h
  int depth;            // how many jobs in a row have led to this one, with no wait in between
  double since, due;    // in seconds
  int64_t due_unit;     // in world time
  size_t place_in_heap; // among the alarms, from 1; 0 when it is not there
  uint64_t ticket;      // of a parked thread; for a held signal, the number of its connection
  uint64_t awaited;     // the connection of a parked thread, which ends with the job
  uint64_t order;       // of creation
  struct Firing *firing;
} Job;

// The jobs that can run now, in order.
extern Link jobs_ready;
// The depth of the running job, or 0.
extern int job_depth;

// `run` must free the job.
Job *job_new(Process *process, void (*run)(Job *job));
// Takes the job out of every queue, and cancels what it waits for.
void job_free(Job *job);
void job_make_ready(Job *job);

// Makes the job the one that the thread waits for. It takes over the registry reference to the thread.
void job_attach_thread(Job *job, lua_State *thread, int reference);
// The job that a suspended thread waits for, or NULL.
static inline Job *job_of_thread(lua_State *thread) {
  return *thread_slot(thread) ? CONTAINER_OF(*thread_slot(thread), Job, wait) : NULL;
}

static inline Job *job_first(const Link *queue) {
  return list_is_empty(queue) ? NULL : CONTAINER_OF(queue->next, Job, queue);
}

// Gives a thread's job a ticket, by which the next two functions find it. They return NULL once the thread has gone on.
uint64_t job_park(Job *job);
Job *job_parked(uint64_t ticket);
Job *job_unpark(uint64_t ticket);

// Frees the ready jobs.
void jobs_close(void);

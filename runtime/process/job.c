#include "process/job.h"
#include "process/alarms.h"
#include "process/connection.h"
#include "process/firing.h"
#include <lauxlib.h>

Link jobs_ready = EMPTY_LIST(jobs_ready);
int job_depth;

static uint64_t job_count;
static Map parked; // by ticket

Job *job_new(Process *process, void (*run)(Job *job)) {
  Job *job = metered_alloc(sizeof *job);
  job->process = process;
  job->run = run;
  job->reference = LUA_NOREF;
  job->depth = job_depth + 1;
  job->order = ++job_count;
  list_init(&job->queue);
  list_init(&job->of_process);
  if (process) list_append(&process->jobs, &job->of_process);
  return job;
}

void job_free(Job *job) {
  list_remove(&job->queue);
  list_remove(&job->of_process);
  alarms_remove(job);
  if (job->thread) {
    if (job->ticket) map_remove(&parked, job->ticket);
    if (job->awaited) signal_disconnect(job->awaited);
    *thread_slot(job->thread) = NULL;
    luaL_unref(job->process->budget.vm->L, LUA_REGISTRYINDEX, job->reference);
  }
  if (job->firing) firing_release(job->firing);
  metered_free(job, sizeof *job);
}

void job_make_ready(Job *job) {
  alarms_remove(job);
  list_remove(&job->queue);
  list_append(&jobs_ready, &job->queue);
}

static void cancel(ThreadWait *wait) { job_free(CONTAINER_OF(wait, Job, wait)); }

void job_attach_thread(Job *job, lua_State *thread, int reference) {
  job->thread = thread;
  job->reference = reference;
  job->wait.cancel = cancel;
  *thread_slot(thread) = &job->wait;
}

uint64_t job_park(Job *job) {
  job->ticket = job->order;
  map_put(&parked, job->ticket, job);
  return job->ticket;
}

Job *job_parked(uint64_t ticket) { return map_get(&parked, ticket); }
Job *job_unpark(uint64_t ticket) { return map_remove(&parked, ticket); }

void jobs_close(void) {
  for (Job *job; (job = job_first(&jobs_ready));) job_free(job);
  map_free(&parked);
}

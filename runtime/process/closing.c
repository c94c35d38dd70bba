#include "process/closing.h"
#include "process/job.h"
#include "process/scheduler.h"
#include <inttypes.h>
#include <stdio.h>

static bool cannot_wait;

static Signal signal_for(const Process *process) {
  char name[24];
  snprintf(name, sizeof name, "%" PRIu64, process->serial);
  return (Signal){CLASS_DATA_MODEL, EVENT_CLOSING, value_string(name).text};
}

Signal closing_signal(void) { return signal_for(process_current()); }
void closing_work_began(void) { process_current()->closing_work++; }
void closing_work_ended(void) { process_current()->closing_work--; }
bool closing_cannot_wait(void) { return cannot_wait; }

bool closing_has_work(void) {
  array_each (process, &processes) {
    if ((*process)->closing_work > 0) return true;
    list_each (Job, job, &(*process)->jobs, of_process)
      if (job->delays_closing) return true;
  }
  return false;
}

void closing_begin(void) {
  array_each (process, &processes) signal_fire(signal_for(*process), NULL, 0);
}

static bool stops_with(const Program *own, const Origin *origin, const Program *program) {
  return own->origin == origin && (!program || own == program || (program->is_place && own->script));
}

void closing_run_now(const Origin *origin, const Program *program, void (*next)(void)) {
  cannot_wait = true;
  array_each (process, &processes)
    if (stops_with((*process)->program, origin, program)) signal_fire(signal_for(*process), NULL, 0);
  scheduler_settle();
  if (next) next();
  scheduler_settle();
  cannot_wait = false;
}

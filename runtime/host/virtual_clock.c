// The virtual clock of `run`, `repl` and `spec`. It skips idle time, so a wait of a week passes in a moment. A world's
// installed services follow it only for a while: the operator asked to run a script, not to play the world forward.
#include "base/log.h"
#include "host/host.h"
#include "pack/pack.h"
#include "play/bodies.h"
#include "play/sounds.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/simulation.h"
#include "world/timers.h"
#include <stdio.h>

static bool has_installed_services, has_reached_limit;

// The operator's own Scripts in a saved world count too, because they were written to run while it is served.
static bool is_installed_service(const Process *process) {
  const Program *program = process->program;
  bool is_worlds_script = program->script && program->origin->operators && host_options->world;
  return program->kind == PROGRAM_SERVICE && (is_worlds_script || host_is_installed(pack_of(program)));
}

static bool is_operators_work(const Process *process) {
  return process->program->origin->operators && !is_installed_service(process);
}

static Process *find_installed_service(void) {
  for (size_t i = processes.count; i-- > 0;)
    if (is_installed_service(processes.items[i])) return processes.items[i];
  return NULL;
}

// World time gets a limit of its own, since in synchronous mode it runs ahead of the clock.
static void limit_world_time(void) {
  if (has_installed_services) return;
  has_installed_services = find_installed_service() != NULL;
  double units = host_options->play_seconds / properties[PROP_UNIT_SECONDS].initial.number;
  if (has_installed_services) timers_stop_at(timers_now() + (int64_t)round(units));
}

// World time stops with the services, or their timers would run out with nobody to hear them.
static void stop_installed_services(void) {
  fflush(stdout);
  if (!has_reached_limit)
    log_event("the world's installed services have run for %g virtual seconds, so they and world time stop here. "
              "To let them go on, give --play-seconds",
              host_options->play_seconds);
  has_reached_limit = true;
  for (Process *process; (process = find_installed_service());) manager_stop(process->program, NULL);
  timers_stop_at(timers_now());
  scheduler_settle();
}

static double next_tick(void) {
  double next = fmax(round(scheduler_now() / TICK_SECONDS) + 1, ceil(host_next_work() / TICK_SECONDS - 1e-5));
  return next * TICK_SECONDS;
}

static bool is_waiting(const bool *done) {
  return !(done && *(const volatile bool *)done) && scheduler_is_waiting(is_operators_work);
}

static bool can_still_resume(void) {
  return scheduler_has_due_thread() || sounds_have_event_due() || bodies_have_event_due() ||
         (simulation && simulation->is_busy());
}

bool host_run(const bool *done) {
  limit_world_time();
  scheduler_settle();
  host_platform->store.flush();
  while (is_waiting(done) && can_still_resume()) {
    if (host_platform->store.is_behind() && !host_platform->store.sync(&(Problem){0})) return false;
    limit_world_time();
    double next = next_tick();
    bool has_more_to_stop = has_installed_services && (!has_reached_limit || find_installed_service());
    if (has_more_to_stop && next > host_options->play_seconds + TICK_SECONDS / 2)
      stop_installed_services();
    else
      host_tick(next);
  }
  if (is_waiting(done) && timers_are_held_back() && !has_reached_limit) stop_installed_services();
  return true;
}

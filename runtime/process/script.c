#include "process/script.h"
#include "process/changes.h"
#include "process/choices.h"
#include "process/connection.h"
#include "process/faults.h"
#include "process/hidden.h"
#include "process/present.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "process/signal.h"
#include "process/state.h"
#include "process/stop.h"

enum { CONSOLE_BUDGET_MS = 1000, OPERATOR_MEMORY_MB = 1024 };

void script_open(const ScriptOptions *options) {
  script_options = *options;
  if (options->budget_ms <= 0) script_options.budget_ms = options->serving ? CONSOLE_BUDGET_MS : OPERATOR_BUDGET_MS;
  if (options->memory_mb <= 0) script_options.memory_mb = OPERATOR_MEMORY_MB;
  world_observe(changes_fire_signals);
  scheduler_open();
  scripts_open();
  hidden_open();
}

void script_close(void) {
  world_unobserve(changes_fire_signals);
  while (processes.count) process_stop(processes.items[processes.count - 1]);
  scripts_close();
  hidden_close();
  scheduler_close();
  signal_close();
  connections_close();
  array_free(&present_players);
  choices_clear();
  faults_clear_all();
  process_free_stopped();
  states_close_packs();
}

#include "cli/host.h"
#include "api/open.h"
#include "base/log.h"
#include "cli/installed.h"
#include "cli/restart.h"
#include "cli/settings.h"
#include "cli/trust.h"
#include "formats/bindings.h"
#include "play/play.h"
#include "process/hidden.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "store/store.h"
#include "world/people.h"
#include "world/timers.h"
#include <stdio.h>
#include <unistd.h>

const HostOptions *host_options;

static void write_text(FILE *stream, const char *text, size_t length) {
  static int is_terminal[3] = {-1, -1, -1};
  int *known = &is_terminal[fileno(stream) == STDOUT_FILENO ? 1 : 2];
  if (*known < 0) *known = isatty(fileno(stream));
  Bytes escaped = {0};
  if (*known) log_escape(&escaped, text, length, true);
  if (length) fwrite(*known ? (const void *)escaped.data : text, 1, *known ? escaped.length : length, stream);
  fputc('\n', stream);
  bytes_free(&escaped);
}

static bool is_operators(const Process *process) {
  return process->program->kind == PROGRAM_MAIN || process->program->kind == PROGRAM_SPEC;
}

// On a server, a tool's output is its player's business, and a console line's is the console's.
static void on_printed(Process *process, const char *text, size_t length, bool is_warning) {
  const Program *program = process->program;
  if (!host_options->serving) write_text(is_warning ? stderr : stdout, text, length);
  if (host_options->serving && program->kind == PROGRAM_SERVICE)
    log_event("%s/%s: %s%.*s", program->pack->name->bytes, program->name, is_warning ? "warning: " : "", (int)length,
              text);
}

static void log_fault(const Process *process, const Refusal *refusal) {
  const Editor *editor = process->editor;
  log_event("0x%X in %s/%s%s%s: %s", refusal->code, process->program->pack->name->bytes, process->program->name,
            editor ? " for " : "", editor ? people_name_of(editor->id) : "", refusal->problem.message);
}

// The spec runner reports faults itself.
static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  if (!traceback || host_options->frozen_time) return;
  if (host_options->serving) {
    if (!is_operators(process)) log_fault(process, refusal);
    return;
  }
  fflush(stdout);
  write_text(stderr, refusal->problem.message, strlen(refusal->problem.message));
  for (const char *line = strchr(traceback, '\n') ? traceback : ""; *line; line += *line == '\n') {
    size_t length = strcspn(line, "\n");
    fputs("  ", stderr);
    write_text(stderr, line, length);
    line += length;
  }
}

static const ProcessWatcher watcher = {.printed = on_printed, .refused = on_refused};

bool host_was_given(const char *pack_folder) {
  array_each (given, &host_options->packs)
    if (strcmp(*given, pack_folder) == 0) return true;
  return false;
}

bool host_is_installed(const Pack *pack) { return pack->folder && !pack->operators && !host_was_given(pack->folder); }

static bool load_pack(const char *folder, Problem *problem) {
  if (folder && pack_from(folder)) return true;
  Pack *pack = pack_read(folder, problem);
  if (!pack) return false;
  pack->trusted = trust_covers(folder);
  bool is_left_out = restart_leaves_out(pack), added = !is_left_out && pack_add(pack, problem);
  if (!added) pack_free(pack);
  return added || is_left_out;
}

bool host_load_packs(Problem *problem) {
  size_t known = packs.count;
  bool loaded = !host_options->world || installed_load(host_options->world, problem);
  array_each (folder, &host_options->packs) {
    if (!loaded || load_pack(*folder, problem)) continue;
    // A bad --pack stops a start, but not a server that has players to serve.
    loaded = restart_has_served();
    if (loaded) log_event("the pack in %s is left out: %s", *folder, problem->message);
  }
  for (size_t i = known; i < packs.count; i++) trust_explain(packs.items[i]);
  return loaded;
}

static void free_packs(void) {
  while (packs.count) pack_free(packs.items[packs.count - 1]);
}

static void start_scripts(void) {
  if (host_options->bare) return;
  script_open(&(ScriptOptions){&api_for_scripts, host_options->serving, host_options->frozen_time,
                               host_options->budget_ms, host_options->memory_mb, host_options->world != NULL});
  api_open(api_file_types);
  play_open();
  array_each (pack, &packs) manager_start_pack(*pack);
}

static void stop_scripts(void) {
  if (host_options->bare) return;
  play_close();
  script_close();
  api_close();
}

bool host_open(const HostOptions *chosen, Problem *problem) {
  host_options = chosen;
  if (!restart_has_served() && !trust_ask(problem)) return false;
  bool is_new = true;
  world_open();
  bool has_store = host_options->world && store_open(host_options->world, &is_new, problem);
  bool has_world = !host_options->world || (has_store && settings_load(host_options->world, problem));
  if (!has_world || (!host_options->bare && !(load_pack(NULL, problem) && host_load_packs(problem)))) {
    free_packs();
    if (has_store) store_close(&(Problem){0});
    world_close();
    return false;
  }
  if (is_new) world_furnish();
  hidden_recover();
  store_flush();
  process_watch(&watcher);
  start_scripts();
  return true;
}

bool host_close(Problem *problem) {
  stop_scripts();
  process_unwatch(&watcher);
  free_packs();
  timers_save_now();
  people_save_activity();
  bool saved = store_close(problem);
  world_close();
  return saved;
}

void host_reset(void) {
  stop_scripts();
  world_close();
  world_open();
  world_furnish();
  start_scripts();
}

void host_tick(double now) {
  scheduler_set_now(now);
  play_tick(now);
  if (store_is_behind())
    scheduler_settle(); // waits, Heartbeat and timers are put off until the disk has caught up
  else
    scheduler_tick(now);
  people_save_activity();
  store_flush();
}

double host_next_work(void) { return fmin(scheduler_next_work(), play_next_work()); }

#include "cli/native.h"
#include "api/objects.h"
#include "base/log.h"
#include "cli/installed.h"
#include "cli/serve/restart.h"
#include "cli/settings.h"
#include "cli/trust.h"
#include "formats/models.h"
#include "pack/dependencies.h"
#include "pack/manifest.h"
#include "physics/physics.h"
#include "process/faults.h"
#include "store/store.h"
#include <stdio.h>
#include <unistd.h>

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

void (*native_write_line)(FILE *stream, const char *text, size_t length) = write_text;

static bool is_operators(const Process *process) {
  return process->program->kind == PROGRAM_MAIN || process->program->kind == PROGRAM_SPEC;
}

// A server logs only what services print. A tool's output goes to its player, and a console line's to the console.
static void on_printed(Process *process, const char *text, size_t length, bool is_warning) {
  const Program *program = process->program;
  if (!host_options->serving) native_write_line(is_warning ? stderr : stdout, text, length);
  if (host_options->serving && program->kind == PROGRAM_SERVICE)
    log_event("%s/%s: %s%.*s", program->origin->name->bytes, program->name, is_warning ? "warning: " : "", (int)length,
              text);
}

// The spec runner reports faults itself.
static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  if (!traceback || host_options->frozen_time) return;
  if (host_options->serving) {
    if (!is_operators(process)) faults_log(process->program, process->editor, refusal);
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

void (*native_prepare_pack)(Pack *pack);

static bool load_pack(const char *folder, Problem *problem) {
  if (pack_from(folder)) return true;
  Pack *pack = pack_read_to_load(folder, trust_covers(folder), problem);
  if (!pack) return false;
  if (native_prepare_pack) native_prepare_pack(pack);
  bool is_left_out = restart_leaves_out(pack), added = !is_left_out && pack_add(pack, problem);
  if (!added) pack_free(pack);
  return added || is_left_out;
}

// Takes out each pack from index `first` on whose dependencies are not met, which may leave another's unmet.
static bool settle_dependencies(size_t first, Problem *problem) {
  bool loaded = true;
  for (size_t i = first; i < packs.count;) {
    Pack *pack = packs.items[i++];
    Problem unmet;
    if (dependencies_are_met(pack, &unmet)) continue;
    if (host_is_installed(pack) || restart_has_served())
      log_event("the pack in %s is left out: %s", pack->folder, unmet.message);
    else if (loaded)
      loaded = fail(problem, "%s", unmet.message);
    pack_free(pack);
    i = first;
  }
  dependencies_sort(first);
  return loaded;
}

bool native_load_packs(Problem *problem) {
  size_t known = packs.count;
  bool loaded = !host_options->world || installed_load(host_options->world, problem);
  array_each (folder, &host_options->packs) {
    if (!loaded || load_pack(*folder, problem)) continue;
    // A bad --pack stops a start, but not a restart, since players are waiting for the server.
    loaded = restart_has_served();
    if (loaded) log_event("the pack in %s is left out: %s", *folder, problem->message);
  }
  loaded = settle_dependencies(known, loaded ? problem : &(Problem){0}) && loaded;
  for (size_t i = known; i < packs.count; i++) trust_explain(packs.items[i]);
  return loaded;
}

static bool load_world(bool *is_new, Problem *problem) {
  if (!restart_has_served() && !trust_ask(problem)) return false;
  if (!host_options->world) return true;
  return store_open(host_options->world, is_new, problem) && settings_load(host_options->world, problem);
}

bool native_open(const HostOptions *options, Problem *problem) {
  static const HostPlatform platform = {
      .load_world = load_world,
      .load_packs = native_load_packs,
      .store = {store_flush, store_is_behind, store_sync, store_close},
      .api_types = api_file_types,
      .output = &watcher,
  };
  api_model_reader = models_read;
  simulation = &physics;
  return host_open(options, &platform, problem);
}

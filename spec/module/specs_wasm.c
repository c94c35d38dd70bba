// `blockyard spec FILE` as a WASI command, linked from the objects of the page's module. The file's path is absolute.
#include "api/objects.h"
#include "cli/options.h"
#include "cli/spec/case.h"
#include "cli/spec/testez/starter.h"
#include "cli/spec/timeout.h"
#include "formats/rojo/project.h"
#include "pack/manifest.h"

static bool load_world(bool *is_new, Problem *problem) {
  (void)problem;
  return *is_new = true;
}

static bool load_packs(Problem *problem) {
  array_each (folder, &host_options->packs) {
    Pack *pack = pack_read(*folder, problem);
    if (!pack) return false;
    pack->origin.trusted = true;
    if (!pack_add(pack, problem)) return false;
  }
  return true;
}

static void flush(void) {}
static bool is_behind(void) { return false; }

static bool save(Problem *problem) {
  (void)problem;
  return true;
}

bool native_open(const HostOptions *options, Problem *problem) {
  static const ProcessWatcher nobody;
  static const HostPlatform platform = {
      load_world, load_packs, {flush, is_behind, save, save}, api_file_types, &nobody};
  return host_open(options, &platform, problem);
}

// The module reads no Rojo project, so it has no script that starts TestEZ either.
Instance *starters_disable(void) { return NULL; }

bool project_is_in(const char *folder) {
  (void)folder;
  return false;
}

// WASI has no signals. A suite that hangs is ended by spec/run.
void timeout_set(double seconds, void (*ring)(int signal)) { (void)seconds, (void)ring; }

int command_failed(const Problem *problem) {
  fprintf(stderr, "%s\n", problem->message);
  return EXIT_FAILURE;
}

int main(int count, char **words) {
  Report report = {.out = stdout};
  for (int i = 1; i < count; i++) spec_run_file(words[i], NULL, &(SpecOptions){.seed = 1}, &report);
  report_end(&report);
  return report.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

#include "cli/options.h"
#include "cli/profiler/profiler.h"
#include "cli/source.h"
#include "cli/spec/case.h"
#include "cli/spec/children.h"
#include "cli/spec/compile_cache.h"
#include "cli/spec/coverage.h"
#include "cli/spec/jobs.h"
#include "cli/spec/testez/find.h"
#include "cli/spec/testez/projects.h"
#include "cli/spec/testez/testez.h"
#include "cli/spec/world_copy.h"
#include "cli/walk.h"
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { WATCH_MICROSECONDS = 200000 };

static SpecOptions options = {.seed = 1, .timeout = 30};
static bool watch, tap, verbose;
static const char *junit_path, *lcov_path, *world_folder;
static double jobs;

static bool find_specs(const Words *roots, Paths *files, bool logs, Problem *problem) {
  array_each (root, roots) {
    size_t before = files->count;
    if (!walk_files(*root, "_spec.lua", files, problem)) return false;
    bool is_file = files->count > before && !*walk_path_within(*root, files->items[before]);
    if (!is_file && !testez_find_files(*root, files, problem)) return false;
    if (!is_file) testez_drop_foreign(*root, files, before, logs);
    if (files->count == before) return fail(problem, "found no *_spec.lua in %s, and no *.spec.lua", *root);
  }
  return true;
}

static bool check_ran(const Report *report, Problem *problem) {
  if (report->passed + report->failed > 0) return true;
  if (options.filter) return fail(problem, "no case has '%s' in its name", options.filter);
  return fail(problem, "found no case to run: write one with it(name, function)");
}

// A profile is taken of one process.
static void run_here(const Paths *files, Report *report) {
  Paths testez = {0};
  Bytes counts = {0};
  if (options.coverage) coverage_start();
  array_each (file, files) {
    if (testez_is_file(*file))
      array_push(&testez, *file);
    else
      spec_run_file(*file, NULL, &options, report);
  }
  testez_run_files(&testez, &options, report);
  coverage_put(&counts);
  coverage_add(bytes_span(&counts));
  bytes_free(&counts);
  array_free(&testez);
}

// A spare worker keeps the cores busy while one that has ended is being replaced.
static int default_jobs(void) {
  int cores = children_cores();
  return cores > 1 && cores < CHILDREN_LIMIT ? cores + 1 : cores;
}

static int run_files(const Paths *files, FILE *out) {
  Problem problem;
  Report report = {.out = out, .tap = tap, .verbose = verbose, .junit_path = junit_path};
  report_begin(&report);
  profiler_begin();
  if (profiler_is_asked())
    run_here(files, &report);
  else
    jobs_run(files, jobs ? (int)jobs : default_jobs(), &options, &report);
  bool is_profiled = profiler_end();
  bool complete = report_write_junit(&report, &problem) && check_ran(&report, &problem) &&
                  (!options.coverage || coverage_report(files, &options, lcov_path, &report, &problem));
  if (!complete) command_failed(&problem);
  report_end(&report);
  coverage_forget();
  compile_cache_clear();
  return complete && is_profiled && !report.failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool copy_world(Problem *problem) {
  if (world_folder) options.world = world_copy_read(world_folder, problem);
  return !world_folder || options.world;
}

static int run_specs(const Words *roots, FILE *out) {
  Problem problem;
  Paths files = {0};
  bool is_ready = find_specs(roots, &files, true, &problem) && copy_world(&problem);
  int status = is_ready ? run_files(&files, out) : command_failed(&problem);
  world_copy_free();
  paths_free(&files);
  return status;
}

static void find_watched_in(const char *folder, Paths *watched) {
  static const char *const suffixes[] = {".lua", ".json", ".jsonc", ".rbxm", ".rbxmx", ".rbxl", ".rbxlx"};
  for (size_t i = 0; i < COUNT_OF(suffixes); i++) walk_files(folder, suffixes[i], watched, &(Problem){0});
}

// Lists the files that a run reads. Failures are ignored here, because the run itself reports them.
static void find_watched(const Words *roots, Paths *watched) {
  Problem problem;
  Paths specs = {0};
  find_specs(roots, &specs, false, &problem);
  array_each (folder, &options.host.packs) find_watched_in(*folder, watched);
  Source last = {0}, source;
  array_each (file, &specs) {
    if (!source_open(&source, *file, &problem)) continue;
    if (testez_is_file(*file)) testez_set_root(&source);
    if (!last.root || strcmp(last.root, source.root) != 0) find_watched_in(source.root, watched);
    source_close(&last);
    last = source;
  }
  source_close(&last);
  paths_free(&specs);
}

// Returns a number that changes when a watched file is changed, added or removed.
static uint64_t fingerprint(const Words *roots) {
  Paths watched = {0};
  find_watched(roots, &watched);
  uint64_t print = 0;
  struct stat file;
  array_each (path, &watched)
    if (stat(*path, &file) == 0) {
      uint64_t changed = (uint64_t)file.st_mtim.tv_sec * 1000000000 + (uint64_t)file.st_mtim.tv_nsec;
      print = print * 31 + changed + (uint64_t)file.st_size;
    }
  paths_free(&watched);
  return print;
}

static _Noreturn void watch_specs(const Words *roots, FILE *out) {
  for (;;) {
    uint64_t before = fingerprint(roots);
    run_specs(roots, out);
    fprintf(stderr, "Waiting for a change; Ctrl+C stops.\n\n");
    while (fingerprint(roots) == before) usleep(WATCH_MICROSECONDS);
  }
}

// TAP has the standard output to itself: what scripts print goes to the standard error.
static FILE *open_report(void) {
  if (!tap) return stdout;
  FILE *out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return out ? out : stdout;
}

static int spec(const Words *operands) {
  const Words *roots = operands->count ? operands : &(Words){(const char *[]){"."}, 1, 1};
  options.coverage |= lcov_path != NULL;
  setenv("TZ", "UTC0", true); // os.date must repeat on every machine.
  tzset();
  if (watch) watch_specs(roots, open_report());
  return run_specs(roots, open_report());
}

const Command spec_command = {
    "spec",
    "[PATH...]",
    "Test packs with simulated players",
    "Runs each file given, and every *_spec.lua and TestEZ *.spec.lua under each\n"
    "folder given or under the current one. A spec inside a pack's or a Rojo\n"
    "project's folder loads it. The last line is 'N passed, N failed'.",
    0,
    -1,
    (const Option[]){
        OPTION_PACK(&options.host.packs),
        {"world", "DIR", "Give each case a copy of this world, which is never changed", OPTION_TEXT,
         .target = &world_folder},
        {"filter", "TEXT", "Run only the cases whose names contain this", OPTION_TEXT, .target = &options.filter},
        {"watch", NULL, "Run again whenever code, JSON or a model changes", OPTION_FLAG, .target = &watch},
        {"seed", "N", "Seed every random number (default 1)", OPTION_INTEGER, &options.seed, .most = 1e15},
        {"verbose", NULL, "List the cases that pass too", OPTION_FLAG, .target = &verbose},
        {"tap", NULL, "Print the results as TAP", OPTION_FLAG, .target = &tap},
        {"junit", "FILE", "Also write the results as JUnit XML", OPTION_TEXT, .target = &junit_path},
        {"coverage", NULL, "Show the packs' lines that never ran, and write lcov.info", OPTION_FLAG,
         .target = &options.coverage},
        {"lcov", "FILE", "As --coverage, but write this file", OPTION_TEXT, .target = &lcov_path},
        {"jobs", "N", "Processes to run at once (default: the cores, plus one)", OPTION_INTEGER, &jobs, 1,
         .most = CHILDREN_LIMIT},
        {"timeout", "N", "Seconds of CPU time for each case (default 30)", OPTION_NUMBER, &options.timeout, 0.01,
         .most = 1e6},
        OPTION_BUDGET(&options.host.budget_ms),
        OPTION_MEMORY(&options.host.memory_mb),
        OPTION_PROFILE,
        {0},
    },
    spec,
};

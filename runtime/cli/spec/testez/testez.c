#include "cli/spec/testez/testez.h"
#include "base/file.h"
#include "cli/spec/testez/immediate.h"
#include "cli/spec/testez/projects.h"
#include "cli/spec/testez/suite.h"
#include "formats/rojo/project.h"

enum { PROJECT_SIZE_LIMIT = 4 << 20 };

// Moves the files that pass from one list to another.
#define take_files(from, taken, file, condition)                                                                       \
  array_keep(file, from, (condition) ? (push_file(taken, *file), false) : true)

static void push_file(SuiteFiles *files, Source file) { array_push(files, file); }

static void close_files(SuiteFiles *files) {
  array_each (file, files) source_close(file);
  array_free(files);
}

static bool asks_for_deferred_signals(const char *root, const char *project) {
  char *path = must_format("%s/%s", root, project);
  Bytes text = {0};
  bool is_read = file_read(path, PROJECT_SIZE_LIMIT, &text, &(Problem){0});
  const char *key = is_read ? strstr((const char *)text.data, "\"SignalBehavior\"") : NULL;
  char value[sizeof "Deferred\""] = "";
  if (key) sscanf(key, "\"SignalBehavior\" : \"%9s", value);
  bytes_free(&text);
  free(path);
  return strcmp(value, "Deferred\"") == 0;
}

static void run_project(const char *project, SuiteFiles *files, const SpecOptions *options, Report *report) {
  if (!files->count) return;
  project_for_tests = (ProjectForTests){files->items->root, project};
  immediate_enable(!project || !asks_for_deferred_signals(files->items->root, project));
  suite_run(files, options, report);
  immediate_enable(false);
  project_for_tests = (ProjectForTests){0};
  close_files(files);
}

// Each file runs in the first project that holds it. Those in none run with the folder as it is.
static void run_root(const char *root, SuiteFiles *files, const SpecOptions *options, Report *report) {
  Candidates candidates = testez_read_candidates(root);
  array_each (candidate, &candidates) {
    SuiteFiles held = {0};
    take_files(files, &held, file, project_holds(candidate->pack, suite_path_of(file)));
    run_project(candidate->file, &held, options, report);
  }
  testez_free_candidates(&candidates);
  run_project(NULL, files, options, report);
  array_free(files);
}

static void add_file(SuiteFiles *files, const char *path, Report *report) {
  Source file;
  Problem problem;
  bool opened = source_open(&file, path, &problem);
  if (opened && !strstr((const char *)file.text.data, "JestGlobals")) {
    testez_set_root(&file);
    array_push(files, file);
    return;
  }
  const char *reason = opened ? "this file is written for Jest, and Blockyard runs only TestEZ's" : problem.message;
  report_add(report, (Result){path, "loading the file", reason, false, 0}, &(Bytes){0});
  if (opened) source_close(&file);
}

void testez_run_files(const Paths *paths, const SpecOptions *options, Report *report) {
  SuiteFiles files = {0};
  array_each (path, paths) add_file(&files, *path, report);
  while (files.count) {
    SuiteFiles together = {0};
    const char *root = files.items->root;
    take_files(&files, &together, file, strcmp(file->root, root) == 0);
    run_root(root, &together, options, report);
  }
  array_free(&files);
}

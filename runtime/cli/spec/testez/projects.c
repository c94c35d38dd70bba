#include "cli/spec/testez/projects.h"
#include "base/log.h"
#include "cli/spec/case.h"
#include "cli/spec/testez/starter.h"
#include "formats/rojo/project.h"
#include "pack/manifest.h"
#include <dirent.h>
#include <fnmatch.h>
#include <unistd.h>

enum { CANDIDATE_LIMIT = 32 };

// A project for tests may lie in one of these, and name the code as ../src.
static const char *const test_folders[] = {"test", "tests"};

static int is_project_file(const struct dirent *entry) {
  return fnmatch("*.project.json", entry->d_name, FNM_PERIOD) == 0 ||
         fnmatch("*.project.jsonc", entry->d_name, FNM_PERIOD) == 0;
}

static void list_projects(const char *root, const char *folder, Paths *files) {
  char *path = must_format("%s/%s", root, folder);
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, is_project_file, alphasort);
  for (int i = 0; i < count; i++) {
    if (files->count < CANDIDATE_LIMIT)
      array_push(files, must_format("%s%s%s", folder, *folder ? "/" : "", entries[i]->d_name));
    free(entries[i]);
  }
  free(entries);
  free(path);
}

bool testez_has_project(const char *folder) {
  Paths files = {0};
  list_projects(folder, "", &files);
  bool found = files.count > 0;
  paths_free(&files);
  return found;
}

static bool has_file(const char *folder, const char *name) {
  char *path = must_format("%s/%s", folder, name);
  bool found = access(path, F_OK) == 0;
  free(path);
  return found;
}

static bool is_root(const char *folder) {
  return testez_has_project(folder) || (has_file(folder, "tools.lua") && !spec_is_stock_folder(folder)) ||
         has_file(folder, "wally.toml") || has_file(folder, "rotriever.toml") || has_file(folder, "rojo.json");
}

static bool is_module(const char *folder) { return has_file(folder, "init.lua") || has_file(folder, "init.luau"); }

// Returns the nearest folder above the path that passes, or NULL.
static char *find_above(const char *path, bool (*passes)(const char *folder)) {
  char *folder = must_strdup(path);
  for (char *slash; (slash = strrchr(folder, '/')) && slash != folder;) {
    *slash = 0;
    if (passes(folder)) return folder;
  }
  free(folder);
  return NULL;
}

static bool is_any(const char *folder) { return folder != NULL; }

// Whether the folder's code may reach into the one above.
static bool is_part_of(const char *folder, const char *above) {
  for (size_t i = 0; i < COUNT_OF(test_folders); i++)
    if (strcmp(strrchr(folder, '/') + 1, test_folders[i]) == 0 && testez_has_project(above)) return true;
  return !is_root(folder) && is_module(above);
}

void testez_set_root(Source *file) {
  char *root = find_above(file->path, is_root);
  if (!root) root = find_above(file->path, is_any);
  for (char *above; root && (above = find_above(root, is_any)); root = above) {
    bool climbs = is_part_of(root, above);
    free(climbs ? root : above);
    if (!climbs) break;
  }
  free(file->root);
  file->root = root ? root : must_strdup("");
}

static bool is_named_for_tests(const char *file) { return strcasestr(file, "test") || strcasestr(file, "spec"); }

static int rank(const char *file, const Pack *pack) {
  bool has_starter = false;
  array_each (source, &pack->sources) {
    bool is_script = strstr(source->path, ".server.lua") || strstr(source->path, ".client.lua");
    has_starter |= is_script && source->is_in_place && starter_is_in((const char *)source->bytes.data);
  }
  return has_starter * 4 + is_named_for_tests(file) * 2 + (strncmp(file, "default.", strlen("default.")) == 0);
}

static int by_rank(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  return a->rank != b->rank ? b->rank - a->rank : strcmp(a->file, b->file);
}

Candidates testez_read_candidates(const char *root) {
  Paths files = {0};
  list_projects(root, "", &files);
  for (size_t i = 0; i < COUNT_OF(test_folders); i++) list_projects(root, test_folders[i], &files);
  Candidates candidates = {0};
  array_each (file, &files) {
    Problem problem;
    project_for_tests = (ProjectForTests){root, *file};
    Pack *pack = pack_read(root, &problem);
    if (pack) array_push(&candidates, (Candidate){must_strdup(*file), pack, rank(*file, pack)});
    if (!pack && is_named_for_tests(*file)) log_event("%s is passed over: %s", *file, problem.message);
  }
  project_for_tests = (ProjectForTests){0};
  paths_free(&files);
  if (candidates.count) qsort(candidates.items, candidates.count, sizeof(Candidate), by_rank);
  return candidates;
}

void testez_free_candidates(Candidates *candidates) {
  array_each (candidate, candidates) {
    free(candidate->file);
    pack_free(candidate->pack);
  }
  array_free(candidates);
}

#include "cli/spec/testez/find.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/spec/testez/projects.h"
#include "lua/compile.h"
#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_foreign_name(const char *name) {
  static const char *const names[] = {"Packages", "DevPackages", "ServerPackages", "_Index"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(name, names[i]) == 0) return true;
  return strcasecmp(name, "testez") == 0;
}

// A clone's .git is a folder, and a submodule's is a file.
static bool is_submodule(const char *folder, const char *path) {
  char *marker = must_format("%s/%s/.git", folder, path);
  struct stat status;
  bool found = stat(marker, &status) == 0 && S_ISREG(status.st_mode);
  free(marker);
  return found;
}

bool testez_is_foreign(const char *folder, const char *path) {
  char *start = must_strdup(path);
  bool is_foreign = false;
  for (char *name = start, *slash; !is_foreign && (slash = strchr(name, '/')); name = slash + 1) {
    *slash = 0;
    is_foreign = is_foreign_name(name) || (folder && is_submodule(folder, start));
    *slash = '/';
  }
  free(start);
  return is_foreign;
}

// Rojo makes a module NAME.spec of a folder with that name and an init file.
static bool is_named_as_testez(const char *path) {
  static const char *const globs[] = {"*.spec.lua", "*.spec.luau", "*.spec/init.lua", "*.spec/init.luau"};
  for (size_t i = 0; i < COUNT_OF(globs); i++)
    if (fnmatch(globs[i], path, 0) == 0) return true;
  return false;
}

bool testez_find_files(const char *folder, Paths *paths, Problem *problem) {
  Paths found = {0};
  bool readable = walk_files(folder, ".lua", &found, problem);
  array_each (path, &found)
    if (is_named_as_testez(*path)) array_push(paths, must_strdup(*path));
  paths_free(&found);
  return readable;
}

void testez_drop_foreign(const char *folder, Paths *paths, size_t first, bool logs) {
  bool is_roblox = testez_has_project(folder);
  size_t kept = first, dropped = 0;
  char *example = NULL;
  for (size_t i = first; i < paths->count; i++) {
    char *path = paths->items[i];
    if (!(is_roblox || is_named_as_testez(path)) || !testez_is_foreign(folder, walk_path_within(folder, path)))
      paths->items[kept++] = path;
    else if (dropped++)
      free(path);
    else
      example = path;
  }
  paths->count = kept;
  if (example && logs) log_event("other libraries' spec files are left out: %zu, such as %s", dropped, example);
  free(example);
}

static bool has_line_starting(const char *text, const char *start) {
  for (const char *at = text; (at = strstr(at, start)); at++)
    if (at == text || at[-1] == '\n') return true;
  return false;
}

// A TestEZ file returns a function, while ours declare their cases at the top.
static bool declares_at_top(const char *text) {
  return !has_line_starting(text, "return") && !strstr(text, "JestGlobals") &&
         (has_line_starting(text, "describe(") || has_line_starting(text, "it("));
}

bool testez_is_file(const char *path) {
  if (!is_named_as_testez(path)) return false;
  Bytes text = {0};
  bool is_testez =
      file_read(path, SOURCE_SIZE_LIMIT, &text, &(Problem){0}) && !declares_at_top((const char *)text.data);
  bytes_free(&text);
  return is_testez;
}

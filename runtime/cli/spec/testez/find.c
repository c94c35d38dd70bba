#include "cli/spec/testez/find.h"
#include "base/file.h"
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

bool testez_find_files(const char *folder, Paths *paths, Problem *problem) {
  Paths found = {0};
  bool readable = walk_files(folder, ".spec.lua", &found, problem);
  array_each (path, &found)
    if (!testez_is_foreign(folder, walk_path_within(folder, *path))) array_push(paths, must_strdup(*path));
  paths_free(&found);
  return readable;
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
  if (fnmatch("*.spec.lua", path, 0) != 0 && fnmatch("*.spec.luau", path, 0) != 0) return false;
  Bytes text = {0};
  bool is_testez =
      file_read(path, SOURCE_SIZE_LIMIT, &text, &(Problem){0}) && !declares_at_top((const char *)text.data);
  bytes_free(&text);
  return is_testez;
}

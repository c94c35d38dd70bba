#include "cli/walk.h"
#include <errno.h>
#include <fts.h>
#include <string.h>

static int by_name(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

static bool ends_with(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

static bool has_suffix(const char *name, const char *suffix) {
  size_t length = strlen(name) - (ends_with(suffix, ".lua") && ends_with(name, ".luau"));
  return length >= strlen(suffix) && strncmp(name + length - strlen(suffix), suffix, strlen(suffix)) == 0;
}

static bool visit(FTS *walk, FTSENT *entry, const char *suffix, Paths *paths, Problem *problem) {
  bool is_root = entry->fts_level == FTS_ROOTLEVEL;
  if (!is_root && (entry->fts_name[0] == '.' || strcmp(entry->fts_name, "node_modules") == 0)) {
    fts_set(walk, entry, FTS_SKIP);
    return true;
  }
  if (entry->fts_errno) return fail(problem, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
  bool is_file = entry->fts_info == FTS_F || entry->fts_info == FTS_SL || entry->fts_info == FTS_SLNONE;
  if (is_file && (is_root || has_suffix(entry->fts_name, suffix)))
    array_push(paths, must_strdup(entry->fts_path + (strncmp(entry->fts_path, "./", 2) == 0 ? 2 : 0)));
  return true;
}

bool walk_files(const char *root, const char *suffix, Paths *paths, Problem *problem) {
  FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
  if (!walk) return fail(problem, "cannot read %s: %s", root, strerror(errno));
  bool readable = true;
  for (FTSENT *entry; readable && (entry = fts_read(walk));) readable = visit(walk, entry, suffix, paths, problem);
  fts_close(walk);
  return readable;
}

const char *walk_path_within(const char *root, const char *path) {
  if (strcmp(root, ".") == 0) return path;
  if (strncmp(root, "./", 2) == 0) root += 2;
  path += strnlen(path, strlen(root));
  return path + strspn(path, "/");
}

void paths_free(Paths *paths) {
  array_each (path, paths) free(*path);
  array_free(paths);
}

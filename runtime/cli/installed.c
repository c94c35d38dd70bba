#include "cli/installed.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/folder.h"
#include "cli/serve/restart.h"
#include "pack/manifest.h"
#include <dirent.h>
#include <errno.h>

#define TRUST_FILE "%s/trusted-packs.txt"

// Returns the pack's real path, or NULL if it is missing. A path within the world is made relative, so that a moved
// world or a backup keeps its trust.
static char *trust_entry(const char *world_folder, const char *pack_folder) {
  char *world = realpath(world_folder, NULL), *pack = realpath(pack_folder, NULL);
  size_t length = world ? strlen(world) : 0;
  if (world && pack && strncmp(pack, world, length) == 0 && pack[length] == '/')
    memmove(pack, pack + length + 1, strlen(pack + length));
  free(world);
  return pack;
}

// A list that cannot be read trusts nothing.
static Paths read_trusted(const char *world_folder) {
  char *path = must_format(TRUST_FILE, world_folder);
  Bytes text = {0};
  Paths entries = {0};
  if (file_read(path, 1 << 20, &text, &(Problem){0}))
    for (char *rest = (char *)text.data, *line; (line = strsep(&rest, "\r\n"));)
      if (*line) array_push(&entries, must_strdup(line));
  bytes_free(&text);
  free(path);
  return entries;
}

bool installed_trusts(const char *world_folder, const char *pack_folder) {
  char *wanted = trust_entry(world_folder, pack_folder);
  Paths entries = read_trusted(world_folder);
  bool found = false;
  array_each (entry, &entries) found |= wanted && strcmp(*entry, wanted) == 0;
  paths_free(&entries);
  free(wanted);
  return found;
}

static void put_lines(FILE *stream, void *context) {
  const Paths *lines = context;
  array_each (line, lines) fprintf(stream, "%s\n", *line);
}

static bool write_trusted(const char *world_folder, const char *changed, bool trusted, Problem *problem) {
  Paths old = read_trusted(world_folder), entries = {0};
  array_each (entry, &old)
    if (strcmp(*entry, changed) != 0) array_push(&entries, must_strdup(*entry));
  if (trusted) array_push(&entries, must_strdup(changed));
  char *path = must_format(TRUST_FILE, world_folder);
  bool written = file_replace(path, FILE_SHARED, put_lines, &entries, problem);
  free(path);
  paths_free(&entries);
  paths_free(&old);
  return written;
}

bool installed_set_trust(const char *world_folder, const char *pack_folder, bool trusted, Problem *problem) {
  if (installed_trusts(world_folder, pack_folder) == trusted) return true;
  char *entry = trust_entry(world_folder, pack_folder);
  bool set = entry && !strpbrk(entry, "\r\n") ? write_trusted(world_folder, entry, trusted, problem)
                                              : fail(problem, "the folder %s cannot be trusted", pack_folder);
  free(entry);
  return set;
}

void installed_trusted_elsewhere(const char *world_folder, Paths *folders) {
  Paths entries = read_trusted(world_folder);
  array_each (entry, &entries)
    if (**entry == '/') array_push(folders, must_strdup(*entry));
  paths_free(&entries);
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

bool installed_folders(const char *world_folder, Paths *folders, Problem *problem) {
  char *root = must_format("%s/packs", world_folder);
  struct dirent **entries = NULL;
  int count = scandir(root, &entries, is_visible, alphasort);
  bool listed = count >= 0 || errno == ENOENT || fail(problem, "cannot read %s: %s", root, strerror(errno));
  for (int i = 0; i < count; i++) {
    array_push(folders, must_format("%s/%s", root, entries[i]->d_name));
    free(entries[i]);
  }
  free(entries);
  free(root);
  return listed;
}

static void load_one(const char *world_folder, const char *folder) {
  if (pack_from(folder)) return;
  Problem problem;
  Pack *pack = pack_read(folder, &problem);
  if (pack) pack->origin.trusted = installed_trusts(world_folder, folder);
  bool has_jammed = pack && restart_leaves_out(pack);
  if (pack && !has_jammed && pack_add(pack, &problem)) return;
  if (!has_jammed) log_event("the pack in %s is left out: %s", folder, problem.message);
  if (pack) pack_free(pack);
}

bool installed_load(const char *world_folder, Problem *problem) {
  Paths folders = {0};
  bool listed = installed_folders(world_folder, &folders, problem);
  array_each (folder, &folders) load_one(world_folder, *folder);
  paths_free(&folders);
  return listed;
}

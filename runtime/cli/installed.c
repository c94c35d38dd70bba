#include "cli/installed.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/serve/restart.h"
#include "pack/manifest.h"
#include <dirent.h>
#include <errno.h>

char *installed_trust_entry(const char *world_folder, const char *pack_folder) {
  char *world = realpath(world_folder, NULL), *pack = realpath(pack_folder, NULL);
  size_t length = world ? strlen(world) : 0;
  if (world && pack && strncmp(pack, world, length) == 0 && pack[length] == '/')
    memmove(pack, pack + length + 1, strlen(pack + length));
  free(world);
  return pack;
}

Paths installed_trust_entries(const char *world_folder) {
  char *path = must_format("%s/trusted-packs.txt", world_folder);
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
  char *wanted = installed_trust_entry(world_folder, pack_folder);
  Paths entries = installed_trust_entries(world_folder);
  bool found = false;
  array_each (entry, &entries) found |= wanted && strcmp(*entry, wanted) == 0;
  paths_free(&entries);
  free(wanted);
  return found;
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
  Pack *pack = pack_read_to_load(folder, installed_trusts(world_folder, folder), &problem);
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

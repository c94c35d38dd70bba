#include "cli/installed.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/serve/restart.h"
#include "pack/manifest.h"
#include <dirent.h>
#include <errno.h>

#define RECORDS_FILE "installed-packs.txt"

char *installed_trust_entry(const char *world_folder, const char *pack_folder) {
  char *world = realpath(world_folder, NULL), *pack = realpath(pack_folder, NULL);
  size_t length = world ? strlen(world) : 0;
  if (world && pack && strncmp(pack, world, length) == 0 && pack[length] == '/')
    memmove(pack, pack + length + 1, strlen(pack + length));
  free(world);
  return pack;
}

static Paths read_lines(const char *world_folder, const char *name) {
  char *path = must_format("%s/%s", world_folder, name);
  Bytes text = {0};
  Paths entries = {0};
  if (file_read(path, 1 << 20, &text, &(Problem){0}))
    for (char *rest = (char *)text.data, *line; (line = strsep(&rest, "\r\n"));)
      if (*line) array_push(&entries, must_strdup(line));
  bytes_free(&text);
  free(path);
  return entries;
}

Paths installed_trust_entries(const char *world_folder) { return read_lines(world_folder, "trusted-packs.txt"); }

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

static bool is_record_of(const char *record, const char *folder) {
  const char *name = strrchr(folder, '/') + 1;
  return strcspn(record, "\t") == strlen(name) && strncmp(record, name, strlen(name)) == 0;
}

static void put_recorded_first(const char *world_folder, Paths *folders, size_t placed) {
  Paths records = read_lines(world_folder, RECORDS_FILE);
  array_each (record, &records)
    for (size_t at = placed; at < folders->count; at++) {
      char *folder = folders->items[at];
      if (!is_record_of(*record, folder)) continue;
      memmove(folders->items + placed + 1, folders->items + placed, (at - placed) * sizeof folder);
      folders->items[placed++] = folder;
    }
  paths_free(&records);
}

bool installed_folders(const char *world_folder, Paths *folders, Problem *problem) {
  char *root = must_format("%s/packs", world_folder);
  struct dirent **entries = NULL;
  int count = scandir(root, &entries, is_visible, alphasort);
  bool listed = count >= 0 || errno == ENOENT || fail(problem, "cannot read %s: %s", root, strerror(errno));
  size_t first = folders->count;
  for (int i = 0; i < count; i++) {
    array_push(folders, must_format("%s/%s", root, entries[i]->d_name));
    free(entries[i]);
  }
  free(entries);
  free(root);
  put_recorded_first(world_folder, folders, first);
  return listed;
}

static bool holds_key(const char *record, const char *key) {
  const char *word = record + strcspn(record, "\t");
  for (bool more = *word; more; more = *word == ' ') {
    size_t length = strcspn(++word, " \t");
    if (length == strlen(key) && strncmp(word, key, length) == 0) return true;
    word += length;
  }
  return false;
}

// The order of loading would let an update of an earlier pack take a later one's key, so the records decide.
static void leave_keys_to_holders(const char *world_folder, const Paths *folders, Pack *pack) {
  Paths records = read_lines(world_folder, RECORDS_FILE);
  array_each (record, &records)
    array_each (folder, folders) {
      if (strcmp(*folder, pack->folder) == 0 || !is_record_of(*record, *folder)) continue;
      array_each (tool, &pack->programs)
        if ((*tool)->key && holds_key(*record, (*tool)->key)) pack_drop_key(*tool, strrchr(*folder, '/') + 1);
    }
  paths_free(&records);
}

void installed_leave_keys(const char *world_folder, Pack *pack) {
  Paths folders = {0};
  installed_folders(world_folder, &folders, &(Problem){0});
  leave_keys_to_holders(world_folder, &folders, pack);
  paths_free(&folders);
}

static void load_one(const char *world_folder, const Paths *folders, const char *folder) {
  if (pack_from(folder)) return;
  Problem problem;
  Pack *pack = pack_read_to_load(folder, installed_trusts(world_folder, folder), &problem);
  bool has_jammed = pack && restart_leaves_out(pack);
  if (pack) leave_keys_to_holders(world_folder, folders, pack);
  if (pack && !has_jammed && pack_add(pack, &problem)) return;
  if (!has_jammed) log_event("the pack in %s is left out: %s", folder, problem.message);
  if (pack) pack_free(pack);
}

bool installed_load(const char *world_folder, Problem *problem) {
  Paths folders = {0};
  bool listed = installed_folders(world_folder, &folders, problem);
  array_each (folder, &folders) load_one(world_folder, &folders, *folder);
  paths_free(&folders);
  return listed;
}

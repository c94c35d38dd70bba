#include "cli/spec/world_copy.h"
#include "base/log.h"
#include "cli/folder.h"
#include "cli/installed.h"
#include "cli/settings.h"
#include "pack/manifest.h"
#include "process/hidden_notes.h"
#include "store/copy.h"
#include "world/record.h"

static WorldCopy copy;
static Bytes instances; // parents first, each as its id, its parent's id and its counted record

static void put_tree(const Instance *root) {
  Bytes record = {0};
  instance_each_within (item, root) {
    record.length = 0;
    record_put(&record, item);
    bytes_put_varint(&instances, item->id);
    bytes_put_varint(&instances, instance_id(item->parent));
    bytes_put_counted(&instances, bytes_span(&record));
  }
  bytes_free(&record);
}

// As the store does, this makes all instances before it gives any a parent, since one may refer to a later one.
static void furnish(void) {
  for (int pass = 0; pass < 2; pass++)
    for (Reader in = bytes_span(&instances); !reader_is_empty(in);) {
      Id id = reader_varint(&in), parent = reader_varint(&in);
      Reader record = reader_counted(&in);
      if (pass == 0) record_restore(id, record);
      if (pass == 1 && id >= FIRST_SERIAL) world_set_parent(world_find(id), world_find(parent));
    }
}

static bool read_instances(const char *folder, Problem *problem) {
  world_open();
  bool loaded = store_load_copy(folder, problem);
  if (loaded) {
    hidden_recover();
    put_tree(world_service(CLASS_RECORDS));
    put_tree(world_service(CLASS_DATA_MODEL));
  }
  copy.first_new_id = world_next_id();
  world_close();
  return loaded;
}

// settings_load would write the file if it were missing.
static bool read_settings(const char *folder, Problem *problem) {
  char *path = must_format("%s/settings.conf", folder);
  bool read = !folder_exists(path) || settings_load(folder, problem);
  free(path);
  return read;
}

static void add_pack(const char *world_folder, const char *folder) {
  Problem problem;
  Pack *pack = pack_read_to_load(folder, false, &problem);
  if (!pack) {
    log_event("the pack in %s is left out: %s", folder, problem.message);
    return;
  }
  char *name = must_strdup(pack->origin.name->bytes);
  array_push(&copy.packs, (InstalledPack){must_strdup(folder), name, installed_trusts(world_folder, folder)});
  pack_free(pack);
}

static bool read_packs(const char *folder, Problem *problem) {
  Paths folders = {0};
  bool listed = installed_folders(folder, &folders, problem);
  array_each (pack, &folders) add_pack(folder, *pack);
  paths_free(&folders);
  return listed;
}

// The keys of a world's pack stay free for the pack under test that takes its place, though that loads last.
static void leave_keys(Pack *pack) {
  array_each (installed, &copy.packs)
    if (strcmp(installed->folder, pack->folder) == 0) installed_leave_keys(copy.folder, pack);
}

const WorldCopy *world_copy_read(const char *folder, Problem *problem) {
  copy.folder = folder;
  copy.furnish = furnish;
  native_prepare_pack = leave_keys;
  bool read = read_instances(folder, problem) && read_settings(folder, problem) && read_packs(folder, problem);
  return read ? &copy : NULL;
}

void world_copy_free(void) {
  array_each (pack, &copy.packs) {
    free(pack->folder);
    free(pack->name);
  }
  array_free(&copy.packs);
  bytes_free(&instances);
}

#include "formats/rojo/project.h"
#include "base/assets.h"
#include "base/system.h"
#include "formats/anchoring.h"
#include "formats/rojo/bindings.h"
#include "lua/own_lua.h"
#include "pack/files.h"
#include "world/record.h"
#include <unistd.h>

#define READING_SECONDS 10.0
#define NAMING_SECONDS 0.2

enum { READING_MEGABYTES = 512, INSTRUCTIONS_PER_CHECK = 5000 };

ProjectForTests project_for_tests;
static double deadline, building_in_places;

const Setting place_settings[] = {
    {"building_in_places", &building_in_places, 0, 1,
     "1 lets players build and fly while an .rbxl or .rbxlx file is played."},
    {0},
};

static double cpu_seconds(void) { return system_clock_seconds(CLOCK_THREAD_CPUTIME_ID); }

static double seconds_for(const Pack *pack) { return pack->place.is_unread ? NAMING_SECONDS : READING_SECONDS; }

void reading_check_limits(lua_State *L) {
  const Pack *pack = reading_of(L)->pack;
  const char *folder = pack->folder;
  Problem problem;
  bool is_within =
      (cpu_seconds() < deadline || fail(&problem, "%s takes more than %g s to read", folder, seconds_for(pack))) &&
      (lua_gc(L, LUA_GCCOUNT) >> 10 < READING_MEGABYTES ||
       fail(&problem, "%s takes more than %d MB of memory to read", folder, READING_MEGABYTES));
  if (!is_within) own_lua_raise(L, &problem);
}

static void on_hook(lua_State *L, lua_Debug *frame) {
  (void)frame;
  reading_check_limits(L);
}

static bool has_file(const char *folder, const char *name) {
  char *path = must_format("%s/%s", folder, name);
  bool found = access(path, F_OK) == 0;
  free(path);
  return found;
}

bool project_is_in(const char *folder) {
  return has_file(folder, "default.project.json") || has_file(folder, "default.project.jsonc");
}

static bool is_for_tests(const Pack *pack) {
  return project_for_tests.folder && strcmp(project_for_tests.folder, pack->folder) == 0;
}

static bool run_rules(Reading *reading, Problem *problem) {
  lua_State *L = own_lua_open();
  *(Reading **)lua_getextraspace(L) = reading;
  own_lua_provide(L, "runtime.formats.rojo.disk", disk_bindings);
  own_lua_provide(L, "runtime.formats.rojo.instances", instances_bindings);
  deadline = cpu_seconds() + seconds_for(reading->pack);
  lua_sethook(L, on_hook, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
  lua_pushstring(L, reading->pack->folder);
  lua_pushstring(L, reading->pack->origin.name ? reading->pack->origin.name->bytes : NULL);
  lua_pushboolean(L, is_for_tests(reading->pack));
  lua_pushstring(L, is_for_tests(reading->pack) ? project_for_tests.file : NULL);
  const char *function = reading->pack->place.is_unread ? "read_name" : "read";
  bool read = own_lua_call(L, "runtime.formats.rojo.project", function, 4, 1, problem);
  if (read && !reading->pack->origin.name) reading->pack->origin.name = text_from(lua_tostring(L, -1));
  lua_close(L);
  return read;
}

static void give_code(Pack *pack, Program *service, const char *asset_name) {
  const Asset *asset = asset_find(asset_name);
  PackSource source = {.path = must_strdup(asset_name), .is_in_place = true};
  bytes_put(&source.bytes, asset->bytes, asset->length + 1);
  source.bytes.length--;
  array_push(&pack->sources, source);
  service->path = must_strdup(asset_name);
}

static void anchor_all(Reading *reading) {
  size_t count = 0;
  array_each (root, &reading->roots) count += anchoring_fix_all(*root);
  if (count)
    bytes_put_string(&reading->pack->place.notes, "its loose parts are anchored, since its joints cannot all be kept");
}

bool project_read(Pack *pack, bool wants_trees, Problem *problem) {
  if (!project_is_in(pack->folder) && !pack_is_place_file(pack) && !is_for_tests(pack)) return true;
  pack->place.is_unread = !wants_trees;
  Reading reading = {.pack = pack, .manifests_sources = pack->sources.count};
  const Actor *before = actor_switch(NULL);
  size_t mark = value_mark_temporaries();
  bool read = run_rules(&reading, problem);
  if (read) {
    if (reading.lacks_joint) anchor_all(&reading);
    trees_put(&pack->place.trees, reading.roots.items, reading.roots.count, NULL);
    Program *service = pack_new_program(pack, PROGRAM_SERVICE, "Project");
    service->is_place = service->enabled = true;
    if (pack->place.is_from_file && !building_in_places) give_code(pack, service, "runtime/formats/playing.lua");
  }
  array_free(&reading.roots);
  bytes_free(&reading.file);
  value_drop_temporaries_since(mark);
  world_collect();
  actor_switch(before);
  return read;
}

static bool has_input(const Pack *pack, const char *path, size_t length) {
  for (Reader inputs = bytes_span(&pack->place.inputs); !reader_is_empty(inputs);)
    if (reader_equal(reader_counted(&inputs), reader_of(path, length))) return true;
  return false;
}

bool project_holds(const Pack *pack, const char *path) { return has_input(pack, path, strlen(path)); }

// A new folder counts too, so any folder above will do.
static bool is_under_input(const Pack *pack, const char *path) {
  for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
    if (has_input(pack, path, (size_t)(slash + 1 - path))) return true;
  return false;
}

// Editors keep writing sourcemap.json. Other JSON always counts, since it may be what made the last reload fail.
bool project_reads_data(const Pack *pack, const char *path) {
  if (!pack->place.inputs.length) return false;
  const char *extension = strrchr(path, '.');
  if (extension && strncmp(extension, ".json", 5) == 0 && strcmp(path, "sourcemap.json") != 0) return true;
  bool is_text = extension && strcmp(extension, ".txt") == 0;
  return is_text && (project_holds(pack, path) || is_under_input(pack, path));
}

#include "formats/export.h"
#include "base/file.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "formats/ground.h"
#include "formats/schema.h"
#include "process/hidden_notes.h"
#include "store/copy.h"
#include <strings.h>

static const char *world;
static size_t exported;

static void list_model(Export *export) {
  const Instance *workspace = world_service(CLASS_WORKSPACE);
  const Instance *baseplate = ground_find(workspace, GROUND_BASEPLATE), *spawn = ground_find(workspace, GROUND_SPAWN);
  instance_each_child (child, workspace)
    if (child != baseplate && child != spawn) array_push(&export->roots, child);
}

static bool holds_anything(const Instance *service) {
  instance_each_within (item, service)
    if (!class_has(item->class, CLASS_FIXED)) return true;
  return false;
}

static void list_place(Export *export) {
  static const char *const others[] = {"ReplicatedFirst", "StarterGui",   "StarterPack", "StarterPlayer",
                                       "Teams",           "SoundService", "Lighting"};
  for (int i = 0; i < PLACE_SERVICE_COUNT; i++) array_push(&export->roots, world_service(place_services[i]));
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    const Instance *service = world_find(class_named(others[i]));
    if (service && holds_anything(service)) array_push(&export->roots, service);
  }
}

static void write_export(FILE *stream, void *export) { exported = export_write(export, stream); }

static bool write_file(const char *path, bool is_place, Problem *problem) {
  Export export = {.progress = progress_show};
  (is_place ? list_place : list_model)(&export);
  progress_begin("Exporting");
  bool written = file_replace(path, FILE_SHARED, write_export, &export, problem);
  progress_end();
  array_free(&export.roots);
  return written;
}

static int run_export(const Words *operands) {
  const char *path = operands->items[0], *dot = strrchr(path, '.');
  bool is_place = dot && strcasecmp(dot, ".rbxlx") == 0;
  if (!is_place && !(dot && strcasecmp(dot, ".rbxmx") == 0))
    return command_misused("export writes a model, NAME.rbxmx, or a place, NAME.rbxlx, but not '%s'", path);
  Problem problem;
  world_open();
  bool loaded = store_load_copy(world, &problem);
  if (loaded) hidden_recover();
  bool written = loaded && write_file(path, is_place, &problem);
  world_close();
  if (!written) return command_failed(&problem);
  printf("Exported %zu instance%s.\n", exported, exported == 1 ? "" : "s");
  return EXIT_SUCCESS;
}

const Command export_command = {
    "export",
    "FILE",
    "Write a world as a Roblox model or place",
    "A model, NAME.rbxmx, holds the workspace without its baseplate and spawn.\n"
    "A place, NAME.rbxlx, holds all of the workspace, ServerStorage,\n"
    "ServerScriptService and ReplicatedStorage, and what the starter services\n"
    "hold. It also works while the world is being served.",
    1,
    1,
    (const Option[]){{"world", "DIR", "The world", OPTION_TEXT, .target = &world, .required = true}, {0}},
    run_export,
};

#include "formats/placing.h"
#include "edit/copies.h"
#include "edit/sense.h"
#include "formats/export.h"
#include "formats/landing.h"
#include "process/scheduler.h"
#include <ctype.h>

enum { UPLOAD_PROGRAM = 0x8, UPLOAD_MEMORY_LIMIT = 32 << 20 };

// A file on its way into the world.
typedef struct {
  Actor uploader; // The ladder knows a request's own instances by their maker.
  Instance *holder;
  Draft draft;
  Request request;
} Drop;

static bool has_parts(const Instance *holder, Problem *problem) {
  instance_each_within (item, holder)
    if (item->is_part) return true;
  return fail(problem, "it holds no parts");
}

// If the file is a place, the player gets only its workspace.
static void count_placed(Import *import) {
  import->instances = import->parts = 0;
  instance_each_within (item, import->holders[0]) {
    import->instances += item != import->holders[0];
    import->parts += item->is_part;
  }
}

// Reads the file, and drafts the request that would place it. End the drop even if this fails.
static bool drop_begin(Drop *drop, Editor *editor, Reader file, Import *import, Problem *problem) {
  static const Rights may = {.create = true};
  *drop = (Drop){0};
  actor_register(&drop->uploader);
  drop->request = (Request){editor,
                            &drop->draft,
                            UPLOAD_PROGRAM,
                            &may,
                            .trusted = true,
                            .maker = drop->uploader.maker,
                            .now = scheduler_now()};
  const Actor *before = actor_switch(&drop->uploader);
  ImportOptions options = {UPLOAD_MEMORY_LIMIT, .buildable_only = true, .is_for_admin = editor->admin};
  bool read = import_read(file, &options, import, problem);
  actor_switch(before);
  if (!read) return false;
  Instance *holder = drop->holder = import->holders[0];
  copies_fit(&drop->request, holder);
  count_placed(import);
  instance_each_within (item, holder) item->transient = true;
  instance_each_child (root, holder)
    draft_set(&drop->draft, root, field_of(PROP_PARENT), value_instance(CLASS_WORKSPACE));
  return has_parts(holder, problem);
}

static void drop_end(Drop *drop) {
  draft_clear(&drop->draft);
  actor_unregister(&drop->uploader);
}

bool placing_upload(Player *player, Reader file, Import *import, Refusal *refusal) {
  bool may_build = instance_is_on(player->instance, PROP_TOOLS_ENABLED);
  refusal_begin(refusal, UPLOAD_PROGRAM, may_build ? RUNG_SENSE : RUNG_ALLOWED);
  if (!may_build) return fail(&refusal->problem, "your tools are switched off");
  Drop drop;
  bool read = drop_begin(&drop, &player->editor, file, import, &refusal->problem);
  if (read) landing_move(player, drop.holder);
  bool placed = read && ladder_submit(&drop.request, refusal);
  drop_end(&drop);
  return placed;
}

static bool is_under_any(const Map *selected, const Instance *instance) {
  for (instance = instance->parent; instance; instance = instance->parent)
    if (map_get(selected, instance->id)) return true;
  return false;
}

// Returns how many instances the roots hold, as far as the limit.
static size_t list_roots(const Player *player, Export *export) {
  Map selected = {0};
  size_t count = 0;
  array_each (id, &player->selection) map_put(&selected, *id, id);
  array_each (id, &player->selection) {
    const Instance *root = world_find(*id);
    if (!root || root->zone != ZONE_WORKSPACE || is_under_any(&selected, root)) continue;
    array_push(&export->roots, root);
    for (const Instance *item = root; item && count <= ladder_most_edits(); item = instance_next(item, root)) count++;
  }
  map_free(&selected);
  return count;
}

static void write_file(const Export *export, Bytes *file) {
  char *text = NULL;
  size_t length = 0;
  FILE *out = open_memstream(&text, &length);
  if (!out) abort();
  export_write(export, out);
  fclose(out);
  *file = (Bytes){(uint8_t *)text, length, length};
}

// Tries the drop as far as the ladder's rung of sizes and places, with the player at the best spot for it.
static bool could_be_dropped(const Player *player, Reader file, size_t most_bytes, Problem *problem) {
  if (reader_length(file) > most_bytes)
    return fail(problem, "the file would be over this world's limit of %g MB", (double)most_bytes / (1 << 20));
  Editor editor = {.id = player->editor.id, .admin = player->editor.admin};
  Drop drop;
  bool could = drop_begin(&drop, &editor, file, &(Import){0}, problem);
  if (could) {
    editor.position = landing_lift(drop.holder);
    Plan plan = plan_request(&drop.request);
    could = sense_allows(&plan, problem);
    plan_free(&plan);
  }
  drop_end(&drop);
  return could;
}

bool placing_download(const Player *player, size_t most_bytes, Bytes *file, Problem *problem) {
  Export export = {.without_scripts = true};
  size_t count = list_roots(player, &export);
  bool fits = count <= ladder_most_edits() ||
              fail(problem, "it holds more than %zu parts, groups and other instances", ladder_most_edits());
  if (count && fits) write_file(&export, file);
  array_free(&export.roots);
  if (!count) return fail(problem, "Select something to download first.");
  if (fits && could_be_dropped(player, bytes_span(file), most_bytes, problem)) return true;
  Problem why = *problem;
  return fail(problem, "That was not downloaded, as it could not be dropped in again: %c%.300s.", tolower(*why.message),
              why.message + 1);
}

#include "pack/pack.h"
#include "base/log.h"
#include "pack/needs.h"
#include "process/manager.h"
#include "process/options.h"
#include "process/present.h"
#include "process/scripts.h"
#include "process/state.h"
#include "process/stop.h"
#include <string.h>
#include <strings.h>

enum { FIRST_FREE_PROGRAM = 0x10 };

PackList packs;

Pack *pack_new(const char *folder) {
  static uint64_t last_serial;
  Pack *pack = must_alloc(sizeof *pack);
  pack->serial = ++last_serial;
  pack->folder = folder ? must_strdup(folder) : NULL;
  pack->origin.trusted = !folder;
  return pack;
}

Pack *pack_for_operator(const char *folder) {
  Pack *pack = pack_new(folder);
  pack->origin.name = text_from("operator");
  pack->origin.trusted = pack->origin.operators = true;
  return pack;
}

Program *pack_new_program(Pack *pack, ProgramKind kind, const char *name) {
  Program *program = program_new(&pack->origin, kind, name);
  array_push(&pack->programs, program);
  return program;
}

static void free_files(PackSources *files) {
  array_each (file, files) {
    free(file->path);
    bytes_free(&file->bytes);
  }
  array_free(files);
}

void pack_free(Pack *pack) {
  process_stop_all_of(&pack->origin);
  scripts_forget(&pack->origin);
  states_close(&pack->origin);
  array_remove_value(&packs, pack);
  array_each (program, &pack->programs) program_free(*program);
  array_each (module, &pack->modules) {
    free(module->name);
    free(module->path);
  }
  array_each (need, &pack->dependencies) {
    free(need->name);
    free(need->least);
  }
  array_free(&pack->dependencies);
  free(pack->version);
  free_files(&pack->sources);
  free_files(&pack->models);
  media_free(&pack->media);
  place_free(&pack->place);
  array_free(&pack->programs);
  array_free(&pack->modules);
  text_release(pack->origin.name);
  free(pack->folder);
  free(pack);
}

Pack *pack_named(const char *name) {
  array_each (pack, &packs)
    if (strcasecmp((*pack)->origin.name->bytes, name) == 0) return *pack;
  return NULL;
}

Pack *pack_from(const char *folder) {
  array_each (pack, &packs)
    if ((*pack)->folder && strcmp((*pack)->folder, folder) == 0) return *pack;
  return NULL;
}

static bool is_called(const Program *program, const char *name) {
  const Text *pack = program->origin->name;
  if (strncasecmp(name, pack->bytes, pack->length) == 0 && name[pack->length] == '/') name += pack->length + 1;
  return strcasecmp(program->name, name) == 0;
}

// The stock pack comes last, so that a tool which it gains never takes a name from a pack that had it before.
static Program *find_program(const char *name, const ProgramKind *kind) {
  Program *stock = NULL;
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) {
      if (!is_called(*program, name) || (kind && (*program)->kind != *kind)) continue;
      if ((*pack)->folder) return *program;
      if (!stock) stock = *program;
    }
  return stock;
}

Program *pack_find_program(const char *name) { return find_program(name, NULL); }
Program *pack_find_tool(const char *name) { return find_program(name, &(ProgramKind){PROGRAM_TOOL}); }
Program *pack_find_service(const char *name) { return find_program(name, &(ProgramKind){PROGRAM_SERVICE}); }

const char *pack_name_of_tool(const Program *tool) {
  if (pack_find_tool(tool->name) == tool) return tool->name;
  char *full_name = program_full_name(tool);
  Value temporary = value_string(full_name);
  free(full_name);
  return temporary.text->bytes;
}

Origin *pack_origin_named(const char *name) {
  static Pack *operators; // for the Scripts that no pack made
  if (!operators) operators = pack_for_operator(NULL);
  Pack *pack = *name ? pack_named(name) : operators;
  return pack ? &pack->origin : NULL;
}

typedef Array(Program *) Programs;

static Programs programs_besides(const Pack *left_out) {
  Programs programs = {0};
  array_each (pack, &packs)
    if (*pack != left_out)
      array_each (program, &(*pack)->programs) array_push(&programs, *program);
  return programs;
}

static bool fits_among(const Programs *others, const Program *program, Problem *problem) {
  const char *pack = program->origin->name->bytes;
  array_each (item, others) {
    const Program *other = *item;
    if (other->origin == program->origin && other->kind == program->kind && strcasecmp(other->name, program->name) == 0)
      return fail(problem, "the pack %s cannot load: it uses the name %s twice", pack, program->name);
    if (program->number && other->number == program->number && !other->numbered_by_host)
      return fail(problem, "the pack %s cannot load: %s has program 0x%X, which %s of the pack %s already has", pack,
                  program->name, program->number, other->name, other->origin->name->bytes);
  }
  return true;
}

void pack_drop_key(Program *tool, const char *holder) {
  log_event("%s of the pack %s keeps only its icon: the key %s is %s's", tool->name, tool->origin->name->bytes,
            tool->key, holder);
  free(tool->key);
  tool->key = NULL;
}

static void drop_key_if_taken(const Programs *others, Program *program) {
  array_each (other, others) {
    if (!program->key || !(*other)->key || strcmp((*other)->key, program->key) != 0) continue;
    char *holder = (*other)->origin == program->origin ? must_strdup((*other)->name) : program_full_name(*other);
    pack_drop_key(program, holder);
    free(holder);
  }
}

// A number that the host chose gives way to a pack that asks for it.
static void number_programs(void) {
  Programs all = programs_besides(NULL);
  Map taken = {0};
  array_each (program, &all)
    if ((*program)->number && !(*program)->numbered_by_host) map_put(&taken, (uint64_t)(*program)->number, *program);
  int next = FIRST_FREE_PROGRAM;
  array_each (program, &all) {
    if ((*program)->number && !(*program)->numbered_by_host) continue;
    (*program)->numbered_by_host = true;
    (*program)->number = SERVICE_PROGRAM;
    if ((*program)->kind != PROGRAM_TOOL) continue;
    while (map_get(&taken, (uint64_t)next)) next++;
    (*program)->number = next++;
  }
  map_free(&taken);
  array_free(&all);
}

bool pack_replace(Pack *pack, const Pack *old, Problem *problem) {
  const Pack *same_name = pack_named(pack->origin.name->bytes);
  if (old && pack->origin.name != old->origin.name)
    return fail(problem, "the pack %s cannot change its name while it runs", old->origin.name->bytes);
  if (same_name && same_name != old)
    return fail(problem, "a pack named %s is already loaded", pack->origin.name->bytes);
  Programs others = programs_besides(old);
  bool fits = true;
  array_each (program, &pack->programs) {
    fits = fits && fits_among(&others, *program, problem);
    if (fits) drop_key_if_taken(&others, *program);
    array_push(&others, *program);
  }
  array_free(&others);
  if (!fits) return false;
  media_read(pack);
  if (!old) array_push(&packs, pack);
  array_each (listed, &packs)
    if (*listed == old) *listed = pack;
  number_programs();
  return true;
}

bool pack_add(Pack *pack, Problem *problem) { return pack_replace(pack, NULL, problem); }

static void start_enabled(const Pack *pack, Editor *editor) {
  array_each (program, &pack->programs) manager_start_if_enabled(*program, editor);
}

void pack_start(Pack *pack) {
  if (script_side() != SIDE_PAGE) needs_update();
  if (pack->origin.trusted) start_enabled(pack, NULL);
  array_each (one, &present_players) start_enabled(pack, one->editor);
  scripts_reconsider();
}

static Program *same_program_in(const Pack *pack, const Program *old) {
  array_each (program, &pack->programs)
    if (!old->script && (*program)->kind == old->kind && strcmp((*program)->name, old->name) == 0) return *program;
  return NULL;
}

typedef struct {
  Program *program;
  Editor *editor;
} Restart;

void pack_take_over(Pack *pack, Pack *old) {
  Array(Restart) restarts = {0};
  array_each (process, &processes) {
    Program *program = pack_of((*process)->program) == old ? same_program_in(pack, (*process)->program) : NULL;
    if (program) array_push(&restarts, (Restart){program, (*process)->editor});
  }
  pack_free(old);
  pack_start(pack);
  array_each (restart, &restarts) manager_start(restart->program, restart->editor, &(Problem){0});
  array_free(&restarts);
}

void pack_start_tools(Editor *editor) {
  array_each (pack, &packs) start_enabled(*pack, editor);
}

Instance *pack_data(const Pack *pack) {
  Instance *records = world_service(CLASS_RECORDS);
  instance_each_child (folder, records)
    if (folder->class == CLASS_FOLDER && folder->name == pack->origin.name) return folder;
  const Actor *before = actor_switch(NULL);
  Instance *folder = world_create(CLASS_FOLDER);
  world_set_property(folder, PROP_NAME, value_text(pack->origin.name));
  world_set_property(folder, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_parent(folder, records);
  actor_switch(before);
  return folder;
}

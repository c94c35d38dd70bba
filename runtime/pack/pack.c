// The list of loaded packs.
#include "base/log.h"
#include "process/inside.h"
#include "process/manager.h"
#include <string.h>
#include <strings.h>

enum { FIRST_FREE_PROGRAM = 0x10 };

PackList packs;

Pack *pack_new(const char *folder) {
  static uint64_t last_serial;
  Pack *pack = must_alloc(sizeof *pack);
  pack->serial = ++last_serial;
  pack->folder = folder ? must_strdup(folder) : NULL;
  pack->trusted = !folder;
  return pack;
}

Pack *pack_for_operator(const char *folder) {
  Pack *pack = pack_new(folder);
  pack->name = text_from("operator");
  pack->trusted = pack->operators = true;
  return pack;
}

void program_free(Program *program) {
  manager_forgive(program);
  char *strings[] = {program->name, program->path,  program->description, program->key,
                     program->icon, program->group, program->window};
  for (size_t i = 0; i < COUNT_OF(strings); i++) free(strings[i]);
  free(program);
}

void pack_close_states(Pack *pack) {
  vm_close(pack->tools);
  vm_close(pack->services);
  pack->tools = pack->services = NULL;
}

void pack_free(Pack *pack) {
  pack_stop_processes(pack);
  scripts_forget(pack);
  pack_close_states(pack);
  array_remove_value(&packs, pack);
  array_each (program, &pack->programs) program_free(*program);
  array_each (module, &pack->modules) free(module->name), free(module->path);
  array_each (source, &pack->sources) free(source->path), bytes_free(&source->bytes);
  array_free(&pack->programs);
  array_free(&pack->modules);
  array_free(&pack->sources);
  text_release(pack->name);
  free(pack->folder);
  free(pack);
}

Pack *pack_named(const char *name) {
  array_each (pack, &packs)
    if (strcasecmp((*pack)->name->bytes, name) == 0) return *pack;
  return NULL;
}

Pack *pack_from(const char *folder) {
  array_each (pack, &packs)
    if ((*pack)->folder && strcmp((*pack)->folder, folder) == 0) return *pack;
  return NULL;
}

static bool is_called(const Program *program, const char *name) {
  const Text *pack = program->pack->name;
  if (strncasecmp(name, pack->bytes, pack->length) == 0 && name[pack->length] == '/') name += pack->length + 1;
  return strcasecmp(program->name, name) == 0;
}

Program *pack_find_program(const char *name) {
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs)
      if (is_called(*program, name)) return *program;
  return NULL;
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
  const char *pack = program->pack->name->bytes;
  array_each (item, others) {
    const Program *other = *item;
    if (strcasecmp(other->name, program->name) == 0 && other->kind == program->kind)
      return fail(problem, "the pack %s cannot load: the name %s is already used by the pack %s", pack, program->name,
                  other->pack->name->bytes);
    if (program->number && other->number == program->number && !other->numbered_by_host)
      return fail(problem, "the pack %s cannot load: %s has program 0x%X, which %s of the pack %s already has", pack,
                  program->name, program->number, other->name, other->pack->name->bytes);
  }
  return true;
}

static void yield_key(const Programs *others, Program *program) {
  array_each (other, others) {
    if (!program->key || !(*other)->key || strcmp((*other)->key, program->key) != 0) continue;
    log_event("%s of the pack %s keeps only its icon: the key %s is %s's", program->name, program->pack->name->bytes,
              program->key, (*other)->name);
    free(program->key);
    program->key = NULL;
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

bool pack_put(Pack *pack, const Pack *old, Problem *problem) {
  const Pack *namesake = pack_named(pack->name->bytes);
  if (old && pack->name != old->name)
    return fail(problem, "the pack %s cannot change its name while it runs", old->name->bytes);
  if (namesake && namesake != old) return fail(problem, "a pack named %s is already loaded", pack->name->bytes);
  Programs others = programs_besides(old);
  bool fits = true;
  array_each (program, &pack->programs) {
    fits = fits && fits_among(&others, *program, problem);
    if (fits) yield_key(&others, *program);
    array_push(&others, *program);
  }
  array_free(&others);
  if (!fits) return false;
  if (!old) array_push(&packs, pack);
  array_each (listed, &packs)
    if (*listed == old) *listed = pack;
  number_programs();
  return true;
}

bool pack_add(Pack *pack, Problem *problem) { return pack_put(pack, NULL, problem); }

Instance *pack_data(const Pack *pack) {
  Instance *records = world_service(CLASS_RECORDS);
  instance_each_child (folder, records)
    if (folder->class == CLASS_FOLDER && folder->name == pack->name) return folder;
  const Actor *before = actor_switch(NULL);
  Instance *folder = world_create(CLASS_FOLDER);
  world_set_property(folder, PROP_NAME, value_text(pack->name));
  world_set_property(folder, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_parent(folder, records);
  actor_switch(before);
  return folder;
}

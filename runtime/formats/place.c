#include "formats/place.h"
#include "base/log.h"
#include "edit/fingerprint.h"
#include "formats/ground.h"
#include "formats/rojo/project.h"
#include "pack/manifest.h"
#include "process/hidden.h"
#include "process/overrides.h"
#include "process/process.h"
#include "world/record.h"
#include "world/trees.h"

// A field of one of the world's services that a running place has set, and that goes back when the place stops.
typedef struct {
  const Process *process;
  Id service;
  Field field;
  Value before, after;
  bool is_scripts; // a Script has set it, so the store may have it
} Loan;

static Array(Loan) loans;
static ProcessList played; // the running places that are made of place files

// A piece of the world's ground, which stays away for as long as any running place has its own.
typedef struct {
  Id id;
  ProcessList places;
} Replaced;

static Replaced replaced[GROUND_SPAWN + 1];

// The store passes over changes to transient instances, so the service counts as one for a moment.
static void set_unsaved(Instance *service, Field field, Value value) {
  service->transient = true;
  world_set(service, field, value);
  service->transient = false;
}

static void lend(const Process *process, Instance *service, Field field, Value value) {
  if (!instance_has_room_for(service, field)) return;
  text_retain(field.name);
  Value before = value_retain(instance_get(service, field));
  array_push(&loans, (Loan){process, service->id, field, before, value_retain(value), false});
  set_unsaved(service, field, value);
}

static const Process *place_of_script(const Process *script) {
  array_each (place, &played)
    if (script && script->program->script && script->program->origin == (*place)->program->origin) return *place;
  return NULL;
}

// Playing a place file leaves no trace, so what its Scripts set on the services is only lent too.
static void observe(const Change *change) {
  Field field = change->field;
  if (change->kind != CHANGE_SET || change->instance->id >= FIRST_SERIAL || field.kind == FIELD_TIMER) return;
  const Process *place = place_of_script(process_current());
  if (!place || (field.property && !schema_is_setting(field.property))) return;
  array_each (loan, &loans) {
    if (!loan->is_scripts || loan->process != place || loan->service != change->instance->id) continue;
    if (!field_equal(loan->field, field)) continue;
    value_release(loan->after);
    loan->after = value_retain(change->after);
    if (loan->before.type != VALUE_NIL || loan->after.type != VALUE_NIL) return;
    text_release(field.name); // The field has come and gone, and a game may use any number of names.
    array_remove(&loans, loan);
    return;
  }
  text_retain(field.name);
  array_push(&loans, (Loan){place, change->instance->id, field, value_retain(change->before),
                            value_retain(change->after), true});
}

static Loan *next_loan_of_field(Loan *loan) {
  for (Loan *later = loan + 1; later < loans.items + loans.count; later++)
    if (later->service == loan->service && field_equal(later->field, loan->field)) return later;
  return NULL;
}

// A value that someone else has set since stays. If that was another place, it will restore what this one found.
static void take_back(Loan *loan) {
  Instance *service = world_find(loan->service);
  Value now = instance_get(service, loan->field);
  Loan *later = next_loan_of_field(loan);
  if (later && value_equal(&later->before, &loan->after)) {
    value_release(later->before);
    later->before = value_retain(loan->before);
  } else if (!later && value_equal(&now, &loan->after)) {
    (loan->is_scripts ? world_set : set_unsaved)(service, loan->field, loan->before);
  }
  text_release(loan->field.name);
  value_release(loan->before);
  value_release(loan->after);
}

// A Script's write ends an override for good, so a place file lends its properties instead.
static void apply_settings(Process *process, const Place *place) {
  for (Reader settings = bytes_span(&place->settings); !reader_is_empty(settings);) {
    Instance *service = world_find(reader_varint(&settings));
    Field field = record_read_field(&settings);
    Value value = record_read_value(&settings);
    if (field.kind == FIELD_PROPERTY && !place->is_from_file) {
      overrides_note(process, service, field.property, &value);
      world_set(service, field, value);
    } else {
      lend(process, service, field, value);
    }
  }
}

// What a service takes out of the saved world comes back when it stops: see process/hidden.h.
static void put_away(Process *process, GroundPiece piece) {
  Replaced *ground = &replaced[piece];
  array_push(&ground->places, process);
  if (ground->places.count > 1) return;
  Instance *part = ground_find(world_service(CLASS_WORKSPACE), piece);
  ground->id = instance_id(part);
  if (part) world_set_parent(part, NULL);
}

static void leave_ground(Process *process, Replaced *ground) {
  array_keep(place, &ground->places, *place != process);
  if (ground->places.count && ground->id) hidden_hand_over(ground->id, ground->places.items[0]);
}

// A place file is whole as it is: with a ground but no spawn, its players appear at the origin, as in Roblox.
static bool lay_ground(Process *process, const Instance *first, bool has_terrain) {
  Instance *terrain, *workspace = world_service(CLASS_WORKSPACE);
  bool has_ground = ground_survey(first, has_terrain, &terrain);
  if (!terrain) return has_ground;
  Instance *holder = instance_find_child(workspace, "Terrain", strlen("Terrain"));
  process_adopt(process, terrain);
  world_set_parent(terrain, holder && holder->transient ? holder : workspace);
  return true;
}

static void make_room(Process *process, const Place *place, const Trees *roots) {
  const Instance *first = NULL;
  bool has_spawn = false, has_baseplate = false;
  array_each (root, roots) {
    if ((*root)->zone != ZONE_WORKSPACE) continue;
    if (!first) first = *root;
    has_baseplate |= (*root)->is_part && strcmp((*root)->name->bytes, "Baseplate") == 0;
    instance_each_within (item, *root)
      has_spawn |= item->class == CLASS_SPAWN_LOCATION && instance_is_on(item, PROP_SPAWN_ENABLED);
  }
  bool has_ground = place->is_from_file && lay_ground(process, first, place->has_terrain);
  if (has_ground || has_spawn || has_baseplate) put_away(process, GROUND_BASEPLATE);
  if (has_ground || has_spawn) put_away(process, GROUND_SPAWN);
}

// Several packs may have a Folder that stands in for one service. One that holds something is the one to be found.
static void go_before_empty_twins(Instance *root) {
  Instance *game = world_service(CLASS_DATA_MODEL);
  while (root->parent == game && root->first_child) {
    Instance *twin = instance_find_child(game, root->name->bytes, root->name->length);
    if (twin->first_child || !twin->transient) return;
    world_set_parent(twin, NULL);
    world_set_parent(twin, game);
  }
}

// A place starts again for each case of a spec and at each reload, but the same notes are said only once.
static void say_notes(const Pack *pack) {
  static Map said;
  const Text *name = pack->origin.name;
  Reader notes = bytes_span(&pack->place.notes);
  uint64_t key = fingerprint(fingerprint(0, reader_of(name->bytes, name->length)), notes) | 1;
  if (map_get(&said, key)) return;
  map_put(&said, key, &said);
  while (!reader_is_empty(notes)) log_event("%s: %s", name->bytes, record_read_text(&notes)->bytes);
}

static void on_started(Process *process) {
  if (!process->program->is_place) return;
  const Place *place = &pack_of(process->program)->place;
  say_notes(pack_of(process->program));
  const Actor *before = actor_switch(&process->actor);
  Trees roots = trees_read_with_scripts(bytes_span(&place->trees));
  Reader homes = bytes_span(&place->homes);
  array_each (root, &roots) {
    process_adopt(process, *root);
    world_set_parent(*root, world_find(reader_varint(&homes)));
    go_before_empty_twins(*root);
  }
  make_room(process, place, &roots);
  apply_settings(process, place);
  actor_switch(before);
  array_free(&roots);
  if (place->is_from_file && !played.count) world_observe(observe);
  if (place->is_from_file) array_push(&played, process);
}

static void on_stopped(Process *process) {
  if (!process->program->is_place) return;
  array_keep(place, &played, *place != process);
  if (!played.count && pack_of(process->program)->place.is_from_file) world_unobserve(observe);
  for (size_t i = 0; i < COUNT_OF(replaced); i++) leave_ground(process, &replaced[i]);
  array_each (loan, &loans)
    if (loan->process == process) take_back(loan);
  array_keep(loan, &loans, loan->process != process);
}

void places_enable(void) {
  static const ProcessWatcher watcher = {.started = on_started, .stopped = on_stopped};
  pack_place_reader = project_read;
  process_watch(&watcher);
}

// Follows what services take out of the saved world: what they hide, to bring it back, and what they destroy.
#include "process/hidden.h"
#include "base/log.h"
#include "edit/hiding.h"
#include "process/options.h"
#include "world/people.h"

enum { MINUTES_TO_SPARE = 5 }; // for the operator to read the log and type

typedef struct {
  Link of_process;
  Process *process;
  Instance *instance; // held
  Id parent, note;
  HiddenFrom place;
} Hidden;

static Map hidden; // by the instance's id
// These wait for hidden_update_notes.
static Array(Id) unnoted, stale_notes;
static bool is_destroying; // from a CHANGE_DESTROY to the change of Parent that it causes

static Process *acting_service(void) {
  Process *process = process_current();
  return process && !process->stopped && process->program->kind == PROGRAM_SERVICE ? process : NULL;
}

// This leaves out what the service itself made and kept, since `Parent = nil` is its way to delete that.
static bool is_others_work(const Process *process, const Instance *instance) {
  return !instance->transient && instance->maker != process->actor.maker;
}

static void note_time(Process *process) {
  if (!process->first_removal) process->first_removal = time(NULL);
}

static void track(Process *process, Instance *instance, const Instance *parent, HiddenFrom place) {
  Hidden *entry = must_alloc(sizeof *entry);
  *entry = (Hidden){.process = process, .instance = instance, .parent = parent->id, .place = place};
  list_append(&process->hidden, &entry->of_process);
  map_put(&hidden, instance->id, entry);
  array_push(&unnoted, instance->id);
  world_hold(instance);
  note_time(process);
}

static void forget(Id id) {
  Hidden *entry = hidden.count ? map_remove(&hidden, id) : NULL;
  if (!entry) return;
  if (entry->note) array_push(&stale_notes, entry->note);
  list_remove(&entry->of_process);
  world_release(entry->instance);
  free(entry);
}

// A Script's changes stay, as in Roblox, except that it cannot lose a player's work. If it has removed itself too,
// bringing that back would only start it again.
static bool comes_back(const Process *process, const Instance *root) {
  Id script = process->program->script;
  if (!script) return true;
  bool holds_players_work = false;
  instance_each_within (item, root) holds_players_work |= item->owner > 0;
  return holds_players_work && !instance_is_within(world_find(script), root);
}

static void track_subtree(Process *process, Instance *root, const Instance *old_parent) {
  const Instance *service = old_parent;
  while (service->id >= FIRST_SERIAL) service = service->parent;
  instance_each_within (item, root) {
    if (!is_others_work(process, item)) continue;
    const Instance *saved = instance_nearest_saved(item->parent);
    if (!saved || !instance_is_within(saved, root)) saved = instance_nearest_saved(old_parent);
    track(process, item, item == root ? old_parent : item->parent, (HiddenFrom){saved->id, service->id});
  }
}

static void observe_destruction(const Change *change) {
  Process *process = acting_service();
  const Instance *instance = change->instance;
  bool was_saved = (change->in_game && instance->zone != ZONE_RECORDS) || map_get(&hidden, instance->id);
  if (process && was_saved && is_others_work(process, instance)) {
    process->saved_destroyed++;
    note_time(process);
  }
  is_destroying |= change->in_game;
  forget(instance->id);
}

// What the operator changes in a hidden instance, as by a rollback, must be there after a crash.
static void note_again(Id id) {
  Hidden *entry = hidden.count ? map_get(&hidden, id) : NULL;
  if (!entry || !entry->note) return;
  array_push(&stale_notes, entry->note);
  array_push(&unnoted, id);
  entry->note = 0;
}

static void observe(const Change *change) {
  if (change->kind == CHANGE_SET && change->author.player == OWNER_OPERATOR) note_again(change->instance->id);
  if (change->kind == CHANGE_DESTROY) observe_destruction(change);
  if (change->kind == CHANGE_ADD) forget(change->instance->id);
  if (change->kind != CHANGE_SET || change->field.property != PROP_PARENT) return;
  bool was_in_play = change->zone_before >= ZONE_WORKSPACE && change->zone_before != ZONE_RECORDS;
  Process *process = was_in_play && !instance_in_game(change->instance) && !is_destroying ? acting_service() : NULL;
  is_destroying = false;
  if (process && comes_back(process, change->instance))
    track_subtree(process, change->instance, world_find(change->before.id));
}

void hidden_update_notes(void) {
  array_each (note, &stale_notes) hidden_note_drop(*note);
  array_each (id, &unnoted) {
    Hidden *entry = map_get(&hidden, *id);
    if (entry && !entry->note) entry->note = hidden_note_write(entry->instance, entry->place);
  }
  array_free(&stale_notes);
  array_free(&unnoted);
}

// Returns its old parent if that is in the game or will come back, or else its saved ancestor, or else its service.
static Instance *home_of(const Hidden *entry) {
  Id choices[] = {entry->parent, entry->place.saved_parent, entry->place.service};
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    Instance *home = world_find(choices[i]);
    if (!home || !(instance_in_game(home) || map_get(&hidden, home->id))) continue;
    if (world_can_parent(entry->instance, home, &(Problem){0})) return home;
  }
  return NULL;
}

void hidden_hand_over(Id id, Process *heir) {
  Hidden *entry = map_get(&hidden, id);
  if (!entry) return;
  list_remove(&entry->of_process);
  entry->process = heir;
  list_append(&heir->hidden, &entry->of_process);
}

// An instance whose parent is still hidden goes into it, and comes back when that does.
static void bring_back(Hidden *entry) {
  Instance *instance = entry->instance, *home = home_of(entry);
  const Hidden *hidden_home = home ? map_get(&hidden, home->id) : NULL;
  if (hidden_home) hidden_hand_over(instance->id, hidden_home->process);
  if (home) world_set_parent(instance, home);
  if (!hidden_home) forget(instance->id);
}

void hidden_bring_back(Process *process) {
  Link *entries = &process->hidden;
  while (!list_is_empty(entries)) bring_back(CONTAINER_OF(entries->next, Hidden, of_process));
  hidden_update_notes();
}

void hidden_report_replaced(const Process *process, size_t dropped) {
  const Program *program = process->program;
  if (!dropped || !process->saved_destroyed || program->origin->operators || !script_options.has_history) return;
  const char *pack = program->origin->name->bytes;
  log_event(
      "%s/%s has stopped, and its unsaved instances (%zu) went with it. It had destroyed saved ones (%zu). To restore "
      "those, type this at the console within %d minutes, or add the minutes since: rollback pack:%s %.0f",
      pack, program->name, dropped, process->saved_destroyed, MINUTES_TO_SPARE, pack,
      ceil(difftime(time(NULL), process->first_removal) / 60) + MINUTES_TO_SPARE);
}

static bool is_hidden(Id id) { return map_get(&hidden, id) != NULL; }

// Someone else's hidden parent stays hidden, so the instance goes to its owner's folder, or the storage that it was in.
static void show(const Hidden *entry) {
  UserId owner = entry->instance->owner;
  Instance *home = home_of(entry);
  if (!home || !(instance_in_game(home) || home->owner == owner))
    home = entry->place.service == CLASS_WORKSPACE ? people_home(owner) : world_find(entry->place.service);
  if (world_can_parent(entry->instance, home, &(Problem){0})) world_set_parent(entry->instance, home);
}

static void show_work_of(UserId player) {
  Array(Id) ids = {0};
  for (size_t i = 0; i < hidden.capacity; i++) {
    const Hidden *entry = hidden.entries[i].value;
    if (entry && entry->instance->owner == player) array_push(&ids, entry->instance->id);
  }
  Actor host = actor_on_behalf_of((Author){0}); // A change with no author never blocks a rollback.
  const Actor *before = actor_switch(&host);
  array_each (id, &ids)
    if (is_hidden(*id)) show(map_get(&hidden, *id));
  actor_switch(before);
  array_free(&ids);
}

void hidden_open(void) {
  static const Hiding hooks = {is_hidden, show_work_of, hidden_update_notes};
  hiding = &hooks;
  world_observe_for(observe, ROUTINE_PARENT | ROUTINE_PRESENCE | ROUTINE_OUTSIDE);
}

void hidden_close(void) {
  hiding = NULL;
  world_unobserve(observe);
  map_free(&hidden);
}

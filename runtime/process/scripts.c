#include "process/scripts.h"
#include "process/manager.h"
#include "process/present.h"
#include "process/state.h"
#include "process/stop.h"

// Each script in the game has an entry.
typedef struct {
  Program *program; // from its first start, so that its faults add up
  Editor *player;   // whom a LocalScript was started for
  Process *process;
  bool started;     // and not told to stop since; its process may still have faulted
  bool interrupted; // it was off or away for a moment
  bool pending;
} Entry;

static Map entries;
static Array(Id) pending;
static size_t starts_this_tick, running;
static bool refused_this_tick, are_held;

static void reconsider(Id id, bool interrupted) {
  Entry *entry = map_get(&entries, id);
  if (!entry) map_put(&entries, id, entry = must_alloc(sizeof *entry));
  if (!entry->pending) array_push(&pending, id);
  entry->pending = true;
  entry->interrupted |= interrupted;
}

// Whether it is a script of the kind that this side runs.
static bool is_script(const Instance *instance) {
  if (instance->class == CLASS_SCRIPT) return manager_runs_here(PROGRAM_SERVICE);
  return instance->class == CLASS_LOCAL_SCRIPT && manager_runs_here(PROGRAM_TOOL);
}

static void reconsider_within(const Instance *root) {
  instance_each_within (item, root)
    if (is_script(item)) reconsider(item->id, false);
}

static void observe(const Change *change) {
  if (!change->in_game) return;
  const Instance *instance = change->instance;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  if (property == PROP_PARENT && entries.count) reconsider_within(instance);
  if (!is_script(instance)) return;
  if (change->kind == CHANGE_ADD || change->kind == CHANGE_REMOVE || property == PROP_SCRIPT_ENABLED)
    reconsider(instance->id, change->kind != CHANGE_ADD);
}

static Editor *player_above(const Instance *script) {
  Editor *editor = NULL;
  for (const Instance *holder = script->parent; holder && !editor; holder = holder->parent)
    editor = present_player_of(holder);
  return editor;
}

static bool should_run(const Instance *script) {
  if (!script || !instance_in_game(script) || !instance_is_on(script, PROP_SCRIPT_ENABLED)) return false;
  if (script->class == CLASS_LOCAL_SCRIPT) return player_above(script) != NULL;
  return script->zone == ZONE_WORKSPACE || instance_is_within(script, world_service(CLASS_SERVER_SCRIPT_SERVICE));
}

// Returns NULL if the script's pack is not loaded or not trusted.
static Origin *origin_of(const Instance *script) {
  Origin *origin = script_options.api->origin_named(instance_property(script, PROP_SCRIPT_PACK).text->bytes);
  return origin && origin->trusted ? origin : NULL;
}

static Program *program_for(const Instance *script, Origin *origin) {
  ProgramKind kind = script->class == CLASS_SCRIPT ? PROGRAM_SERVICE : PROGRAM_TOOL;
  Program *program = program_new(origin, kind, instance_full_name(script)->bytes);
  program->script = script->id;
  program->is_local = kind == PROGRAM_TOOL;
  program->number = SERVICE_PROGRAM;
  return program;
}

static void drop_program(Entry *entry) {
  if (entry->process) process_stop(entry->process);
  if (entry->program) program_free(entry->program);
  entry->program = NULL;
  entry->started = false;
}

static void start(Entry *entry, const Instance *script) {
  Origin *origin = origin_of(script);
  if (entry->program && entry->program->origin != origin) drop_program(entry);
  if (!origin) return;
  if (!entry->program) entry->program = program_for(script, origin);
  entry->started = true;
  entry->player = script->class == CLASS_LOCAL_SCRIPT ? player_above(script) : NULL;
  bool too_many = (double)++starts_this_tick > script_limits.scripts || (double)running >= script_limits.scripts;
  Problem problem;
  if ((too_many && refused_this_tick) || !manager_start(entry->program, entry->player, &problem)) return;
  entry->process = processes.items[processes.count - 1];
  running++;
  if (!too_many) return;
  refused_this_tick = true; // only the first refusal of a tick is reported
  problem_set(&problem, "%s was stopped: at most %g scripts may run at once, or start in one tick",
              entry->program->name, script_limits.scripts);
  process_fault(entry->process, FAULT_TIME, problem.message, "");
}

static void update(Id id) {
  Entry *entry = map_get(&entries, id);
  const Instance *script = world_find(id);
  bool wanted = should_run(script);
  bool changed_player = wanted && entry->player && entry->player != player_above(script);
  if (entry->started && (!wanted || entry->interrupted || changed_player)) {
    if (entry->process) process_stop(entry->process);
    entry->started = false;
  }
  entry->pending = entry->interrupted = false;
  script = world_find(id);
  if (should_run(script) && !entry->started) start(entry, script);
  if (entry->pending || (script && instance_in_game(script))) return;
  drop_program(entry);
  free(map_remove(&entries, id));
}

void scripts_hold(bool held) { are_held = held; }

void scripts_update(void) {
  if (are_held) return;
  for (size_t i = 0; i < pending.count; i++) update(pending.items[i]);
  pending.count = 0;
}

void scripts_new_tick(void) {
  starts_this_tick = 0;
  refused_this_tick = false;
}

void scripts_reconsider(void) {
  for (size_t i = 0; i < entries.capacity; i++)
    if (entries.entries[i].key) reconsider(entries.entries[i].key, false);
}

void scripts_forget(const Origin *origin) {
  for (size_t i = 0; i < entries.capacity; i++) {
    Entry *entry = entries.entries[i].value;
    if (entry && entry->program && entry->program->origin == origin) drop_program(entry);
  }
}

static void on_stopped(Process *process) {
  Entry *entry = process->program->script ? map_get(&entries, process->program->script) : NULL;
  if (!entry || entry->process != process) return;
  entry->process = NULL;
  running--;
}

static const ProcessWatcher watcher = {.stopped = on_stopped};

void scripts_open(void) {
  world_observe(observe);
  process_watch(&watcher);
  if (script_options.serving) reconsider_within(world_service(CLASS_DATA_MODEL));
}

void scripts_close(void) {
  world_unobserve(observe);
  process_unwatch(&watcher);
  for (size_t i = 0; i < entries.capacity; i++) {
    if (entries.entries[i].value) drop_program(entries.entries[i].value);
    free(entries.entries[i].value);
  }
  states_close(script_options.api->origin_named(""));
  map_free(&entries);
  array_free(&pending);
  scripts_new_tick();
}

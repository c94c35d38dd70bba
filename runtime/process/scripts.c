#include "process/scripts.h"
#include "process/keeper.h"
#include "process/manager.h"
#include "process/present.h"
#include "process/state.h"
#include "process/stop.h"
#include "world/local.h"
#include "world/notable.h"

// A start that has not been told to stop since. Its process may still have faulted.
typedef struct {
  Editor *player; // NULL for a Script
  Process *process;
} Run;

// Each script in the game has an entry.
typedef struct {
  Program *program; // from its first start, so that its faults add up
  Array(Run) runs;  // Where both sides share a world, one LocalScript may run for many players.
  bool interrupted; // it was off or away for a moment
  bool pending, is_waiting;
} Entry;

static Map entries;
static Array(Id) pending, waiting, starting;
static size_t starts_this_tick, running;
static bool refused_this_tick, may_end_wait;
static unsigned holds;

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
  for (const Instance *item = root; item; item = local_next(actor->side, item, root))
    if (is_script(item)) reconsider(item->id, false);
}

static void stop_run(const Run *run) {
  if (run->process) process_stop(run->process);
}

static Run *find_run(const Entry *entry, const Editor *player) {
  array_each (run, &entry->runs)
    if (run->player == player) return run;
  return NULL;
}

// One player's change to a script that runs for several must not restart it for the others.
static bool is_for_one_of_many(const Instance *script) {
  const Entry *entry = actor->side ? map_get(&entries, script->id) : NULL;
  if (!entry) return actor->side && script->class == CLASS_SCRIPT;
  return entry->runs.count > 1 || script->class == CLASS_SCRIPT;
}

void scripts_observe(const Change *change) {
  if (!change->in_game) return;
  const Instance *instance = change->instance;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  if (property == PROP_PARENT && entries.count) reconsider_within(instance);
  if (!is_script(instance)) return;
  if (property == PROP_RUN_CONTEXT) reconsider(instance->id, false);
  if (change->kind == CHANGE_ADD || change->kind == CHANGE_REMOVE || property == PROP_SCRIPT_ENABLED)
    reconsider(instance->id, change->kind != CHANGE_ADD && !is_for_one_of_many(instance));
}

// What the starter services hold runs only as copies.
bool scripts_runs_anywhere(const Instance *script) {
  if (!instance_property(script, PROP_RUN_CONTEXT).item.value) return false;
  for (const Instance *above = script; above; above = above->parent)
    if (above->class == CLASS_STARTER_GUI || above->class == CLASS_STARTER_PACK ||
        above->class == CLASS_STARTER_PLAYER || above->class == CLASS_STARTER_GEAR)
      return false;
  return true;
}

// The closest ancestor that decides whether a LocalScript runs: ReplicatedFirst, a child of a Player, a Player or a
// character, or else `game`. NULL if there is none.
static const Instance *home_of(const Instance *script, UserId side) {
  for (const Instance *above = script; (above = local_parent(side, above));) {
    ClassId class = above->class;
    if (class == CLASS_REPLICATED_FIRST || class == CLASS_PLAYER_SCRIPTS || class == CLASS_PLAYER_GUI ||
        class == CLASS_BACKPACK || class == CLASS_STARTER_GEAR || class == CLASS_DATA_MODEL || present_player_of(above))
      return above;
  }
  return NULL;
}

static bool runs_on_server(const Instance *script) {
  if (script->local || !instance_in_game(script) || !instance_is_on(script, PROP_SCRIPT_ENABLED)) return false;
  if (script->zone == ZONE_WORKSPACE || (script->zone != ZONE_RECORDS && scripts_runs_anywhere(script))) return true;
  for (const Instance *above = script->parent; above; above = above->parent) {
    if (above->class == CLASS_SERVER_SCRIPT_SERVICE) return true;
    if (above->class == CLASS_BACKPACK || above->class == CLASS_PLAYER_GUI) return instance_player(above) != NULL;
  }
  return false;
}

static bool runs_for(const Instance *script, const Editor *player) {
  if (script->local && script->owner != player->id) return false;
  const Instance *home = home_of(script, player->id);
  if (!home || !instance_in_game(home) || local_is_removed(player->id, home) || home->class == CLASS_STARTER_GEAR)
    return false;
  if (!local_get(player->id, script, field_of(PROP_SCRIPT_ENABLED)).boolean) return false;
  if (home->class == CLASS_REPLICATED_FIRST) return true;
  if (scripts_runs_anywhere(script) && script->zone < ZONE_SERVER && !script->personal) return true;
  if (home->class == CLASS_DATA_MODEL) return false;
  return present_player_of(home->class == CLASS_MODEL ? home : instance_player(home)) == player;
}

static bool should_run(const Instance *script, const Editor *player) {
  return script && (player ? runs_for(script, player) : runs_on_server(script));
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
  program->is_roblox = instance_property(script, PROP_SCRIPT_ROBLOX).boolean;
  program->number = SERVICE_PROGRAM;
  return program;
}

static void drop_program(Entry *entry) {
  array_each (run, &entry->runs) stop_run(run);
  array_free(&entry->runs);
  if (entry->program) program_free(entry->program);
  entry->program = NULL;
}

static void start(Entry *entry, const Instance *script, Editor *player, bool is_first) {
  Origin *origin = origin_of(script);
  if (entry->program && entry->program->origin != origin) drop_program(entry);
  if (!origin) return;
  if (!entry->program) entry->program = program_for(script, origin);
  if (player) keeper_start(origin, player, !is_first);
  array_push(&entry->runs, (Run){player, NULL});
  bool too_many = (double)++starts_this_tick > script_limits.scripts || (double)running >= script_limits.scripts;
  Problem problem;
  if ((too_many && refused_this_tick) || !manager_start(entry->program, player, &problem)) return;
  Process *process = find_run(entry, player)->process = processes.items[processes.count - 1];
  running++;
  if (!too_many) return;
  refused_this_tick = true; // only the first refusal of a tick is reported
  problem_set(&problem, "%s was stopped: at most %g scripts may run at once, or start in one tick",
              entry->program->name, script_limits.scripts);
  process_fault(process, FAULT_TIME, problem.message, "");
}

static void stop_unwanted(Id id) {
  Entry *entry = map_get(&entries, id);
  bool interrupted = entry->interrupted;
  entry->pending = entry->interrupted = false;
  for (size_t i = entry->runs.count; i-- > 0;) {
    if (!interrupted && should_run(world_find(id), entry->runs.items[i].player)) continue;
    stop_run(&entry->runs.items[i]);
    array_remove(&entry->runs, &entry->runs.items[i]);
  }
}

// A script that comes with a character expects Player.Character to be that one.
static bool must_wait(const Instance *home) {
  bool comes_at_join =
      home->class == CLASS_REPLICATED_FIRST || home->class == CLASS_PLAYER_SCRIPTS || home->class == CLASS_DATA_MODEL;
  return holds & (comes_at_join ? ~(unsigned)HOLD_FOR_CHARACTER : ~0U);
}

// The LocalScripts of ReplicatedFirst start in a round of their own, ahead of all others.
static void start_wanted(Id id, bool is_first_round) {
  Entry *entry = map_get(&entries, id);
  const Instance *script = world_find(id);
  if (!entry || !script) return;
  if (script->class == CLASS_SCRIPT) {
    if (!is_first_round && !entry->runs.count && runs_on_server(script)) start(entry, script, NULL, false);
    return;
  }
  array_each (present, &present_players) {
    if (find_run(entry, present->editor) || !runs_for(script, present->editor)) continue;
    const Instance *home = home_of(script, present->editor->id);
    if ((home->class == CLASS_REPLICATED_FIRST) != is_first_round) continue;
    if (!must_wait(home))
      start(entry, script, present->editor, is_first_round);
    else if (!entry->is_waiting)
      array_push(&waiting, id);
    entry->is_waiting |= must_wait(home);
  }
}

static void forget_if_gone(Id id) {
  Entry *entry = map_get(&entries, id);
  const Instance *script = world_find(id);
  if (!entry || entry->pending || entry->runs.count || (script && instance_in_game(script))) return;
  drop_program(entry);
  free(map_remove(&entries, id));
}

static void end_wait(void) {
  array_each (id, &waiting) {
    Entry *entry = map_get(&entries, *id);
    if (entry) entry->is_waiting = false;
    if (entry) reconsider(*id, false);
  }
  waiting.count = 0;
  may_end_wait = false;
}

void scripts_hold(ScriptHold reason, bool held) {
  may_end_wait |= !held && holds & reason;
  holds = held ? holds | reason : holds & ~(unsigned)reason;
}

static int oldest_first(const void *a, const void *b) {
  return (*(const Id *)a > *(const Id *)b) - (*(const Id *)a < *(const Id *)b);
}

// Stopping a script can change the world, and so add to the list.
void scripts_update(void) {
  if (may_end_wait) end_wait();
  keepers_update();
  while (pending.count) {
    for (size_t i = 0; i < pending.count; i++) {
      stop_unwanted(pending.items[i]);
      array_push(&starting, pending.items[i]);
    }
    pending.count = 0;
    keepers_update();
    qsort(starting.items, starting.count, sizeof(Id), oldest_first);
    array_each (id, &starting) start_wanted(*id, true);
    keepers_announce_loaded();
    array_each (id, &starting) start_wanted(*id, false);
    array_each (id, &starting) forget_if_gone(*id);
    starting.count = 0;
  }
}

void scripts_new_tick(void) {
  starts_this_tick = 0;
  refused_this_tick = false;
}

void scripts_reconsider(void) {
  for (size_t i = 0; i < entries.capacity; i++)
    if (entries.entries[i].key) reconsider(entries.entries[i].key, false);
}

// What runs already, in one player's PlayerGui or PlayerScripts, is no newcomer's.
void scripts_greet_player(void) {
  for (size_t i = 0; manager_runs_here(PROGRAM_TOOL) && i < entries.capacity; i++) {
    const Entry *entry = entries.entries[i].value;
    const Instance *script = entry ? world_find(entries.entries[i].key) : NULL;
    if (script && !(script->personal && entry->runs.count)) reconsider(script->id, false);
  }
}

void scripts_forget_player(const Editor *player) {
  keepers_stop(player, NULL);
  for (size_t i = 0; i < entries.capacity; i++) {
    Entry *entry = entries.entries[i].value;
    Run *run = entry ? find_run(entry, player) : NULL;
    if (run) array_remove(&entry->runs, run);
    if (run) reconsider(entries.entries[i].key, false);
  }
  local_drop_all(player->id);
}

void scripts_forget(const Origin *origin) {
  for (size_t i = 0; i < entries.capacity; i++) {
    Entry *entry = entries.entries[i].value;
    if (entry && entry->program && entry->program->origin == origin) drop_program(entry);
  }
  keepers_forget(origin);
}

static void on_stopped(Process *process) {
  const Entry *entry = process->program->script ? map_get(&entries, process->program->script) : NULL;
  Run *run = entry ? find_run(entry, process->editor) : NULL;
  if (!run || run->process != process) return;
  run->process = NULL;
  running--;
}

static const ProcessWatcher watcher = {.stopped = on_stopped};

void scripts_open(void) {
  world_observe_for(scripts_observe, ROUTINE_PARENT);
  process_watch(&watcher);
  keepers_open();
  if (!script_options.serving) return;
  array_each (item, &notables)
    if (is_script(*item)) reconsider((*item)->id, false);
}

void scripts_start_saved(void) { reconsider_within(world_service(CLASS_DATA_MODEL)); }

void scripts_close(void) {
  world_unobserve(scripts_observe);
  process_unwatch(&watcher);
  for (size_t i = 0; i < entries.capacity; i++) {
    if (entries.entries[i].value) drop_program(entries.entries[i].value);
    free(entries.entries[i].value);
  }
  keepers_close();
  states_close(script_options.api->origin_named(""));
  map_free(&entries);
  array_free(&pending);
  array_free(&waiting);
  array_free(&starting);
  scripts_new_tick();
}

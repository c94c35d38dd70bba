#include "process/keeper.h"
#include "process/job.h"
#include "process/launch.h"
#include "process/options.h"
#include "process/side.h"
#include "process/signal.h"
#include "process/stop.h"
#include "world/local.h"

typedef enum { ROLE_KEEPER, ROLE_LOCAL_RUNNER, ROLE_SERVER_RUNNER, ROLE_COUNT } Role;

typedef struct {
  Program *programs[ROLE_COUNT];
} Roles;

// A page is not told when a place stops. It sees the place's LocalScripts go from the starter services.
typedef struct {
  Process *process;
  Array(Id) starters; // of its pack, when it started
  bool awaits_loaded;
} Keeper;

static Map roles_by_origin;
static Array(Keeper) keepers;
static bool has_lost_script, has_lost_place;

static Program *program_in(Role role, Origin *origin) {
  Roles *roles = map_get(&roles_by_origin, (uintptr_t)origin);
  if (!roles) map_put(&roles_by_origin, (uintptr_t)origin, roles = must_alloc(sizeof *roles));
  if (roles->programs[role]) return roles->programs[role];
  Program *program = program_new(origin, role == ROLE_SERVER_RUNNER ? PROGRAM_SERVICE : PROGRAM_TOOL,
                                 role == ROLE_KEEPER ? "LocalScripts" : "ModuleScripts");
  program->number = SERVICE_PROGRAM;
  program->is_local = role != ROLE_SERVER_RUNNER;
  program->is_roblox = true;
  return roles->programs[role] = program;
}

static Process *find_in(Role role, const Origin *origin, const Editor *editor) {
  const Roles *roles = map_get(&roles_by_origin, (uintptr_t)origin);
  if (roles && roles->programs[role])
    array_each (process, &processes)
      if ((*process)->program == roles->programs[role] && (*process)->editor == editor) return *process;
  return NULL;
}

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

static void list_starters(Keeper *keeper) {
  static const ClassId services[] = {CLASS_REPLICATED_FIRST, CLASS_STARTER_GUI, CLASS_STARTER_PACK,
                                     CLASS_STARTER_PLAYER};
  for (size_t i = 0; i < COUNT_OF(services); i++)
    instance_each_within (item, world_service(services[i])) {
      if (item->class != CLASS_LOCAL_SCRIPT || item->local) continue;
      const char *pack = instance_property(item, PROP_SCRIPT_PACK).text->bytes;
      if (*pack && script_options.api->origin_named(pack) == keeper->process->program->origin)
        array_push(&keeper->starters, item->id);
    }
}

void keeper_start(Origin *origin, Editor *editor, bool is_loaded) {
  if (find_in(ROLE_KEEPER, origin, editor)) return;
  Keeper keeper = {launch_for(editor, program_in(ROLE_KEEPER, origin), do_nothing, NULL), .awaits_loaded = !is_loaded};
  keeper.process->has_loaded = is_loaded;
  list_starters(&keeper);
  array_push(&keepers, keeper);
}

static void fire_loaded(Job *job) {
  job->process->has_loaded = true;
  signal_side = job->process->editor->id;
  job_free(job);
  signal_fire(signal_of(world_service(CLASS_DATA_MODEL), EVENT_LOADED), NULL, 0);
  signal_side = 0;
}

void keepers_announce_loaded(void) {
  array_each (keeper, &keepers) {
    if (keeper->awaits_loaded) job_make_ready(job_new(keeper->process, fire_loaded));
    keeper->awaits_loaded = false;
  }
}

Process *keeper_of(const Process *process) {
  const Program *program = process->program;
  if (program->is_local) return find_in(ROLE_KEEPER, program->origin, process->editor);
  if (program->is_roblox)
    array_each (other, &processes)
      if ((*other)->program->is_place && (*other)->program->origin == program->origin) return *other;
  return NULL;
}

// A Script that came with a character, a Tool or a GUI goes at the next spawn.
static bool has_short_life(const Process *process) {
  const Instance *script = world_find(process->program->script);
  return script && (process_is_local(process) || instance_player(script) || instance_character(script));
}

Process *keeper_module_runner(const Process *process) {
  return has_short_life(process) ? keeper_runner(process) : NULL;
}

Process *keeper_runner(const Process *process) {
  if (!keeper_of(process)) return NULL;
  Role role = process_is_local(process) ? ROLE_LOCAL_RUNNER : ROLE_SERVER_RUNNER;
  Origin *origin = process->program->origin;
  Process *runner = find_in(role, origin, process->editor);
  return runner ? runner : launch_for(process->editor, program_in(role, origin), do_nothing, NULL);
}

void keeper_push_shared(lua_State *L) {
  Process *process = process_current(), *keeper = process_is_local(process) ? keeper_of(process) : NULL;
  process_push_private_of(L, keeper ? keeper : process);
}

// Stopping changes the list, so this walks it from the end. A keeper is older than its scripts, and so stops last.
void keepers_stop(const Editor *editor, const Origin *origin) {
  for (size_t i = processes.count; i-- > 0;) {
    Process *process = processes.items[i];
    if (process_is_local(process) && process->editor == editor && (!origin || process->program->origin == origin))
      process_stop(process);
  }
}

static bool has_lost_its_place(const Keeper *keeper) {
  array_each (id, &keeper->starters)
    if (world_find(*id) && !world_find(*id)->destroyed) return false;
  return keeper->starters.count > 0;
}

static void stop_runners_without_place(void) {
  for (size_t i = processes.count; i-- > 0;) {
    Process *process = processes.items[i];
    const Roles *roles = map_get(&roles_by_origin, (uintptr_t)process->program->origin);
    if (roles && process->program == roles->programs[ROLE_SERVER_RUNNER] && !keeper_of(process)) process_stop(process);
  }
}

void keepers_update(void) {
  if (has_lost_place) stop_runners_without_place();
  for (size_t i = has_lost_script ? keepers.count : 0; i-- > 0;) {
    const Process *process = keepers.items[i].process;
    if (has_lost_its_place(&keepers.items[i])) keepers_stop(process->editor, process->program->origin);
  }
  has_lost_script = has_lost_place = false;
}

static void observe(const Change *change) {
  has_lost_script |= change->kind == CHANGE_DESTROY && change->instance->class == CLASS_LOCAL_SCRIPT;
}

static void on_stopped(Process *process) {
  has_lost_place |= process->program->is_place;
  array_each (keeper, &keepers) {
    if (keeper->process != process) continue;
    array_free(&keeper->starters);
    array_remove(&keepers, keeper);
    side_take_back_all(process->editor, process->actor.author.pack);
    return;
  }
}

static const ProcessWatcher watcher = {.stopped = on_stopped};

void keepers_open(void) {
  world_observe_for(observe, ROUTINE_NONE);
  process_watch(&watcher);
}

static void free_roles(Roles *roles) {
  for (Role role = 0; roles && role < ROLE_COUNT; role++)
    if (roles->programs[role]) program_free(roles->programs[role]);
  free(roles);
}

void keepers_forget(const Origin *origin) { free_roles(map_remove(&roles_by_origin, (uintptr_t)origin)); }

void keepers_close(void) {
  world_unobserve(observe);
  process_unwatch(&watcher);
  for (size_t i = 0; i < roles_by_origin.capacity; i++) free_roles(roles_by_origin.entries[i].value);
  map_free(&roles_by_origin);
  array_free(&keepers);
  local_close();
}

#include "process/manager.h"
#include "base/log.h"
#include "lua/compile.h"
#include "process/choices.h"
#include "process/inside.h"
#include "process/scheduler.h"
#include "world/people.h"
#include <lauxlib.h>
#include <string.h>

// An error is cheap and often harmless; a stop has cost everyone a whole budget.
enum { ERRORS_PER_STOP = 100, FAULT_WINDOW_SECONDS = 60 };

typedef struct {
  Editor *editor;
  Id player;
} Present;

static Array(Present) present;

size_t manager_player_count(void) { return present.count; }

Editor *manager_player_of(const Instance *holder) {
  array_each (one, &present) {
    const Instance *player = world_find(one->player);
    if (player && (player == holder || instance_referent(player, PROP_CHARACTER) == holder)) return one->editor;
  }
  return NULL;
}

Process *manager_find(const Program *program, const Editor *editor) {
  array_each (process, &processes)
    if ((*process)->program == program && (*process)->editor == editor) return *process;
  return NULL;
}

static FaultRecord *record_of(const Program *program, const Editor *editor) {
  array_each (record, &program->faults)
    if (record->player == (editor ? editor->id : 0)) return record;
  return NULL;
}

void manager_count_fault(Process *process, Rung fault) {
  Program *program = process->program;
  const Editor *editor = process->editor;
  if (program->kind != PROGRAM_TOOL && program->kind != PROGRAM_SERVICE) return;
  if (!record_of(program, editor))
    array_push(&program->faults, (FaultRecord){editor ? editor->id : 0, -INFINITY, 0, false});
  FaultRecord *record = record_of(program, editor);
  if (scheduler_now() - record->since > FAULT_WINDOW_SECONDS) {
    record->since = scheduler_now();
    record->errors = 0;
  }
  record->errors += fault == FAULT_ERROR ? 1 : ERRORS_PER_STOP;
  if (record->kept_off || record->errors < script_limits.faults_per_minute * ERRORS_PER_STOP) return;
  record->kept_off = true;
  log_event("%s/%s keeps faulting%s%s, and is kept off until it is reloaded or started from the console",
            program->pack->name->bytes, program->name, editor ? " for " : "", editor ? people_name_of(editor->id) : "");
  process_stop(process);
}

void manager_forgive(Program *program) { array_free(&program->faults); }

static bool is_rival(const Process *process, const Program *program, const Editor *editor) {
  const Program *other = process->program;
  if (process->editor != editor || !other->group || !program->group) return false;
  bool shares_window = other->window && program->window && strcmp(other->window, program->window) == 0;
  return shares_window || strcmp(other->group, program->group) == 0;
}

// The operator's choice for a tool lasts until its player makes another.
static void overrule(const Program *program, const Editor *editor, Choice choice) {
  if (editor && choice_of(program, editor) == choice) choice_set(program, editor, CHOICE_NONE);
}

// Stopping changes the list, so these walk it from the end.
static void stop_rivals(const Program *program, const Editor *editor) {
  for (size_t i = processes.count; i-- > 0;)
    if (is_rival(processes.items[i], program, editor)) manager_stop(processes.items[i]->program, editor);
}

void pack_stop_processes(const Pack *pack) {
  for (size_t i = processes.count; i-- > 0;)
    if (processes.items[i]->program->pack == pack) process_stop(processes.items[i]);
}

bool manager_start(Program *program, Editor *editor, Problem *problem) {
  const char *pack = program->pack->name->bytes;
  if ((program->kind == PROGRAM_TOOL) != (editor != NULL))
    return fail(problem, editor ? "%s is a service, which runs for no player" : "%s is a tool, which needs a player",
                program->name);
  if (!program->script && manager_find(program, editor)) return true;
  if (program->kind == PROGRAM_SERVICE && !program->pack->trusted)
    return fail(problem, "%s is a service, and the pack %s is not trusted: see `blockyard pack trust`", program->name,
                pack);
  const FaultRecord *record = record_of(program, editor);
  if (record && record->kept_off)
    return fail(problem, "%s of the pack %s is kept off, because it keeps faulting", program->name, pack);
  if (editor) stop_rivals(program, editor);
  overrule(program, editor, CHOICE_STOPPED);
  process_start(program, editor, script_options.api->run_program, NULL);
  return true;
}

void manager_stop(const Program *program, const Editor *editor) {
  Process *process = manager_find(program, editor);
  overrule(program, editor, CHOICE_STARTED);
  if (process) process_stop(process);
}

static bool is_wanted(const Program *program, const Editor *editor) {
  if (program->kind != (editor ? PROGRAM_TOOL : PROGRAM_SERVICE)) return false;
  Choice choice = choice_of(program, editor);
  if (choice || !program->enabled) return choice == CHOICE_STARTED;
  array_each (process, &processes)
    if (is_rival(*process, program, editor) && choice_of((*process)->program, editor) == CHOICE_STARTED) return false;
  return true;
}

static void start_wanted(Pack *pack, Editor *editor) {
  array_each (item, &pack->programs) {
    Program *program = *item;
    Problem problem;
    if (is_wanted(program, editor) && !manager_start(program, editor, &problem)) log_event("%s", problem.message);
  }
}

void manager_start_pack(Pack *pack) {
  if (pack->trusted) start_wanted(pack, NULL);
  array_each (one, &present) start_wanted(pack, one->editor);
  scripts_reconsider();
}

void manager_player_joined(Editor *editor, Instance *player) {
  array_push(&present, (Present){editor, player->id});
  array_each (pack, &packs) start_wanted(*pack, editor);
}

void manager_player_left(Editor *editor) {
  for (size_t i = processes.count; i-- > 0;)
    if (processes.items[i]->editor == editor) process_stop(processes.items[i]);
  array_keep(one, &present, one->editor != editor);
}

void manager_close(void) {
  array_free(&present);
  choices_clear();
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) manager_forgive(*program);
}

typedef struct {
  const char *label;
  const Bytes *source;
} Compilation;

static int try_compiling(lua_State *L) {
  const Compilation *file = lua_touserdata(L, 1);
  return compile_source(L, file->label, (const char *)file->source->data, file->source->length) ? 0 : lua_error(L);
}

static bool is_unchanged(const Pack *old, const PackSource *source) {
  array_each (other, &old->sources)
    if (strcmp(other->path, source->path) == 0)
      return other->bytes.length == source->bytes.length &&
             memcmp(other->bytes.data, source->bytes.data, source->bytes.length) == 0;
  return false;
}

static bool changed_files_compile(const Pack *pack, const Pack *old, Problem *problem) {
  array_each (source, &pack->sources) {
    if (is_unchanged(old, source)) continue;
    char *label = pack_file_label(pack, source->path);
    bool compiles = trial_run(label, try_compiling, &(Compilation){label, &source->bytes}, problem);
    free(label);
    if (!compiles) return false;
  }
  return true;
}

static Program *namesake(const Pack *pack, const Program *old) {
  array_each (program, &pack->programs)
    if (!old->script && (*program)->kind == old->kind && strcmp((*program)->name, old->name) == 0) return *program;
  return NULL;
}

typedef struct {
  Program *program;
  Editor *editor;
} Restart;

Pack *manager_reload(Pack *old, Problem *problem) {
  Pack *pack = pack_read(old->folder, problem);
  if (!pack) return NULL;
  pack->trusted = old->trusted;
  if (!changed_files_compile(pack, old, problem) || !pack_put(pack, old, problem)) {
    pack_free(pack);
    return NULL;
  }
  Array(Restart) restarts = {0};
  array_each (process, &processes) {
    Program *program = (*process)->program->pack == old ? namesake(pack, (*process)->program) : NULL;
    if (program) array_push(&restarts, (Restart){program, (*process)->editor});
  }
  pack_free(old);
  manager_start_pack(pack);
  array_each (restart, &restarts) manager_start(restart->program, restart->editor, problem);
  array_free(&restarts);
  return pack;
}

#include "process/manager.h"
#include "base/log.h"
#include "process/choices.h"
#include "process/faults.h"
#include "process/launch.h"
#include "process/options.h"
#include "process/present.h"
#include "process/scripts.h"
#include "process/stop.h"
#include <string.h>

Process *manager_find(const Program *program, const Editor *editor) {
  array_each (process, &processes)
    if ((*process)->program == program && (*process)->editor == editor) return *process;
  return NULL;
}

bool manager_excludes(const Program *a, const Program *b) {
  if (!a->group || !b->group) return false;
  return strcmp(a->group, b->group) == 0 || (a->window && b->window && strcmp(a->window, b->window) == 0);
}

static bool is_excluded_by(const Process *process, const Program *program, const Editor *editor) {
  return process->editor == editor && manager_excludes(process->program, program);
}

// The operator's choice for a tool lasts until its player makes another.
static void clear_choice(const Program *program, const Editor *editor, Choice choice) {
  if (editor && choice_of(program, editor) == choice) choice_set(program, editor, CHOICE_NONE);
}

// Stopping changes the list, so this walks it from the end.
static void stop_excluded(const Program *program, const Editor *editor) {
  for (size_t i = processes.count; i-- > 0;)
    if (is_excluded_by(processes.items[i], program, editor)) manager_stop(processes.items[i]->program, editor);
}

bool manager_runs_here(ProgramKind kind) { return script_side() != (kind == PROGRAM_TOOL ? SIDE_SERVER : SIDE_PAGE); }

bool manager_start(Program *program, Editor *editor, Problem *problem) {
  const char *pack = program->origin->name->bytes;
  if ((program->kind == PROGRAM_TOOL) != (editor != NULL))
    return fail(problem, editor ? "%s is a service, which runs for no player" : "%s is a tool, which needs a player",
                program->name);
  if (!manager_runs_here(program->kind))
    return fail(problem, editor ? "%s runs in its player's page" : "%s runs on the server", program->name);
  if (!program->script && manager_find(program, editor)) return true;
  if (program->kind == PROGRAM_SERVICE && !program->origin->trusted)
    return fail(problem, "%s is a service, and the pack %s is not trusted: see `blockyard pack trust`", program->name,
                pack);
  if (faults_keep_off(program, editor))
    return fail(problem, "%s of the pack %s is kept off, because it keeps faulting", program->name, pack);
  if (editor) stop_excluded(program, editor);
  clear_choice(program, editor, CHOICE_STOPPED);
  launch_for(editor, program, script_options.api->run_program, NULL);
  return true;
}

void manager_stop(const Program *program, const Editor *editor) {
  Process *process = manager_find(program, editor);
  clear_choice(program, editor, CHOICE_STARTED);
  if (process) process_stop(process);
}

bool manager_start_by_hand(Program *program, Editor *editor, Problem *problem) {
  faults_clear(program);
  if (!manager_start(program, editor, problem)) return false;
  choice_set(program, editor, CHOICE_STARTED);
  return true;
}

void manager_stop_by_hand(const Program *program, const Editor *editor) {
  manager_stop(program, editor);
  choice_set(program, editor, CHOICE_STOPPED);
}

static bool is_wanted(const Program *program, const Editor *editor) {
  if (program->kind != (editor ? PROGRAM_TOOL : PROGRAM_SERVICE) || !manager_runs_here(program->kind)) return false;
  Choice choice = choice_of(program, editor);
  if (choice || !program->enabled) return choice == CHOICE_STARTED;
  array_each (process, &processes)
    if (is_excluded_by(*process, program, editor) && choice_of((*process)->program, editor) == CHOICE_STARTED)
      return false;
  return true;
}

void manager_start_if_enabled(Program *program, Editor *editor) {
  Problem problem;
  if (is_wanted(program, editor) && !manager_start(program, editor, &problem)) log_event("%s", problem.message);
}

void manager_player_joined(Editor *editor, Instance *player) {
  array_push(&present_players, (PresentPlayer){editor, player->id});
  scripts_greet_player();
}

void manager_player_left(Editor *editor) {
  scripts_forget_player(editor);
  for (size_t i = processes.count; i-- > 0;)
    if (processes.items[i]->editor == editor) process_stop(processes.items[i]);
  array_keep(one, &present_players, one->editor != editor);
}

// Console commands about packs and what they run.
#include "base/suggest.h"
#include "cli/console/console.h"
#include "cli/serve/reload.h"
#include "cli/serve/restart.h"
#include "process/choices.h"
#include "process/manager.h"
#include "world/people.h"
#include <strings.h>

static bool ps(UserId asker, char *rest, Problem *problem) {
  (void)rest, (void)problem;
  console_say(asker, "%6s  %-32s %-24s %10s %10s", "ID", "PROGRAM", "PLAYER", "CPU ms", "MEMORY KB");
  array_each (item, &processes) {
    const Process *process = *item;
    const Program *program = process->program;
    if (process->stopped) continue;
    char name[128];
    const Text *pack = program->kind == PROGRAM_MAIN ? NULL : program->pack->name;
    snprintf(name, sizeof name, "%s%s%s", pack ? pack->bytes : "", pack ? "/" : "", program->name);
    console_say(asker, "%6llu  %-32s %-24s %10.1f %10zu", (unsigned long long)process->serial, name,
                process->editor ? people_name_of(process->editor->id) : "-", process->cpu_seconds * 1000,
                (process_memory(process) + 1023) >> 10);
  }
  return true;
}

Program *console_find_program(const char *name, Problem *problem) {
  Program *found = pack_find_program(name);
  if (found) return found;
  Suggestion suggestion = {.typed = name};
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) suggestion_offer(&suggestion, (*program)->name);
  problem_set(problem, "No pack has a tool or service called %s%s", name, suggestion_hint(&suggestion));
  return NULL;
}

// "PROGRAM" or "TOOL PLAYER". `player` stays NULL if none is named.
static Program *read_target(char *rest, Player **player, Problem *problem) {
  char *space = pack_find_program(rest) ? NULL : strchr(rest, ' ');
  if (space) *space = 0;
  Program *program = console_find_program(rest, problem);
  if (!program || !space) return program;
  const Instance *person = people_named(space + 1);
  *player = person ? player_find(people_id(person)) : NULL;
  if (program->kind != PROGRAM_TOOL)
    problem_set(problem, "%s is a service, and runs for no one player", program->name);
  else if (!*player)
    problem_set(problem, "%s is not connected", space + 1);
  else
    return program;
  return NULL;
}

static bool start(UserId asker, char *rest, Problem *problem) {
  Player *player = player_find(asker);
  Program *program = read_target(rest, &player, problem);
  if (!program) return false;
  bool is_tool = program->kind == PROGRAM_TOOL;
  if (is_tool && !player)
    return fail(problem, "%s is a tool. Say for whom: start %s NAME", program->name, program->name);
  manager_forgive(program);
  Editor *editor = is_tool ? &player->editor : NULL;
  if (!manager_start(program, editor, problem)) return false;
  choice_set(program, editor, CHOICE_STARTED);
  console_say(asker, "%s is running", program->name);
  return true;
}

static void stop_by_choice(const Program *program, const Editor *editor) {
  manager_stop(program, editor);
  choice_set(program, editor, CHOICE_STOPPED);
}

static bool stop(UserId asker, char *rest, Problem *problem) {
  if (strcasecmp(rest, "console") == 0) return console_lua_stop() || fail(problem, "The console is running no Lua");
  Player *named = NULL;
  const Program *program = read_target(rest, &named, problem);
  if (!program) return false;
  if (program->kind != PROGRAM_TOOL) stop_by_choice(program, NULL);
  array_each (player, &players)
    if (program->kind == PROGRAM_TOOL && (!named || named == *player)) stop_by_choice(program, &(*player)->editor);
  console_say(asker, "%s is stopped", program->name);
  return true;
}

static bool reload(UserId asker, char *rest, Problem *problem) {
  if (pack_named(rest))
    reload_pack(pack_named(rest));
  else if (*rest && !restart_forgive(rest))
    return fail(problem, "No pack is called %s", rest);
  else if (!(*rest ? reload_new(problem) : reload_all(problem)))
    return false;
  console_say(asker, "Packs loaded: %zu", packs.count);
  return true;
}

const ConsoleCommand console_process_commands[] = {
    {"ps", "", "List the running tools, services and scripts", ps},
    {"start", "PROGRAM [PLAYER]", "Start a service, or a tool for a player", start},
    {"stop", "PROGRAM [PLAYER]", "Stop a service, a tool for one or all, or `console`: its Lua", stop},
    {"reload", "[PACK]", "Read packs again and restart them; take in what `pack add` and `remove` did", reload},
    {0},
};

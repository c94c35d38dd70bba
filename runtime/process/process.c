#include "process/process.h"
#include "process/now.h"
#include "process/options.h"
#include "process/present.h"
#include <lauxlib.h>

enum { OUTPUT_BURST_SECONDS = 10, OUTPUT_LINE_LIMIT = 4096 };

ProcessList processes;
static Array(const ProcessWatcher *) watchers;

void process_watch(const ProcessWatcher *watcher) { array_push(&watchers, watcher); }

void process_unwatch(const ProcessWatcher *watcher) { array_remove_value(&watchers, watcher); }

void process_tell_started(Process *process) {
  array_each (watcher, &watchers)
    if ((*watcher)->started) (*watcher)->started(process);
}

void process_tell_stopped(Process *process) {
  array_each (watcher, &watchers)
    if ((*watcher)->stopped) (*watcher)->stopped(process);
}

void process_tell_refused(Process *process, const Refusal *refusal, const char *traceback) {
  array_each (watcher, &watchers)
    if ((*watcher)->refused) (*watcher)->refused(process, refusal, traceback);
}

size_t process_memory(const Process *process) {
  return process->stopped ? 0 : process->actor.host_memory->bytes + process->actor.lua_memory->bytes;
}

bool process_made(const Process *process, const Instance *instance) {
  return instance && instance->transient && instance->maker == process->actor.maker;
}

bool process_owns(const Process *process, const Instance *instance) {
  return process_made(process, instance) && !instance_in_game(instance) && process_is_tool(process);
}

bool process_sees(const Process *process, const Instance *instance) {
  if (instance->public) return true;
  // A page holds nothing that a LocalScript may not see. As in Roblox, the server's own services are there, but empty.
  if (process_is_local(process) && (script_side() == SIDE_PAGE || instance->id < FIRST_SERIAL))
    return !class_has(instance->class, CLASS_INTERNAL);
  if (instance->local)
    return process_is_local(process) ? instance->owner == process->editor->id : process->program->kind == PROGRAM_SPEC;
  if (process_is_tool(process) && instance->personal)
    return !instance_in_game(instance) || present_player_of(instance_player(instance)) == process->editor;
  if (process_is_tool(process)) return process_owns(process, instance);
  bool is_a_tools_own = instance->transient && instance->owner > 0 && !instance_in_game(instance);
  bool is_hidden = is_a_tools_own && process->program->kind != PROGRAM_SPEC; // a spec looks at what a player is shown
  return !is_hidden && !class_has(instance->class, CLASS_INTERNAL);
}

void process_remember(Process *process, const Instance *instance) {
  if (process->made.count > 2 * process->made_after_pruning + 1024) {
    array_keep(id, &process->made, process_made(process, world_find(*id)));
    process->made_after_pruning = process->made.count;
  }
  array_push(&process->made, instance->id);
}

void process_sign(const Process *process, Instance *script) {
  const Origin *origin = process->program->origin;
  world_set_property(script, PROP_SCRIPT_PACK, origin->operators ? value_string("") : value_text(origin->name));
}

void process_adopt(Process *process, Instance *root) {
  ProgramKind kind = process->program->kind;
  UserId owner = kind == PROGRAM_SPEC ? OWNER_NOBODY : process->editor ? process->editor->id : OWNER_OPERATOR;
  instance_each_within (instance, root) {
    instance->owner = owner; // set directly, as nobody can be watching it yet
    instance->transient = kind == PROGRAM_TOOL || kind == PROGRAM_SERVICE;
    instance->local = process_is_local(process);
    if (instance->transient) process_remember(process, instance);
    if (!instance->is_part && instance_is_a(instance, CLASS_SOURCE_CONTAINER)) process_sign(process, instance);
  }
}

void process_push_private(lua_State *L) { process_push_private_of(L, process_current()); }

void process_push_private_of(lua_State *L, Process *process) {
  int *reference = &process->private_table;
  if (*reference == LUA_NOREF) {
    lua_newtable(L);
    *reference = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, *reference);
}

static bool may_print(Process *process, const char **text, size_t *length) {
  static const char notice[] = "(it prints too much, so some lines are left out)";
  double rate = script_limits.output_lines_per_second, room = rate * OUTPUT_BURST_SECONDS;
  if (allowance_drain(&process->output, seconds_now, rate) >= room) return false;
  if (*length > OUTPUT_LINE_LIMIT) *length = OUTPUT_LINE_LIMIT;
  if (++process->output.used < room) return true;
  process->output.used += rate; // keeps it silent for a second
  *text = notice;
  *length = sizeof notice - 1;
  return true;
}

void process_print(Process *process, const char *text, size_t length, bool is_warning) {
  if (script_options.serving && !may_print(process, &text, &length)) return;
  array_each (watcher, &watchers)
    if ((*watcher)->printed) (*watcher)->printed(process, text, length, is_warning);
}

Request program_request(const Program *program, Editor *editor, const Draft *draft, MakerId maker) {
  return (Request){.editor = editor,
                   .draft = draft,
                   .program = program->number,
                   .may = &program->may,
                   .pack = program->origin->name,
                   .trusted = program->origin->trusted,
                   .maker = maker,
                   .now = seconds_now};
}

Request process_request(Process *process) {
  Request request = program_request(process->program, process->editor, &process->draft, process->actor.maker);
  request.step_token = process->step_token;
  return request;
}

bool process_commit(Process *process, const Request *request, Refusal *refusal) {
  bool passed = ladder_submit(request, refusal);
  draft_clear(&process->draft);
  if (!passed) process_tell_refused(process, refusal, NULL);
  return passed;
}

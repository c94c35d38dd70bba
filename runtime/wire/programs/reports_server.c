#include "pack/pack.h"
#include "play/kept.h"
#include "play/window.h"
#include "process/choices.h"
#include "process/faults.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "wire/programs/messages.h"
#include "wire/programs/orders.h"
#include "wire/programs/reports.h"

enum { FAULTS_PER_SECOND = 2, FAULT_BURST = 40, REMEMBERED_PER_SECOND = 100, REMEMBERED_BURST = 1000 };

void reports_free(Reports *reports) {
  array_each (process, &reports->running) free(process->name);
  array_free(&reports->running);
}

static Program *find_tool(const char *name) { return strchr(name, '/') ? pack_find_tool(name) : NULL; }

void reports_foresee(Reports *reports, const Program *tool, bool running) {
  bool is_listed = false;
  array_each (process, &reports->running) {
    const Program *other = find_tool(process->name);
    is_listed |= other == tool;
    if (other == tool ? running : !running || !other || !manager_excludes(tool, other)) continue;
    free(process->name);
    process->name = NULL;
  }
  array_keep(process, &reports->running, process->name);
  if (running && !is_listed) array_push(&reports->running, (PageProcess){.name = program_full_name(tool)});
}

void reports_read_obeyed(Reports *reports, Reader *in) {
  reports->is_behind = orders_drop_obeyed(reports->player, reader_varint(in));
}

// Returns NULL for a program that the server does not have. So no name in `ps` or the log is of the page's making.
// A LocalScript's is made up in `script`, and lasts as a temporary does. The server may never have had the script,
// which then goes by its pack alone.
static const Program *read_program(Reader *in, Program *script) {
  const Text *name = record_read_text(in);
  if (name->length) return find_tool(name->bytes);
  Id serial = reader_varint(in);
  const Instance *instance = world_find(serial);
  bool is_sent = instance && instance->class == CLASS_LOCAL_SCRIPT && (instance->public || instance->personal);
  if (serial && !is_sent) return NULL;
  const Text *pack = serial ? instance_property(instance, PROP_SCRIPT_PACK).text : record_read_text(in);
  *script = (Program){pack_origin_named(pack->bytes),
                      PROGRAM_TOOL,
                      instance ? instance_full_name(instance)->bytes : "LocalScripts",
                      .script = instance_id(instance),
                      .is_local = true,
                      .number = SERVICE_PROGRAM};
  return script->origin ? script : NULL;
}

static bool can_run_for(const Player *player, const Program *program) {
  const Instance *script = world_find(program->script);
  if (!script) return !program->is_local;
  if (script->public && scripts_runs_anywhere(script)) return true;
  return instance_is_within(script, player->instance) ||
         instance_is_within(script, world_service(CLASS_REPLICATED_FIRST)) ||
         instance_is_within(script, world_find(player->character));
}

// `listed` has the address of each program so far, or that of its LocalScript.
static bool is_first_row(Map *listed, const Program *program) {
  uintptr_t key = program->script ? (uintptr_t)world_find(program->script) : (uintptr_t)program;
  if (map_get(listed, key)) return false;
  map_put(listed, key, listed);
  return true;
}

static void read_tool(Reports *reports, Map *listed, Reader *in) {
  Program script;
  const Program *program = read_program(in, &script);
  bool has_choice = reader_byte(in);
  PageProcess process = {.serial = reader_varint(in) & INT32_MAX};
  process.bytes = reader_varint(in) & UINT32_MAX;
  process.cpu_seconds = (double)reader_varint(in) / 1e6;
  if (!program || reports->is_behind || in->failed) return;
  if (!can_run_for(reports->player, program) || !is_first_row(listed, program)) return;
  bool running = process.serial != 0;
  if (running) {
    process.name = program_full_name(program);
    array_push(&reports->running, process);
  }
  if (program->script) return;
  const Editor *editor = &reports->player->editor;
  if (!has_choice && choice_of(program, editor)) choice_set(program, editor, CHOICE_NONE);
  if (running != program->enabled && player_has_tools(reports->player))
    array_push(&kept_for(reports->player)->tools, (ToolChoice){program_full_name(program), running});
}

// A list from before an order is left unused, as the page sends another once it has obeyed.
void reports_read_tools(Reports *reports, Reader *in) {
  uint64_t count = reader_varint(in);
  in->failed |= count > REPORTED_PROGRAMS_LIMIT;
  if (!reports->is_behind) {
    reports_free(reports);
    tool_choices_free(&kept_for(reports->player)->tools);
  }
  Map listed = {0};
  while (count-- && !in->failed) read_tool(reports, &listed, in);
  map_free(&listed);
}

static bool may_log(Reports *reports) {
  return allowance_take(&reports->faults, scheduler_now(), 1, FAULTS_PER_SECOND, FAULT_BURST);
}

void reports_read_fault(Reports *reports, Reader *in) {
  Program script;
  const Program *program = read_program(in, &script);
  Rung fault = reader_byte(in);
  const Text *message = record_read_text(in);
  in->failed |= fault < FAULT_ERROR || fault > FAULT_MEMORY;
  if (in->failed || !program || !may_log(reports)) return;
  Refusal refusal;
  refusal_begin(&refusal, program->number, fault);
  problem_set(&refusal.problem, "%s", message->bytes);
  faults_log(program, &reports->player->editor, &refusal);
}

void reports_read_kept_off(Reports *reports, Reader *in) {
  Program script;
  const Program *program = read_program(in, &script);
  const Editor *editor = &reports->player->editor;
  if (in->failed || !program || faults_keep_off(program, editor)) return;
  bool is_recorded = !program->is_local && !reports->is_behind;
  if (is_recorded) faults_turn_off(program, editor);
  if (is_recorded || may_log(reports)) faults_log_kept_off(program, editor);
}

void reports_read_remembered(Reports *reports, Reader *in) {
  Text *name = record_read_text(in);
  Value value = record_read_value(in);
  in->failed |= !window_can_remember(name, &value);
  if (!in->failed && allowance_take(&reports->remembered, scheduler_now(), 1, REMEMBERED_PER_SECOND, REMEMBERED_BURST))
    window_remember(reports->player, name, value);
}

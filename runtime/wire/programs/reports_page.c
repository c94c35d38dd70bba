#include "edit/fingerprint.h"
#include "pack/pack.h"
#include "play/selection.h"
#include "play/window.h"
#include "process/choices.h"
#include "process/faults.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/programs/messages.h"
#include "wire/programs/orders.h"
#include "wire/programs/reports.h"
#include "wire/programs/selection.h"
#include "wire/serials.h"
#include "wire/world/replica.h"
#include "world/people.h"

enum {
  FAULTS_PER_REPORT = 8,
  FIGURES_SECONDS = 5, // between reports that have nothing new but time and memory
};

static uint64_t unhandled_report;
static bool tools_changed;
static Bytes faults; // as messages
static int fault_count;
static bool has_fatal_fault;
static Array(Text *) remembered;
static uint64_t told_selection, told_figures;
static double figures_at;

static void put_program(Bytes *out, const Program *program) {
  char *name = program->is_local ? NULL : program_full_name(program);
  bytes_put_string(out, name ? name : "");
  if (!name) bytes_put_varint(out, serials_to_serial(program->script));
  if (!name && !serials_to_serial(program->script))
    bytes_put_string(out, program->origin->operators ? "" : program->origin->name->bytes);
  free(name);
}

static void on_started(Process *process) {
  (void)process;
  tools_changed = true;
}

static void on_stopped(Process *process) {
  tools_changed = true;
  if (!faults_keep_off(process->program, process->editor) || fault_count++ >= MESSAGES_LIMIT / 4) return;
  bytes_put_byte(&faults, UP_KEPT_OFF);
  put_program(&faults, process->program);
}

// A flood of errors must not crowd out a stop.
static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  Rung fault = refusal->code % 16;
  if (!traceback || fault_count >= FAULTS_PER_REPORT * (fault == FAULT_ERROR ? 1 : 4)) return;
  fault_count++;
  has_fatal_fault |= fault != FAULT_ERROR;
  bytes_put_byte(&faults, UP_FAULT);
  put_program(&faults, process->program);
  bytes_put_byte(&faults, fault);
  bytes_put_string(&faults, refusal->problem.message);
}

static void on_remembered(Text *name) {
  array_each (other, &remembered)
    if (*other == name) return;
  if (remembered.count < MESSAGES_LIMIT / 2) array_push(&remembered, text_retain(name));
}

void reports_start(void) {
  static const ProcessWatcher watcher = {.started = on_started, .stopped = on_stopped, .refused = on_refused};
  process_watch(&watcher);
  window_on_remembered = on_remembered;
}

void reports_rejoin(void) {
  unhandled_report = told_selection = 0;
  tools_changed = true;
}

void reports_list_tools(void) { tools_changed = true; }

void reports_note_handled(uint64_t handled) {
  if (unhandled_report <= handled) unhandled_report = 0;
}

static uint64_t digest_selection(void) {
  selection_tidy(replica_player);
  return fingerprint(0, reader_of(replica_player->selection.items, replica_player->selection.count * sizeof(Id))) | 1;
}

// Only a difference of 10 ms or 64 KB is worth a report.
static uint64_t digest_figures(void) {
  uint64_t digest = 0;
  array_each (tool, &replica_player->tools) {
    uint64_t figures[] = {(uint64_t)((*tool)->budget.cpu_seconds * 100), process_memory(*tool) >> 16};
    digest = fingerprint(digest, reader_of(figures, sizeof figures));
  }
  return digest;
}

static void put_row(Bytes *out, const Program *program, const Process *process) {
  put_program(out, program);
  bytes_put_byte(out, choice_of(program, &replica_player->editor) != CHOICE_NONE);
  bytes_put_varint(out, process ? process->serial : 0);
  bytes_put_varint(out, process ? process_memory(process) : 0);
  bytes_put_varint(out, process ? (uint64_t)(process->budget.cpu_seconds * 1e6) : 0);
}

static void put_tools(Bytes *out) {
  Bytes rows = {0};
  size_t count = 0;
  array_each (tool, &replica_player->tools) {
    if (count == REPORTED_PROGRAMS_LIMIT) break;
    put_row(&rows, (*tool)->program, *tool);
    count++;
  }
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) {
      if (count == REPORTED_PROGRAMS_LIMIT || manager_find(*program, &replica_player->editor)) continue;
      put_row(&rows, *program, NULL);
      count++;
    }
  bytes_put_byte(out, UP_TOOLS);
  bytes_put_varint(out, count);
  bytes_put(out, rows.data, rows.length);
  bytes_free(&rows);
  tools_changed = false;
  told_figures = digest_figures();
  figures_at = scheduler_now();
}

void reports_put_selection(Bytes *out) {
  uint64_t digest = digest_selection();
  if (digest == told_selection) return;
  told_selection = digest;
  bytes_put_byte(out, UP_SELECTION);
  selection_put(replica_player, out);
}

static void put_remembered(Bytes *out) {
  const Instance *person = people_find(replica_player->editor.id);
  array_each (name, &remembered) {
    Value value = person ? instance_get(person, field_named(FIELD_ATTRIBUTE, *name)) : NIL;
    bytes_put_byte(out, UP_REMEMBERED);
    record_put_text(out, *name);
    record_put_value(out, &value);
    text_release(*name);
  }
  remembered.count = 0;
}

void reports_send(void) {
  Bytes report = {0};
  bytes_put_byte(&report, UP_OBEYED);
  bytes_put_varint(&report, orders_last_obeyed());
  if (tools_changed || told_figures != digest_figures()) put_tools(&report);
  bytes_put(&report, faults.data, faults.length);
  bytes_free(&faults);
  fault_count = 0;
  has_fatal_fault = false;
  reports_put_selection(&report);
  put_remembered(&report);
  unhandled_report = channel_send(CHANNEL_PROGRAMS, &report, DELIVERY_ONCE);
  bytes_free(&report);
}

double reports_next_due(void) {
  if (unhandled_report) return INFINITY;
  if (tools_changed || fault_count || remembered.count || told_selection != digest_selection()) return scheduler_now();
  return told_figures == digest_figures() ? INFINITY : figures_at + FIGURES_SECONDS;
}

bool reports_have_fatal_fault(void) { return has_fatal_fault; }

#include "process/faults.h"
#include "base/log.h"
#include "process/now.h"
#include "process/options.h"
#include "world/people.h"

// An error is cheap and often harmless, while a stop has cost a whole budget of time.
enum { ERRORS_PER_STOP = 100, FAULT_WINDOW_SECONDS = 60 };

// How often a program has faulted lately, for one player or for none.
typedef struct {
  UserId player;
  double since;
  int errors;
  bool kept_off;
} Record;

typedef Array(Record) Records;

static Map records_by_program;

static Record *find(const Program *program, const Editor *editor) {
  Records *records = map_get(&records_by_program, (uintptr_t)program);
  if (records)
    array_each (record, records)
      if (record->player == (editor ? editor->id : 0)) return record;
  return NULL;
}

static Record *record_for(const Program *program, const Editor *editor) {
  if (find(program, editor)) return find(program, editor);
  Records *records = map_get(&records_by_program, (uintptr_t)program);
  if (!records) map_put(&records_by_program, (uintptr_t)program, records = must_alloc(sizeof *records));
  array_push(records, (Record){.player = editor ? editor->id : 0, .since = -INFINITY});
  return &records->items[records->count - 1];
}

bool faults_count(const Program *program, const Editor *editor, Rung fault) {
  if (program->kind != PROGRAM_TOOL && program->kind != PROGRAM_SERVICE) return false;
  Record *record = record_for(program, editor);
  if (seconds_now - record->since > FAULT_WINDOW_SECONDS) {
    record->since = seconds_now;
    record->errors = 0;
  }
  record->errors += fault == FAULT_ERROR ? 1 : ERRORS_PER_STOP;
  if (record->kept_off || record->errors < script_limits.faults_per_minute * ERRORS_PER_STOP) return false;
  record->kept_off = true;
  if (script_side() != SIDE_PAGE) faults_log_kept_off(program, editor); // A page has the server log it.
  return true;
}

void faults_turn_off(const Program *program, const Editor *editor) { record_for(program, editor)->kept_off = true; }

void faults_log(const Program *program, const Editor *editor, const Refusal *fault) {
  log_event("0x%X in %s/%s%s%s: %s", fault->code, program->origin->name->bytes, program->name, editor ? " for " : "",
            editor ? people_name_of(editor->id) : "", fault->problem.message);
}

void faults_log_kept_off(const Program *program, const Editor *editor) {
  log_event("%s/%s keeps faulting%s%s, and is kept off until it is reloaded or started from the console",
            program->origin->name->bytes, program->name, editor ? " for " : "",
            editor ? people_name_of(editor->id) : "");
}

bool faults_keep_off(const Program *program, const Editor *editor) {
  const Record *record = find(program, editor);
  return record && record->kept_off;
}

static void free_records(Records *records) {
  if (records) array_free(records);
  free(records);
}

void faults_clear(const Program *program) { free_records(map_remove(&records_by_program, (uintptr_t)program)); }

void faults_clear_all(void) {
  for (size_t i = 0; i < records_by_program.capacity; i++) free_records(records_by_program.entries[i].value);
  map_free(&records_by_program);
}

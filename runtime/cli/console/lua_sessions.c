#include "cli/console/lua_sessions.h"
#include "cli/console/lua_line.h"
#include "pack/pack.h"

// Each asker has a separate program, so that a process's program tells where its output goes.
typedef struct {
  UserId asker;
  Program *program;
} Session;

static Array(Session) sessions;
static Pack *pack;

static const Session *session_of(const Process *process) {
  array_each (session, &sessions)
    if (process && session->program == process->program) return session;
  return NULL;
}

static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  (void)traceback;
  const Session *session = session_of(process);
  if (session) console_answer(session->asker, true, "%s", refusal->problem.message);
}

static void on_printed(Process *process, const char *text, size_t length, bool is_warning) {
  const Session *session = session_of(process);
  int shown = length < NOTICE_TEXT_LIMIT ? (int)length : NOTICE_TEXT_LIMIT;
  if (session) console_answer(session->asker, is_warning, "%.*s", shown, text);
}

static const ProcessWatcher watcher = {.refused = on_refused, .printed = on_printed};

static Program *program_for(UserId asker) {
  array_each (session, &sessions)
    if (session->asker == asker) return session->program;
  if (!pack) {
    pack = pack_for_operator(".");
    process_watch(&watcher);
  }
  Program *program = pack_new_program(pack, PROGRAM_MAIN, "console");
  array_push(&sessions, (Session){asker, program});
  return program;
}

void lua_sessions_run(UserId asker, const char *code) { lua_line_start(program_for(asker), code, NULL); }

bool lua_sessions_stop(void) {
  if (!pack) return false;
  pack_free(pack);
  pack = NULL;
  process_unwatch(&watcher);
  array_free(&sessions);
  return true;
}

#include "server/troubles.h"
#include "base/allowance.h"
#include "base/memory.h"
#include "process/scheduler.h"
#include "server/client.h"

enum { FAULTS_PER_SECOND = 1, FAULT_BURST = 10 };

// A pack has at most one for each service, and one for reloading.
typedef struct {
  uint64_t pack_serial;
  const Program *service; // NULL for a reload. It is freed with its pack
  char *text;
} Trouble;

static Array(Trouble) troubles;
static Allowance told;

static bool is_loaded(uint64_t pack_serial) {
  array_each (pack, &packs)
    if ((*pack)->serial == pack_serial) return true;
  return false;
}

// Also forgets the troubles of packs that have gone.
static void forget(const Pack *pack, const Program *service) {
  size_t kept = 0;
  array_each (old, &troubles) {
    bool is_that_one = old->pack_serial == pack->serial && old->service == service;
    if (is_that_one || !is_loaded(old->pack_serial))
      free(old->text);
    else
      troubles.items[kept++] = *old;
  }
  troubles.count = kept;
}

// Takes the text.
static void note(const Pack *pack, const Program *service, char *text) {
  forget(pack, service);
  array_push(&troubles, (Trouble){pack->serial, service, text});
}

// A Script runs as a service too, but its program is freed with the Script, and may belong to no pack.
static bool is_packs_service(const Program *program) { return program->kind == PROGRAM_SERVICE && !program->script; }

static void on_started(Process *process) {
  if (is_packs_service(process->program)) forget(pack_of(process->program), process->program);
}

static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  const Program *service = process->program;
  if (!traceback || service->kind != PROGRAM_SERVICE) return;
  char *text = must_format("%s\n%s", refusal->problem.message, traceback);
  if (allowance_take(&told, scheduler_now(), 1, FAULTS_PER_SECOND, FAULT_BURST))
    array_each (player, &players)
      if ((*player)->editor.admin) client_output(*player, service->name, text, true);
  if (is_packs_service(service))
    note(pack_of(service), service, text);
  else
    free(text);
}

static const ProcessWatcher watcher = {.started = on_started, .refused = on_refused};

void troubles_open(void) { process_watch(&watcher); }

void troubles_close(void) {
  process_unwatch(&watcher);
  array_each (trouble, &troubles) free(trouble->text);
  array_free(&troubles);
}

void troubles_note_reload(const Pack *pack, const char *text) { note(pack, NULL, must_strdup(text)); }

const char *troubles_of(const Pack *pack, const Program *service) {
  array_each (trouble, &troubles)
    if (trouble->pack_serial == pack->serial && trouble->service == service) return trouble->text;
  return NULL;
}

void troubles_tell(Player *joiner) {
  if (!joiner->editor.admin) return;
  array_each (trouble, &troubles)
    if (is_loaded(trouble->pack_serial))
      client_output(joiner, trouble->service ? trouble->service->name : "reload", trouble->text, true);
}

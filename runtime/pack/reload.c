#include "pack/reload.h"
#include "lua/compile.h"
#include "pack/files.h"
#include "pack/manifest.h"
#include "process/manager.h"
#include <string.h>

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
    bool compiles = pack_run_trial(label, try_compiling, &(Compilation){label, &source->bytes}, problem);
    free(label);
    if (!compiles) return false;
  }
  return true;
}

static Program *same_program_in(const Pack *pack, const Program *old) {
  array_each (program, &pack->programs)
    if (!old->script && (*program)->kind == old->kind && strcmp((*program)->name, old->name) == 0) return *program;
  return NULL;
}

typedef struct {
  Program *program;
  Editor *editor;
} Restart;

Pack *pack_reload(Pack *old, Problem *problem) {
  Pack *pack = pack_read(old->folder, problem);
  if (!pack) return NULL;
  pack->origin.trusted = old->origin.trusted;
  if (!changed_files_compile(pack, old, problem) || !pack_replace(pack, old, problem)) {
    pack_free(pack);
    return NULL;
  }
  Array(Restart) restarts = {0};
  array_each (process, &processes) {
    Program *program = pack_of((*process)->program) == old ? same_program_in(pack, (*process)->program) : NULL;
    if (program) array_push(&restarts, (Restart){program, (*process)->editor});
  }
  pack_free(old);
  pack_start(pack);
  array_each (restart, &restarts) manager_start(restart->program, restart->editor, problem);
  array_free(&restarts);
  return pack;
}

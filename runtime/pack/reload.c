#include "pack/reload.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/trial.h"
#include "pack/files.h"
#include "pack/manifest.h"
#include "process/options.h"
#include <stdio.h>
#include <string.h>

// All the files share this, so that many slow ones cannot hold the server up.
enum { COMPILE_MILLISECONDS = 1000 };

typedef struct {
  const Pack *pack, *old;
  char label[1024]; // of the file that is being compiled
} Compilation;

static bool is_unchanged(const Pack *old, const PackSource *source) {
  const PackSource *other = pack_find_file(&old->sources, source->path);
  return other && reader_equal(bytes_span(&other->bytes), bytes_span(&source->bytes));
}

static int compile_changed_files(lua_State *L) {
  Compilation *compilation = lua_touserdata(L, 1);
  array_each (source, &compilation->pack->sources) {
    budget_check(L);
    if (is_unchanged(compilation->old, source)) continue;
    char *label = pack_file_label(compilation->pack, source->path);
    snprintf(compilation->label, sizeof compilation->label, "%s", label);
    free(label);
    Dialect dialect = source->is_in_place ? DIALECT_ROBLOX : dialect_of_file(source->path);
    if (!compile_as(L, dialect, compilation->label, (const char *)source->bytes.data, source->bytes.length))
      return lua_error(L);
    lua_pop(L, 1);
  }
  return 0;
}

static bool changed_files_compile(const Pack *pack, const Pack *old, Problem *problem) {
  Compilation compilation = {.pack = pack, .old = old};
  snprintf(compilation.label, sizeof compilation.label, "the pack %s", old->origin.name->bytes);
  Trial trial = {compilation.label, vm_bytes(script_limits.tools_mb), COMPILE_MILLISECONDS};
  return trial_run(trial, compile_changed_files, &compilation, problem);
}

Pack *pack_reload(Pack *old, Problem *problem) {
  Pack *pack = pack_read(old->folder, problem);
  if (!pack) return NULL;
  pack->origin.trusted = old->origin.trusted;
  if (!changed_files_compile(pack, old, problem) || !pack_replace(pack, old, problem)) {
    pack_free(pack);
    return NULL;
  }
  pack_take_over(pack, old);
  return pack;
}

#include "pack/reload.h"
#include "base/map.h"
#include "edit/fingerprint.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/trial.h"
#include "pack/dependencies.h"
#include "pack/files.h"
#include "pack/manifest.h"
#include "process/options.h"
#include <stdio.h>
#include <string.h>

// All the files share this, so that many slow ones cannot hold the server up.
enum { COMPILE_MILLISECONDS = 1000 };

typedef struct {
  const Pack *pack, *old;
  Map old_sources;  // by key_of
  char label[1024]; // of the file that is being compiled
} Compilation;

static uint64_t key_of(const PackSource *source) {
  return fingerprint(0, reader_of(source->path, strlen(source->path))) | 1;
}

static bool is_unchanged(const Compilation *compilation, const PackSource *source) {
  const PackSource *other = map_get(&compilation->old_sources, key_of(source));
  return other && reader_equal(bytes_span(&other->bytes), bytes_span(&source->bytes));
}

static int compile_changed_files(lua_State *L) {
  Compilation *compilation = lua_touserdata(L, 1);
  array_each (source, &compilation->pack->sources) {
    budget_check(L);
    bool is_first_reading = source->is_in_place && compilation->old->place.is_unread; // no old tree would be lost
    if (is_first_reading || is_unchanged(compilation, source)) continue;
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
  array_each (source, &old->sources) map_put(&compilation.old_sources, key_of(source), source);
  bool compiled = trial_run(trial, compile_changed_files, &compilation, problem);
  map_free(&compilation.old_sources);
  return compiled;
}

Pack *pack_reload(Pack *old, BeforeReload before, Problem *problem) {
  Pack *pack = pack_read_to_load(old->folder, old->origin.trusted, problem);
  if (!pack) return NULL;
  bool fits = dependencies_are_met(pack, problem) && dependencies_accept(pack, problem);
  if (!fits || !changed_files_compile(pack, old, problem) || !pack_replace(pack, old, problem)) {
    pack_free(pack);
    return NULL;
  }
  before(old, pack);
  pack_take_over(pack, old);
  return pack;
}

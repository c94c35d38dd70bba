#include "base/file.h"
#include "base/log.h"
#include "base/map.h"
#include "base/suggest.h"
#include "cli/commands/catalog.h"
#include "cli/commands/globals_used.h"
#include "cli/options.h"
#include "cli/walk.h"
#include "lua/compile.h"
#include "lua/library.h"
#include "pack/pack.h"
#include <lauxlib.h>

// Where a global exists. A module may be required from anywhere.
enum { IN_TOOLS = 1, IN_SERVICES = 2, IN_SPECS = 4, IN_MODULES = IN_TOOLS | IN_SERVICES, EVERYWHERE = 7 };

typedef struct {
  Text *name;
  int where;
} Global;

typedef struct {
  const char *path;
  int where;
  GlobalUses uses;
} File;

typedef struct {
  const char *folder;
  Pack *pack; // NULL if its manifest is wrong
  lua_State *L;
  Array(Global) globals;
  Array(File) files;
  Map assigned; // the names that any file assigns
  int mistakes;
} Check;

#define report(check, ...) ((check)->mistakes++, log_event(__VA_ARGS__))

static void add_global(Check *check, const char *name, int where) {
  array_push(&check->globals, (Global){text_from(name), where});
}

static int where_given(const char *name) {
  return strcmp(name, "tool") == 0 ? IN_TOOLS : strcmp(name, "service") == 0 ? IN_SERVICES : EVERYWHERE;
}

static void gather_globals(Check *check) {
  static const char *const spec_words[] = {"describe", "it",   "pending", "before_each", "after_each",
                                           "spy",      "stub", "mock",    "match"};
  for (size_t at = 0; at < COUNT_OF(spec_words); at++) add_global(check, spec_words[at], IN_SPECS);
  add_global(check, "_G", EVERYWHERE);
  add_global(check, "Enum", EVERYWHERE);
  add_global(check, "coroutine", EVERYWHERE);
  library_open(check->L);
  lua_pushglobaltable(check->L);
  for (lua_pushnil(check->L); lua_next(check->L, -2); lua_pop(check->L, 1))
    add_global(check, lua_tostring(check->L, -2), EVERYWHERE);
  Catalog catalog = catalog_gather();
  array_each (section, &catalog) {
    if (section_is_global(section)) add_global(check, section->name, section->for_specs ? IN_SPECS : EVERYWHERE);
    if (!section_is_globals(section)) continue;
    array_each (entry, &section->entries) add_global(check, entry->name, where_given(entry->name));
  }
  catalog_free(&catalog);
}

// Loading it beside the stock pack finds clashes of names, programs and keys. Nothing is started.
static void check_manifest(Check *check) {
  Problem problem;
  Pack *stock = pack_read(NULL, &problem);
  check->pack = stock ? pack_read(check->folder, &problem) : NULL;
  bool added =
      check->pack && (check->pack->name == stock->name || pack_add(stock, &problem)) && pack_add(check->pack, &problem);
  if (stock) pack_free(stock);
  if (!added) report(check, "%s", problem.message);
}

static bool is_at(const char *path, const char *within_pack) {
  size_t length = strlen(path), tail = strlen(within_pack);
  return length >= tail && strcmp(path + length - tail, within_pack) == 0;
}

static int where_it_runs(const Check *check, const char *path) {
  const char *inside = strcmp(check->folder, ".") == 0 ? path : path + strlen(check->folder);
  inside += strspn(inside, "/");
  int where = 0;
  if (check->pack)
    array_each (program, &check->pack->programs)
      if (strcmp((*program)->path, inside) == 0) where |= (*program)->kind == PROGRAM_TOOL ? IN_TOOLS : IN_SERVICES;
  if (where) return where;
  return is_at(inside, "_spec.lua") || strncmp(inside, "spec/", strlen("spec/")) == 0 ? EVERYWHERE : IN_MODULES;
}

static void check_syntax(Check *check, const char *path) {
  Bytes text = {0};
  Problem problem;
  File file = {path, where_it_runs(check, path), {0}};
  lua_settop(check->L, 0);
  if (!file_read(path, SOURCE_SIZE_LIMIT, &text, &problem))
    report(check, "%s", problem.message);
  else if (!compile_source(check->L, path, (const char *)text.data, text.length))
    report(check, "%s", lua_tostring(check->L, -1));
  else
    globals_used((const char *)text.data, text.length, &file.uses);
  array_each (use, &file.uses)
    if (use->assigns) map_put(&check->assigned, (uintptr_t)use->name, use->name);
  array_push(&check->files, file);
  bytes_free(&text);
}

static void check_global(Check *check, const File *file, const GlobalUse *use) {
  if (map_get(&check->assigned, (uintptr_t)use->name)) return;
  int where = 0;
  array_each (global, &check->globals)
    if (global->name == use->name) where |= global->where;
  if (where & file->where) return;
  if (where) {
    const char *place = where == IN_TOOLS ? "tools" : where == IN_SERVICES ? "services" : "specs";
    report(check, "%s:%d: '%s' exists only in %s", file->path, use->line, use->name->bytes, place);
    return;
  }
  Suggestion suggestion = {.typed = use->name->bytes};
  array_each (global, &check->globals) suggestion_offer(&suggestion, global->name->bytes);
  report(check, "%s:%d: unknown global '%s'%s", file->path, use->line, use->name->bytes, suggestion_hint(&suggestion));
}

static void check_free(Check *check) {
  array_each (file, &check->files) {
    array_each (use, &file->uses) text_release(use->name);
    array_free(&file->uses);
  }
  array_each (global, &check->globals) text_release(global->name);
  array_free(&check->files);
  array_free(&check->globals);
  map_free(&check->assigned);
  lua_close(check->L);
  if (check->pack) pack_free(check->pack);
}

static int check_pack(const Words *operands) {
  Check check = {.folder = operands->count ? operands->items[0] : ".", .L = luaL_newstate()};
  Paths paths = {0};
  Problem problem;
  gather_globals(&check);
  if (walk_files(check.folder, ".lua", &paths, &problem))
    check_manifest(&check);
  else
    report(&check, "%s", problem.message);
  array_each (path, &paths)
    if (check.pack || !is_at(*path, "tools.lua")) check_syntax(&check, *path);
  array_each (file, &check.files)
    array_each (use, &file->uses) check_global(&check, file, use);
  printf("%zu files, %d mistake%s\n", paths.count, check.mistakes, check.mistakes == 1 ? "" : "s");
  check_free(&check);
  paths_free(&paths);
  return check.mistakes ? EXIT_FAILURE : EXIT_SUCCESS;
}

const Command check_command = {
    "check",
    "[DIR]",
    "Find mistakes in a pack without starting it",
    "Checks the manifest, the syntax of every Lua file, and that each global that is\n"
    "read exists. DIR is the current folder unless given.",
    0,
    1,
    NULL,
    check_pack,
};

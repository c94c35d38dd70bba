#include "cli/spec/coverage.h"
#include "base/assets.h"
#include "base/file.h"
#include "cli/bindings/bindings.h"
#include "cli/output_file.h"
#include "cli/source.h"
#include "cli/spec/testez/find.h"
#include "cli/spec/testez/projects.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/own_lua.h"
#include "pack/files.h"
#include <sys/stat.h>

// In a worker a file goes by its chunk's name, and in the parent by its path.
typedef struct {
  Text *name;
  char *path;             // with no links in it; for the stock pack, within that; NULL if it is no pack's file
  Array(uint64_t) counts; // by line
} File;

static Map files;    // by the address of the name, which is interned
static File *latest; // that of the last line that ran

static File *file_named(const char *name) {
  Text *text = text_from(name);
  File *file = map_get(&files, (uintptr_t)text);
  if (!file) map_put(&files, (uintptr_t)text, file = must_alloc(sizeof *file));
  text_release(file->name);
  file->name = text;
  return file;
}

void coverage_forget(void) {
  for (size_t i = 0; i < files.capacity; i++) {
    File *file = files.entries[i].value;
    if (!file) continue;
    text_release(file->name);
    free(file->path);
    array_free(&file->counts);
    free(file);
  }
  map_free(&files);
  latest = NULL;
}

static void add_count(File *file, size_t line, uint64_t count) {
  while (file->counts.count <= line) array_push(&file->counts, 0);
  file->counts.items[line] += count;
}

// Undoes pack_file_label. What a spec itself requires is called by its whole path.
static char *path_of_label(const char *label) {
  if (*label == '/') return realpath(label, NULL);
  array_each (pack, &packs) {
    const Text *name = (*pack)->origin.name;
    if (strncmp(label, name->bytes, name->length) != 0 || label[name->length] != '/') continue;
    const char *path = label + name->length + 1;
    return (*pack)->folder ? pack_real_path(*pack, path) : must_strdup(path);
  }
  return NULL;
}

// The host pays for the name, which outlives the case.
static File *file_of_chunk(const char *chunk_name) {
  const Actor *before = actor_switch(NULL);
  File *file = file_named(chunk_name);
  if (!file->counts.count) file->path = path_of_label(dialect_file_of_chunk(chunk_name));
  actor_switch(before);
  return file;
}

static void count_line(lua_State *L, lua_Debug *event) {
  if (event->currentline <= 0 || vm_of(L)->is_trial) return;
  lua_getinfo(L, "S", event);
  if (!latest || strcmp(latest->name->bytes, event->source) != 0) latest = file_of_chunk(event->source);
  add_count(latest, (size_t)event->currentline, 1);
}

void coverage_start(void) {
  coverage_forget(); // They are the parent's.
  budget_on_line = count_line;
}

void coverage_put(Bytes *out) {
  for (size_t i = 0; i < files.capacity; i++) {
    const File *file = files.entries[i].value;
    if (!file || !file->path) continue;
    bytes_put_counted(out, reader_of(file->path, strlen(file->path) + 1));
    bytes_put_varint(out, file->counts.count);
    array_each (count, &file->counts) bytes_put_varint(out, *count);
  }
  coverage_forget();
}

void coverage_add(Reader counts) {
  while (!reader_is_empty(counts)) {
    File *file = file_named((const char *)reader_counted(&counts).at);
    for (size_t line = 0, lines = reader_varint(&counts); line < lines; line++)
      add_count(file, line, reader_varint(&counts));
  }
}

// A link may lead to a pipe, and reading that could wait for ever.
static bool is_plain_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void add_root(Paths *roots, const char *folder) {
  char *real = realpath(folder, NULL);
  struct stat status;
  bool is_new = real && stat(real, &status) == 0 && S_ISDIR(status.st_mode);
  array_each (root, roots) is_new = is_new && strcmp(*root, real) != 0;
  if (is_new) array_push(roots, real);
  if (!is_new) free(real);
}

static Paths find_roots(const Paths *specs, const SpecOptions *options) {
  Paths roots = {0};
  array_each (folder, &options->host.packs) add_root(&roots, *folder);
  array_each (spec, specs) {
    Source source;
    if (!is_plain_file(*spec) || !source_open(&source, *spec, &(Problem){0})) continue;
    bool is_testez = testez_is_file(*spec);
    if (is_testez) testez_set_root(&source);
    if (is_testez || source.in_pack) add_root(&roots, source.root);
    source_close(&source);
  }
  return roots;
}

static void push_counts(lua_State *L, const char *path) {
  const File *file = file_named(path);
  lua_createtable(L, (int)file->counts.count, 0);
  for (size_t line = 1; line < file->counts.count; line++) {
    lua_pushinteger(L, (lua_Integer)file->counts.items[line]);
    lua_rawseti(L, -2, (lua_Integer)line);
  }
}

// Appends a CoveredFile to the list on top.
static void append_file(lua_State *L, const char *root, const char *path, bool is_stock) {
  const char *within = walk_path_within(root, path);
  bool is_foreign = is_stock ? !asset_find(within) || strncmp(within, "runtime/", strlen("runtime/")) == 0
                             : testez_is_foreign(root, within);
  char *real = is_foreign ? NULL : realpath(path, NULL);
  Bytes text = {0};
  if (real && is_plain_file(real) && file_read(real, SOURCE_SIZE_LIMIT, &text, &(Problem){0})) {
    lua_newtable(L);
    own_lua_set_string(L, "path", real);
    own_lua_set_string(L, "within", within);
    lua_pushlstring(L, (const char *)text.data, text.length);
    lua_setfield(L, -2, "source");
    push_counts(L, is_stock ? within : real);
    lua_setfield(L, -2, "counts");
    own_lua_append(L);
  }
  bytes_free(&text);
  free(real);
}

// Pushes a CoveredPack.
static void push_pack(lua_State *L, const char *root) {
  Paths paths = {0};
  walk_files(root, ".lua", &paths, &(Problem){0});
  bool is_stock = spec_is_stock_folder(root);
  lua_newtable(L);
  own_lua_set_string(L, "root", root);
  array_each (path, &paths) append_file(L, root, *path, is_stock);
  paths_free(&paths);
}

bool coverage_report(const Paths *specs, const SpecOptions *options, const char *lcov_path, Report *report,
                     Problem *problem) {
  Paths roots = find_roots(specs, options);
  lua_State *L = bindings_open();
  lua_newtable(L);
  array_each (root, &roots) {
    push_pack(L, *root);
    own_lua_append(L);
  }
  bool is_made = own_lua_call(L, "runtime.cli.spec.coverage", "report", 1, 2, problem);
  if (is_made) report_note(report, lua_tostring(L, -2));
  bool is_written = is_made && output_file_write(lcov_path ? lcov_path : "lcov.info", lcov_path != NULL,
                                                 lua_tostring(L, -1), problem);
  lua_close(L);
  paths_free(&roots);
  return is_written;
}

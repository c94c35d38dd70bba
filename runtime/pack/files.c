#include "pack/files.h"
#include "base/assets.h"
#include "base/file.h"
#include "lua/chunks.h"
#include "lua/compile.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PACK_FILE_LIMIT = 64 << 20, PACK_SOURCES_LIMIT = 64 << 20, PACK_ENTRY_LIMIT = 20000, PACK_DEPTH_LIMIT = 16 };

static bool ends_with(const char *text, const char *ending) {
  size_t length = strlen(text), tail = strlen(ending);
  return length >= tail && strcmp(text + length - tail, ending) == 0;
}

char *pack_file_label(const Pack *pack, const char *path) {
  if (pack->origin.operators)
    return pack->folder && strcmp(pack->folder, ".") != 0 ? must_format("%s/%s", pack->folder, path)
                                                          : must_strdup(path);
  return must_format("%s/%s",
                     pack->origin.name ? pack->origin.name->bytes
                     : pack->folder    ? pack->folder
                                       : "stock",
                     path);
}

static bool is_inside(const char *root, const char *path) {
  size_t length = strlen(root);
  return strncmp(root, path, length) == 0 && (path[length] == '/' || !path[length] || length == 1);
}

bool pack_is_place_file(const Pack *pack) {
  const char *ending = pack->folder ? strrchr(pack->folder, '.') : NULL;
  struct stat status;
  return ending && (strcasecmp(ending, ".rbxl") == 0 || strcasecmp(ending, ".rbxlx") == 0) &&
         stat(pack->folder, &status) == 0 && S_ISREG(status.st_mode);
}

char *pack_real_path(const Pack *pack, const char *path) {
  char *joined = must_format("%s%s%s", pack->folder, *path ? "/" : "", path), *root = realpath(pack->folder, NULL);
  char *real = realpath(joined, NULL);
  bool found = root && real && is_inside(root, real);
  if (!found) free(real);
  free(joined);
  free(root);
  return found ? real : NULL;
}

bool pack_read_from_folder(const Pack *pack, const char *path, size_t limit, Bytes *out, Problem *problem) {
  char *real = pack_real_path(pack, path);
  struct stat status;
  // A file outside is reported as a missing one is, so that a script learns nothing of the machine.
  bool found = real && stat(real, &status) == 0 && S_ISREG(status.st_mode);
  bool fits = found && (size_t)status.st_size <= limit;
  bool read = fits && (out ? file_read(real, limit, out, problem) : access(real, R_OK) == 0);
  if (!found) problem_set(problem, "there is no file %s in the pack", path);
  if (found && !read) problem_set(problem, "%s cannot be read, or is larger than %zu MB", path, limit >> 20);
  free(real);
  return read;
}

static bool append(Bytes *out, const void *bytes, size_t length) {
  if (!out) return true;
  bytes_put(out, bytes, length);
  bytes_put_byte(out, 0);
  out->length--;
  return true;
}

PackSource *pack_find_file(const PackSources *files, const char *path) {
  array_each (file, files)
    if (strcmp(file->path, path) == 0) return file;
  return NULL;
}

static bool drop_last_name(char *path) {
  char *slash = strrchr(path, '/');
  bool had_one = *path != 0;
  *(slash ? slash : path) = 0;
  return had_one;
}

size_t pack_source_ending(const char *path) { return ends_with(path, ".lua") ? 4 : ends_with(path, ".luau") ? 5 : 0; }

bool pack_module_file(const char *module, size_t guess, char path[PACK_PATH_LIMIT]) {
  static const char *const endings[] = {".lua", "/init.lua", ".luau", "/init.luau"};
  if (ends_with(module, ".luau")) guess += 2;
  if (guess >= COUNT_OF(endings)) return false;
  snprintf(path, PACK_PATH_LIMIT, "%.*s%s", (int)(strlen(module) - pack_source_ending(module)), module, endings[guess]);
  return true;
}

// An init file stands for its folder, so that is its "@self/". Luau's "./" is then the folder above, but an init.lua
// has Blockyard's meaning: its own folder.
bool pack_resolve(const char *home, const char *target, char path[PACK_PATH_LIMIT]) {
  snprintf(path, PACK_PATH_LIMIT / 2, "/%.*s", (int)(strlen(home) - pack_source_ending(home)), home);
  bool is_init = ends_with(path, "/init"), is_self = *target == '@';
  memmove(path, path + 1, strlen(path));
  if (is_init || !is_self) drop_last_name(path);
  if (is_init && !is_self && ends_with(home, ".luau")) drop_last_name(path);
  if (is_self) target += strlen("@self/");
  for (const char *step = target; *step; step += *step == '/') {
    size_t size = strcspn(step, "/"), length = strlen(path);
    if (size == 2 && strncmp(step, "..", 2) == 0) {
      if (!drop_last_name(path)) return false;
    } else if (size > 1 || (size == 1 && *step != '.')) {
      snprintf(path + length, PACK_PATH_LIMIT - length, "%s%.*s", length ? "/" : "", (int)size, step);
    }
    step += size;
  }
  return true;
}

bool pack_read_file(const Pack *pack, const char *path, Bytes *out, Problem *problem) {
  const PackSource *source = pack_find_file(&pack->sources, path);
  if (source) return append(out, source->bytes.data, source->bytes.length);
  bool is_source = pack_source_ending(path) > 0;
  if (pack->folder && (pack->origin.operators || !is_source))
    return pack_read_from_folder(pack, path, is_source ? SOURCE_SIZE_LIMIT : PACK_FILE_LIMIT, out, problem);
  const Asset *asset = pack->folder || pack->origin.operators ? NULL : asset_find(path);
  return asset ? append(out, asset->bytes, asset->length) : fail(problem, "there is no file %s in the pack", path);
}

bool pack_push_file(lua_State *L, const Pack *pack, const char *path) {
  // These are static so that they do not leak when a Lua error jumps out of this function.
  static Bytes source;
  static char *label;
  lua_pushfstring(L, "%I:%s", (lua_Integer)pack->serial, path);
  if (chunks_find(L)) return true;
  Problem problem;
  source.length = 0;
  if (!pack_read_file(pack, path, &source, &problem)) {
    lua_pop(L, 1);
    return false;
  }
  free(label);
  label = pack_file_label(pack, path);
  chunks_add(L, label, (const char *)source.data, source.length);
  bytes_free(&source);
  return true;
}

typedef struct {
  const Pack *pack;
  PackFileVisitor visit;
  void *context;
  size_t entries;
  Problem *problem;
} Walk;

static bool walk_folder(Walk *walk, const char *prefix, int depth);

static bool walk_entry(Walk *walk, const char *prefix, const char *name, int depth) {
  if (name[0] == '.' || strcmp(name, "node_modules") == 0) return true;
  if (++walk->entries > PACK_ENTRY_LIMIT)
    return fail(walk->problem, "%s holds more than %d files", walk->pack->folder, PACK_ENTRY_LIMIT);
  char *path = must_format("%s%s", prefix, name), *full = must_format("%s/%s", walk->pack->folder, path);
  struct stat status;
  bool read = true;
  if (lstat(full, &status) == 0 && S_ISDIR(status.st_mode)) {
    char *inner = must_format("%s/", path);
    read = depth >= PACK_DEPTH_LIMIT || walk_folder(walk, inner, depth + 1);
    free(inner);
  } else {
    read = walk->visit(path, walk->context);
  }
  free(path);
  free(full);
  return read;
}

static bool walk_folder(Walk *walk, const char *prefix, int depth) {
  char *path = must_format("%s/%s", walk->pack->folder, prefix);
  DIR *folder = opendir(path);
  bool read =
      folder || depth > 0 || fail(walk->problem, "cannot open the pack %s: %s", walk->pack->folder, strerror(errno));
  for (const struct dirent *entry; folder && read && (entry = readdir(folder));)
    read = walk_entry(walk, prefix, entry->d_name, depth);
  if (folder) closedir(folder);
  free(path);
  return read;
}

bool pack_each_file(const Pack *pack, PackFileVisitor visit, void *context, Problem *problem) {
  return walk_folder(&(Walk){pack, visit, context, .problem = problem}, "", 0);
}

typedef struct {
  Pack *pack;
  size_t bytes;
  Problem *problem;
} Reading;

static bool read_source(Reading *reading, const char *path) {
  PackSource source = {0};
  Problem ignored; // a file that cannot be read is reported as missing when it is asked for
  if (!pack_read_from_folder(reading->pack, path, SOURCE_SIZE_LIMIT, &source.bytes, &ignored)) {
    bytes_free(&source.bytes);
    return true;
  }
  source.path = must_strdup(path);
  source.bytes.data = must_realloc(source.bytes.data, source.bytes.capacity = source.bytes.length + 1);
  array_push(&reading->pack->sources, source);
  return (reading->bytes += source.bytes.length) <= PACK_SOURCES_LIMIT ||
         fail(reading->problem, "%s holds more than %d MB of Lua", reading->pack->folder, PACK_SOURCES_LIMIT >> 20);
}

static bool is_model(const char *path) {
  const char *extension = strrchr(path, '.');
  return extension && strncasecmp(extension, ".rbx", 4) == 0 && !strchr(extension, '/');
}

static bool read_file(const char *path, void *context) {
  Reading *reading = context;
  if (is_model(path)) array_push(&reading->pack->models, (PackSource){.path = must_strdup(path)});
  bool is_spec = ends_with(path, "_spec.lua") || ends_with(path, "_spec.luau");
  return !pack_source_ending(path) || is_spec || read_source(reading, path);
}

bool pack_read_sources(Pack *pack, Problem *problem) {
  return !pack->folder || pack_each_file(pack, read_file, &(Reading){.pack = pack, .problem = problem}, problem);
}

bool pack_read_tool_scripts(Pack *pack, Problem *problem) {
  Reading reading = {.pack = pack, .problem = problem};
  array_each (source, &pack->sources) reading.bytes += source->bytes.length;
  array_each (program, &pack->programs) {
    const char *path = (*program)->path;
    bool is_missing = pack->folder && (*program)->kind == PROGRAM_TOOL && !pack_find_file(&pack->sources, path);
    if (is_missing && !read_source(&reading, path)) return false;
  }
  return true;
}

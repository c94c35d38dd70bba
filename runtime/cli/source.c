#include "cli/source.h"
#include "base/file.h"
#include "formats/rojo/project.h"
#include "lua/compile.h"
#include "pack/pack.h"
#include <unistd.h>

static bool has_manifest(const char *folder) {
  char *manifest = must_format("%s/tools.lua", folder);
  bool found = access(manifest, F_OK) == 0;
  free(manifest);
  return found;
}

static void find_root(Source *source) {
  char *folder = source->root = must_strdup(source->path);
  for (char *slash; !source->in_pack && (slash = strrchr(folder, '/'));) {
    *slash = 0;
    source->in_pack = has_manifest(folder) || project_is_in(folder);
  }
  if (source->in_pack) return;
  memcpy(folder, source->path, strlen(source->path) + 1);
  *strrchr(folder, '/') = 0;
}

bool source_open(Source *source, const char *name, Problem *problem) {
  *source = (Source){.name = name};
  if (!file_read(name, SOURCE_SIZE_LIMIT, &source->text, problem)) {
    source_close(source);
    return false;
  }
  source->path = realpath(name, NULL);
  if (!source->path) source->path = must_strdup("./stdin"); // a pipe, which lies in no folder
  find_root(source);
  return true;
}

void source_close(Source *source) {
  free(source->path);
  free(source->root);
  bytes_free(&source->text);
}

Program *source_program(const Source *source, ProgramKind kind) {
  Program *program = pack_new_program(pack_for_operator(*source->root ? source->root : "/"), kind, source->name);
  free(program->path);
  program->path = must_strdup(source->path + strlen(source->root) + 1);
  return program;
}

void source_push(lua_State *L, const Source *source) {
  launch_push_source(L, source->name, (const char *)source->text.data, source->text.length);
}

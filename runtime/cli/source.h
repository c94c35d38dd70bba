// A Lua file that the operator named: a `run` script or a spec file.
#pragma once
#include "base/bytes.h"
#include "process/launch.h"

typedef struct {
  const char *name; // as the operator typed it
  char *path;       // absolute, with links resolved
  char *root;       // the pack folder that it lies in, or else its own folder; `require` reaches no further
  bool in_pack;
  Bytes text;
} Source;

// `name` must outlive the source.
bool source_open(Source *source, const char *name, Problem *problem);
void source_close(Source *source);

// Makes the file's program, in a new operator's pack that the caller frees.
Program *source_program(const Source *source, ProgramKind kind);
// Compiles the file and pushes it, as launch_push_source does.
void source_push(lua_State *L, const Source *source);

// A Lua file that the operator named: a `run` script or a spec file.
#pragma once
#include "process/launch.h"

typedef struct {
  const char *name; // as she typed it
  char *path;       // absolute, with links resolved
  char *root;       // the pack folder that it lies in, or else its own folder; `require` reaches no further
  bool in_pack;
  Bytes text;
} Source;

// `name` must outlive the source.
bool source_open(Source *source, const char *name, Problem *problem);
void source_close(Source *source);

// Its program, in a new operator's pack that the caller frees.
Program *source_program(const Source *source, ProgramKind kind);
// As launch_push_source.
void source_push(lua_State *L, const Source *source);

// Packs, and the list of those that are loaded. A pack is a folder with a tools.lua, a Rojo project or both; or it
// is a place file.
#pragma once
#include "base/bytes.h"
#include "base/list.h"
#include "pack/media.h"
#include "pack/place.h"
#include "process/program.h"

typedef struct {
  char *name, *path;
} PackModule;

typedef struct {
  char *name;
  char *least; // the oldest version that will do, or NULL for any
} PackDependency;

typedef struct {
  char *path;
  Bytes bytes;
  bool for_tools, for_services; // see needs.h
  bool is_in_place;             // it is also part of the pack's place, where it may be the server's secret
} PackSource;
typedef Array(PackSource) PackSources;

typedef struct Pack {
  Origin origin;   // its name and its trust
  uint64_t serial; // new at each reload
  char *folder; // NULL for the stock pack, which is embedded. In a page it is empty for the others. It may be a place
                // file
  Array(Program *) programs;
  Array(PackModule) modules;
  char *version;                      // NULL if it has none, and in a page
  Array(PackDependency) dependencies; // see dependencies.h; empty in a page
  // Its Lua files as they were when it was read, so that a bad save changes nothing. The operator's packs have none, as
  // their files are read when they are asked for.
  PackSources sources;
  // Its model files. Their bytes are empty, except in a page, where they are trees (wire/programs/trees.h).
  PackSources models;
  MediaFiles media; // read when it is put on the list
  Place place;
} Pack;

static inline Pack *pack_of(const Program *program) { return CONTAINER_OF(program->origin, Pack, origin); }

// The loaded packs, in order.
typedef Array(Pack *) PackList;
extern PackList packs;

// An empty pack with no name yet. A NULL folder is the stock pack.
Pack *pack_new(const char *folder);
// A pack with no manifest, for a `run` script, a spec file or the console: trusted, with `folder` as its root.
Pack *pack_for_operator(const char *folder);
// Adds a program that has only a name so far. Errors call its code by that name.
Program *pack_new_program(Pack *pack, ProgramKind kind, const char *name);
// Stops its processes, takes it off the list if it is there, and frees it.
void pack_free(Pack *pack);

// Puts a read pack on the list and numbers its tools. Fails on a clash of pack names or programs.
// On a clash of keys, the later tool loses its key, and the log says so. Starts nothing: see pack_start.
bool pack_add(Pack *pack, Problem *problem);
// Takes the tool's key away, and logs that `holder` has it.
void pack_drop_key(Program *tool, const char *holder);
// As pack_add, but in the place of `old`, which the caller then frees.
bool pack_replace(Pack *pack, const Pack *old, Problem *problem);

Pack *pack_named(const char *name);
// The loaded pack that was read from this folder, spelled the same way; or NULL.
Pack *pack_from(const char *folder);
// Finds a program by "name" or "pack/name", in any letter case. Where packs share a name, it means the program of the
// first of them, and the stock pack's last.
Program *pack_find_program(const char *name);
// The same, among tools alone, and among services alone.
Program *pack_find_tool(const char *name);
Program *pack_find_service(const char *name);
// The shortest name by which pack_find_tool finds this tool. It may be a temporary.
const char *pack_name_of_tool(const Program *tool);
// The origin that a Script's Pack property names: the operator's for "", or NULL if no such pack is loaded.
Origin *pack_origin_named(const char *name);

// Starts the pack's enabled services if it is trusted, and its enabled tools for every player who is in.
void pack_start(Pack *pack);
// Frees `old`, whose place `pack` has taken, and starts the new pack and whatever was running of the old one.
void pack_take_over(Pack *pack, Pack *old);
// Starts every pack's enabled tools for a player who has just joined.
void pack_start_tools(Editor *editor);

// The pack's saved Folder, which is made if it is missing.
Instance *pack_data(const Pack *pack);

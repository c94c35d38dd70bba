// Packs: a folder with a tools.lua, and the programs that it lists.
#pragma once
#include "base/bytes.h"
#include "edit/ladder.h"

typedef enum {
  PROGRAM_TOOL,    // once per player; writes a draft. A LocalScript is one too
  PROGRAM_SERVICE, // once per world; writes directly, and what it makes goes when it stops. A Script is one too
  PROGRAM_MAIN,    // a `run` script or a line of the console: keeps what it makes, as the operator
  PROGRAM_SPEC,    // keeps what it makes, with no owner
} ProgramKind;

// The program of services and Scripts, in the codes of their faults.
enum { SERVICE_PROGRAM = 0x9 };

typedef struct Pack Pack;

// How often a program has faulted lately, for one player or for none.
typedef struct {
  UserId player;
  double since;
  int errors;
  bool kept_off;
} FaultRecord;

typedef struct {
  Pack *pack;
  ProgramKind kind;
  char *name;
  char *path; // within the pack
  Id script;  // instead of a path: the Script or LocalScript
  int number; // the Q of its codes
  bool numbered_by_host;
  bool enabled;      // starts by itself: with the world if a service, on joining if a tool
  char *description; // this and the following are for tools; each may be NULL but `group`
  char *key;         // the name of an Enum.KeyCode item
  char *icon;        // SVG path data on a 24 by 24 grid, drawn as strokes
  char *group;       // tools of one group exclude each other
  char *window;      // tools that name one window are its tabs
  bool selects;
  Rights may;
  Array(FaultRecord) faults;
} Program;

typedef struct {
  char *name, *path;
} PackModule;

typedef struct {
  char *path;
  Bytes bytes;
} PackSource;

struct Pack {
  uint64_t serial; // new at each reload
  Text *name;
  char *folder; // NULL for the stock pack, which is embedded
  bool trusted;
  Array(Program *) programs;
  Array(PackModule) modules;
  Array(PackSource) sources;   // its Lua files as they were when it was read, so that a bad save changes nothing
  bool operators;              // from pack_for_operator, whose files are read when asked for
  struct Vm *tools, *services; // made when first needed
};

// The loaded packs, in order.
typedef Array(Pack *) PackList;
extern PackList packs;

// Reads a manifest without loading the pack or running any other code of it. A NULL folder is the stock pack.
Pack *pack_read(const char *folder, Problem *problem);
// A pack with no manifest, for a `run` script, a spec file or the console: trusted, with `folder` as its root.
Pack *pack_for_operator(const char *folder);
void pack_stop_processes(const Pack *pack);
// Stops its processes, takes it off the list if it is there, and frees it.
void pack_free(Pack *pack);

// Puts a read pack on the list and numbers its tools. Fails on a clash of pack names, tool names or programs.
// On a clash of keys, the later tool loses its key, and the log says so. Starts nothing: see manager_start_pack.
bool pack_add(Pack *pack, Problem *problem);
Pack *pack_named(const char *name);
// The loaded pack that was read from this folder, spelled the same way; or NULL.
Pack *pack_from(const char *folder);
// By "name" or "pack/name", in any letter case.
Program *pack_find_program(const char *name);

// Appends a file of the pack. Fails for a path that leads out of it, through a link too.
bool pack_read_file(const Pack *pack, const char *path, Bytes *out, Problem *problem);
// What errors call a file of the pack. The caller frees it.
char *pack_file_label(const Pack *pack, const char *path);
// Its saved folder, made if it is missing.
Instance *pack_data(const Pack *pack);

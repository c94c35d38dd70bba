// Programs, and what a process needs to know of where its program comes from.
#pragma once
#include "edit/ladder.h"

typedef enum {
  PROGRAM_TOOL,    // once per player; writes a draft. A LocalScript is one too, but writes its player's side
  PROGRAM_SERVICE, // once per world; writes directly, and what it makes goes when it stops. A Script is one too
  PROGRAM_MAIN,    // a `run` script or a line of the console: keeps what it makes, as the operator
  PROGRAM_SPEC,    // keeps what it makes, with no owner
} ProgramKind;

// The program of services and Scripts, in the codes of their faults.
enum { SERVICE_PROGRAM = 0x9 };

// The part of a pack that its processes depend on. Programs of one origin share its trust and its Lua states.
typedef struct {
  Text *name;
  bool trusted;
  bool operators;                       // it holds the operator's own code, and has no manifest
  struct SharedState *tools, *services; // each is opened when it is first needed
} Origin;

typedef struct {
  Origin *origin;
  ProgramKind kind;
  char *name;
  char *path;     // within the pack
  Id script;      // instead of a path: the Script or LocalScript
  bool is_place;  // instead of either: it runs no code, and its pack's place is in the world while it runs
  bool is_local;  // it is a LocalScript, or the keeper of one player's LocalScripts: see keeper.h
  bool is_roblox; // it is a script of Roblox code, which no number of errors stops
  int number;     // names it in the codes of its refusals and faults
  bool numbered_by_host;
  bool enabled;      // starts by itself: with the world if a service, on joining if a tool
  char *description; // this and the following are for tools; each may be NULL but `group`
  char *key;         // the name of an Enum.KeyCode item
  char *icon;        // SVG path data on a 24 by 24 grid, drawn as strokes
  char *group;       // tools of one group exclude each other
  char *window;      // tools that name one window are its tabs
  bool selects;
  Rights may;
} Program;

// The program gets a copy of the name.
Program *program_new(Origin *origin, ProgramKind kind, const char *name);
// Returns "pack/name", which the caller frees.
char *program_full_name(const Program *program);
// No process of it may be running.
void program_free(Program *program);

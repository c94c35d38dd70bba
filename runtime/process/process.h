// A process: one run of a program, with its own globals, threads, connections, instances and draft.
#pragma once
#include "base/allowance.h"
#include "lua/budget.h"
#include "lua/library.h"
#include "process/program.h"
#include <time.h>

typedef struct Process {
  uint64_t serial;
  Program *program;
  Editor *editor; // its player, if it is a tool
  Instance *self; // its BuildTool or Service: transient, its own, and held
  Instance *gui;  // a tool's Gui, likewise
  Draft draft;
  uint64_t step_token; // for its requests
  void *play;          // for the play layer, from `started` to `stopped`
  Actor actor;         // switched to while its code runs. Once the process has stopped, it acts as the host
  Budget budget;
  RandomState random;
  bool stopped;
  bool has_loaded; // of a keeper: game.Loaded has fired

  // Only the files of this folder use the rest.
  struct SharedState *state;
  lua_CFunction entry; // what its first thread calls, with `argument`
  void *argument;
  int globals, private_table; // registry references
  Link jobs, connections;
  Array(Id) made; // its transient instances, and some that are gone
  size_t made_after_pruning;
  Map overrides;          // see overrides.h
  Link hidden;            // see hidden.h
  size_t saved_destroyed; // how many saved instances it has destroyed
  time_t first_removal;   // when it first hid or destroyed a saved instance; 0 if it never has
  int closing_work;       // see closing.h
  Allowance output;       // of lines
  Allowance errors;       // of reports
} Process;

// The process whose code is running, or NULL. Inside a binding it is never NULL.
static inline Process *process_current(void) { return actor->process; }

// The live processes, oldest first.
typedef Array(Process *) ProcessList;
extern ProcessList processes;

// Callbacks by which the layers above follow processes. Any member may be NULL. None may run Lua code.
typedef struct {
  void (*started)(Process *process); // before its first line runs
  void (*stopped)(Process *process); // before its draft, Gui and instances go
  // A refusal or a fault. A fault's message names the file and line, and `traceback` is not NULL.
  void (*refused)(Process *process, const Refusal *refusal, const char *traceback);
  void (*printed)(Process *process, const char *text, size_t length, bool is_warning);
} ProcessWatcher;

void process_watch(const ProcessWatcher *watcher);
void process_unwatch(const ProcessWatcher *watcher);
// These tell every watcher.
void process_tell_started(Process *process);
void process_tell_stopped(Process *process);
void process_tell_refused(Process *process, const Refusal *refusal, const char *traceback);

static inline bool process_is_tool(const Process *process) { return process->program->kind == PROGRAM_TOOL; }
// Whether it is a LocalScript. It then is a tool too, but has no draft: what it changes stays on its player's side.
static inline bool process_is_local(const Process *process) { return process && process->program->is_local; }
size_t process_memory(const Process *process);

// Marks a new detached subtree as made by the process: sets its owner and whether it is transient.
void process_adopt(Process *process, Instance *root);
// Has a transient instance that has the process's maker go when the process stops. process_adopt does this too.
void process_remember(Process *process, const Instance *instance);
// Has a script run as the process's pack from now on.
void process_sign(const Process *process, Instance *script);
// Whether the process made the instance, and it goes when the process stops. The instance may be NULL.
bool process_made(const Process *process, const Instance *instance);
// Whether it is a tool's own instance, which the tool writes directly.
bool process_owns(const Process *process, const Instance *instance);
// Whether the process may be handed this instance at all.
bool process_sees(const Process *process, const Instance *instance);

// Hands a line of output to the watchers. On the real clock, lines are cut short and a flood is thinned.
void process_print(Process *process, const char *text, size_t length, bool is_warning);
// Pushes a table that lives as long as the process and that no script can reach.
void process_push_private(lua_State *L);
// The same for another process of the same Lua state.
void process_push_private_of(lua_State *L, Process *process);

// A request of that tool's, whose own instances have that maker.
Request program_request(const Program *program, Editor *editor, const Draft *draft, MakerId maker);
// These make a request from a tool's draft, and submit one. The draft is emptied either way, and watchers hear of a
// refusal.
Request process_request(Process *process);
bool process_commit(Process *process, const Request *request, Refusal *refusal);

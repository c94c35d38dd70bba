// What the files of script/ share.
#pragma once
#include "base/allowance.h"
#include "base/list.h"
#include "lua/budget.h"
#include "process/script.h"
#include "process/signal.h"
#include <time.h>

extern ScriptOptions script_options;

typedef struct {
  double budget_ms, tools_mb, tools_mb_per_player, services_mb, tick_share, faults_per_minute, scripts;
  double output_lines_per_second;
} ScriptLimits;
extern ScriptLimits script_limits;

// A Lua state, and the memory and time that its processes share.
typedef struct Vm {
  lua_State *L;
  const Pack *pack; // NULL for a trial
  Pool pool;
  size_t cap;
  Account *own;          // the libraries
  bool over_cap;         // budget_judge_memory has yet to look
  volatile int64_t debt; // microseconds of CPU beyond its share
  Link held;             // jobs put off until the debt is paid
  Link link;
  size_t process_count;
  lua_State *spare; // a thread that no script has seen, at the bottom of the main stack; or NULL
} Vm;

extern Link vms;

// With Lua's safe libraries, and no more.
Vm *vm_open(size_t cap);
void vm_set_cap(Vm *vm, size_t cap);
void vm_close(Vm *vm);

// Microseconds of CPU. The longest garbage collection is forgiven: whoever trips it may not have made the garbage.
typedef struct {
  volatile int64_t spent, forgiven;
} Meter;

typedef struct ProcessInside {
  Vm *vm;
  int globals; // a registry reference, as is the next
  int private_table;
  Link jobs, connections;
  Map loans;
  Link hidden;
  size_t saved_destroyed;
  time_t first_removal; // of a saved instance, hidden or destroyed; 0 if there was none
  Array(Id) made;
  size_t made_after_pruning;
  lua_CFunction entry;
  void *argument;

  // In microseconds. What others trigger gets a budget of its own each time, so nobody can use up another's.
  int64_t budget;
  Meter own, for_others;
  uint64_t period, last_trigger;

  bool condemned;
  Rung verdict;    // why: FAULT_TIME, FAULT_MEMORY, or RUNG_PASSED if it was only asked to stop
  char *traceback; // where it was when condemned

  Allowance output; // of lines
} ProcessInside;

// budget.c. Between begin and end, CPU time is the process's. `trigger` names another's signal, or is 0.
extern Process *budget_process;
void budget_start_sampling(void);
void budget_begin(Process *process, uint64_t trigger);
void budget_end(void);
void budget_new_period(void);
// The allocator sets this for each new Lua object, and each state reports the end of each collection.
extern volatile sig_atomic_t budget_allocated;
void budget_forgive_collection(const Vm *vm);
// Condemns the running process if it is over a limit, and says whether it is condemned. Runs no Lua.
bool budget_is_broken(void);
// Names the thread that now runs, or NULL, and returns the one before.
lua_State *budget_enter(lua_State *thread);
// Whether the allocator may fail: only inside a thread, where Lua can raise the error.
bool budget_refuse_allocation(void);
void budget_condemn(Process *process, Rung verdict);
void budget_collect(const Vm *vm);
// For each state that is over its cap, condemns the processes that hold most. Not inside a binding.
void budget_judge_memory(void);
// A condemned process that is not yet stopped, or NULL.
Process *budget_next_condemned(void);

// thread.c
// The stack as lines of "file:line: in what", innermost first, leaving out the host's own Lua. The caller frees it.
char *thread_traceback(lua_State *thread);
// As lua_resume, under the budget. Whatever the thread was waiting for is cancelled.
int thread_resume(lua_State *thread, lua_State *from, int arguments, int *results);
// An empty thread for one handler. Most end at once, and their thread then serves the next.
lua_State *thread_borrow(Vm *vm);
void thread_give_back(Vm *vm, lua_State *thread);
// Sees that the thread is never lent again.
void thread_retire(lua_State *thread);
void thread_open_coroutines(lua_State *L);

// A suspended thread, a start or a signal, waiting for its turn.
typedef struct Job {
  Link queue, of_process;
  Process *process; // NULL for a signal that has yet to reach its handlers
  void (*run)(struct Job *job);
  lua_State *thread;
  int reference;     // keeps the thread alive
  int arguments;     // already on its stack
  bool gets_elapsed; // it is resumed with the seconds since `since`
  int depth;         // how many jobs in a row have led to this one, with no wait in between
  double since, due;
  int64_t due_unit;
  size_t place_in_heap; // from 1; 0 when not there
  uint64_t ticket;      // of a parked thread; the serial number of a connection
  uint64_t awaited;     // the connection of a parked thread, which ends with the job
  uint64_t order;
  struct Firing *firing;
} Job;

// What a thread's extra space holds: the job that will resume it, THREAD_KILLED or NULL.
#define THREAD_KILLED ((Job *)&script_options)
static inline Job **thread_job(lua_State *thread) { return lua_getextraspace(thread); }

// scheduler.c
extern int job_depth;
Job *job_new(Process *process, void (*run)(Job *job));
void job_free(Job *job);
void job_make_ready(Job *job);
// Whether its jobs must be put off just now.
bool vm_is_slowed(const Vm *vm);
// Brackets all work done for a process: the second stops whoever was condemned meanwhile.
void job_begin(Process *process, uint64_t trigger);
void job_end(void);
// NULL once the thread has gone on.
Job *job_parked(uint64_t ticket);
// Resumes a parked thread at once with the firing's values.
void job_resume_parked(uint64_t ticket, const struct Firing *firing);
void scheduler_open(void);
void scheduler_close(void);

// alarms.c: the jobs that wait for a time, earliest first, then in the order of asking.
void alarms_add(Job *job);
void alarms_remove(Job *job);
Job *alarms_first(void);

// clock.c
void clock_open(void);
void clock_follow(double now);
void clock_tick(void);
double clock_next_work(void);
void clock_await(Job *job);
bool clock_is_awaited(void);
void clock_release_all(const Process *process);

// signal.c
typedef struct Firing {
  Signal signal;
  uint64_t serial; // connections made later do not hear it
  uint64_t cause;  // the serial number of the process that fired it, or 0
  UserId only_for;
  int references, count;
  Value values[];
} Firing;

Firing *firing_new(const Value *values, int count);
void firing_release(Firing *firing);
// Pushes the values, and counts them.
int firing_push(const Firing *firing, lua_State *thread);
// Starts fetching from memory what firing that event of these instances will need.
void signal_warm(const Id *instances, size_t count, EventId event);
size_t signal_waiting_threads(EventId event);
// Whether any of the event's named signals has a connection.
bool signal_has_names(Id instance, EventId event);
void signal_disconnect_process(Process *process);
void signal_disconnect_destroyed(void);
void signal_note_destroyed(Id id);
void signal_close(void);
void signal_observe_world(const Change *change); // changes.c

// process.c
Process *process_start(Program *program, Editor *editor, lua_CFunction entry, void *argument);
void process_stop(Process *process);
// Tells the watchers, and counts it against the program.
void process_fault(Process *process, Rung fault, const char *message, const char *traceback);
// Reports a condemned process's verdict, and stops it.
void process_execute_verdict(Process *process);
void process_free_stopped(void);
// What it did, and where.
void process_describe_verdict(const Process *process, Problem *problem);

void loans_give_back(Process *process);

// hidden.c
void hidden_open(void);
void hidden_close(void);
void hidden_update_notes(void);
void hidden_bring_back(Process *process);
// If the process destroyed saved instances and its stop has dropped unsaved ones, logs how to restore the first.
void hidden_report_replaced(const Process *process, size_t dropped);

// manager.c
void manager_count_fault(Process *process, Rung fault);
void manager_close(void);
size_t manager_player_count(void);
// The player whose Player instance or character this is.
Editor *manager_player_of(const Instance *holder);
Pack *pack_new(const char *folder);
bool pack_read_sources(Pack *pack, Problem *problem);
// As pack_add, but in the place of `old`, if given.
bool pack_put(Pack *pack, const Pack *old, Problem *problem);
void program_free(Program *program);
void pack_close_states(Pack *pack);

// scripts.c: Script and LocalScript instances.
void scripts_open(void);
void scripts_close(void);
// Starts and stops those that have changed.
void scripts_update(void);
// Has scripts_update look at every one again.
void scripts_reconsider(void);
// Drops the programs that run as this pack.
void scripts_forget(const Pack *pack);
void scripts_new_tick(void);

// launch.c. A compiled chunk would otherwise keep the globals of the last process that ran it.
void launch_release_chunks(Vm *vm);

// trial.c. Calls `function` with `argument` in a throwaway state that has no API, under a tool's limits.
bool trial_run(const char *what, lua_CFunction function, void *argument, Problem *problem);

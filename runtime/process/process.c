#include "lua/thread.h"
#include "process/inside.h"
#include "process/scheduler.h"
#include <lauxlib.h>
#include <string.h>

enum { OUTPUT_BURST_SECONDS = 10, OUTPUT_LINE_LIMIT = 4096 };

ProcessList processes;
static ProcessList stopped;
static Array(const ProcessWatcher *) watchers;

void process_watch(const ProcessWatcher *watcher) { array_push(&watchers, watcher); }

void process_unwatch(const ProcessWatcher *watcher) { array_remove_value(&watchers, watcher); }

size_t process_memory(const Process *process) {
  return process->stopped ? 0 : process->actor.host_memory->bytes + process->actor.lua_memory->bytes;
}

static bool is_made_by(const Process *process, const Instance *instance) {
  return instance && instance->transient && instance->maker == process->actor.maker;
}

bool process_owns(const Process *process, const Instance *instance) {
  return is_made_by(process, instance) && !instance_in_game(instance) && process_is_tool(process);
}

bool process_sees(const Process *process, const Instance *instance) {
  if (instance->public) return true;
  if (process_is_tool(process)) return process_owns(process, instance);
  bool is_a_tools_own = instance->transient && instance->owner > 0 && !instance_in_game(instance);
  bool is_hidden = is_a_tools_own && process->program->kind != PROGRAM_SPEC; // a spec looks at what a player is shown
  return !is_hidden && !class_has(instance->class, CLASS_INTERNAL);
}

static void remember(Process *process, const Instance *instance) {
  ProcessInside *inside = process->inside;
  if (inside->made.count > 2 * inside->made_after_pruning + 1024) {
    size_t kept = 0;
    array_each (id, &inside->made)
      if (is_made_by(process, world_find(*id))) inside->made.items[kept++] = *id;
    inside->made.count = inside->made_after_pruning = kept;
  }
  array_push(&inside->made, instance->id);
}

void process_sign(const Process *process, Instance *script) {
  const Pack *pack = process->program->pack;
  world_set_property(script, PROP_SCRIPT_PACK, pack->operators ? value_string("") : value_text(pack->name));
}

void process_adopt(Process *process, Instance *root) {
  ProgramKind kind = process->program->kind;
  UserId owner = kind == PROGRAM_SPEC ? OWNER_NOBODY : process->editor ? process->editor->id : OWNER_OPERATOR;
  instance_each_within (instance, root) {
    instance->owner = owner; // nobody can be watching it yet
    instance->transient = kind == PROGRAM_TOOL || kind == PROGRAM_SERVICE;
    if (instance->transient) remember(process, instance);
    if (!instance->is_part && instance_is_a(instance, CLASS_SOURCE_CONTAINER)) process_sign(process, instance);
  }
}

void process_push_private(lua_State *L) {
  int *reference = &process_current()->inside->private_table;
  if (*reference == LUA_NOREF) {
    lua_newtable(L);
    *reference = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, *reference);
}

static size_t cap_for(ProgramKind kind) {
  double megabytes = script_options.memory_mb;
  if (kind == PROGRAM_SERVICE) megabytes = script_limits.services_mb;
  if (kind == PROGRAM_TOOL)
    megabytes = script_limits.tools_mb + script_limits.tools_mb_per_player * (double)manager_player_count();
  return (size_t)(megabytes * (1 << 20));
}

static Vm *state_for(const Program *program) {
  Vm **vm = program->kind == PROGRAM_TOOL ? &program->pack->tools : &program->pack->services;
  // With no process left, only shared modules can be holding this much.
  if (*vm && !(*vm)->process_count && (*vm)->pool.bytes > (*vm)->cap) {
    vm_close(*vm);
    *vm = NULL;
  }
  if (!*vm) {
    lua_State *running = budget_enter(NULL);
    *vm = vm_open(cap_for(program->kind));
    (*vm)->pack = program->pack;
    script_options.api->open((*vm)->L, program->kind == PROGRAM_SPEC);
    budget_enter(running);
  }
  vm_set_cap(*vm, cap_for(program->kind));
  return *vm;
}

static Instance *make_held(Process *process, ClassId class) {
  Instance *instance = world_create(class);
  process_adopt(process, instance);
  instance->transient = true;
  world_hold(instance);
  return instance;
}

static void run_first_thread(Job *job) {
  Process *process = job->process;
  job_free(job);
  job_begin(process, 0);
  lua_State *main = process->inside->vm->L, *thread = lua_newthread(main);
  lua_pushcfunction(thread, process->inside->entry);
  lua_pushlightuserdata(thread, process->inside->argument);
  thread_run(thread, NULL, 1);
  lua_pop(main, 1);
  job_end();
}

static Author author_of(const Program *program, const Editor *editor) {
  UserId person = editor ? editor->id : program->kind == PROGRAM_MAIN ? OWNER_OPERATOR : 0;
  return (Author){person, program->pack->operators ? NULL : program->pack->name};
}

static Process *new_process(Program *program, Editor *editor) {
  static uint64_t last_serial;
  Process *process = must_alloc(sizeof *process);
  ProcessInside *inside = must_alloc(sizeof *inside);
  bool is_operators = program->kind == PROGRAM_MAIN || program->kind == PROGRAM_SPEC;
  *inside = (ProcessInside){.vm = state_for(program), .globals = LUA_NOREF, .private_table = LUA_NOREF};
  inside->budget = (int64_t)((is_operators ? script_options.budget_ms : script_limits.budget_ms) * 1000);
  inside->vm->process_count++;
  list_init(&inside->jobs);
  list_init(&inside->connections);
  list_init(&inside->hidden);
  *process = (Process){.serial = ++last_serial, .program = program, .editor = editor, .inside = inside};
  process->actor = (Actor){.author = author_of(program, editor),
                           .host_memory = account_open(&inside->vm->pool),
                           .lua_memory = account_open(&inside->vm->pool),
                           .random = &process->random,
                           .process = process};
  actor_register(&process->actor);
  return process;
}

Process *process_start(Program *program, Editor *editor, lua_CFunction entry, void *argument) {
  Process *process = new_process(program, editor);
  const Actor *before = actor_switch(&process->actor);
  process->inside->entry = entry;
  process->inside->argument = argument;
  array_push(&processes, process);
  process->self = make_held(process, editor ? CLASS_TOOL : CLASS_SERVICE);
  world_set_property(process->self, PROP_NAME, value_string(program->name));
  if (editor) process->gui = make_held(process, CLASS_GUI);
  job_make_ready(job_new(process, run_first_thread));
  actor_switch(before);
  array_each (watcher, &watchers)
    if ((*watcher)->started) (*watcher)->started(process);
  return process;
}

// What is saved, such as a player's block, must outlive a transient folder that it was put in.
static void rescue_saved(const Instance *root) {
  for (Instance *item = root->first_child, *next; item; item = next) {
    next = item->transient ? instance_next(item, root) : instance_after(item, root);
    if (!item->transient) world_set_parent(item, root->parent);
  }
}

static void destroy_what_it_made(Process *process) {
  size_t in_game = 0;
  array_each (id, &process->inside->made) {
    const Instance *instance = world_find(*id);
    in_game += is_made_by(process, instance) && instance_in_game(instance);
  }
  hidden_report_replaced(process, in_game);
  array_each (id, &process->inside->made) {
    Instance *instance = world_find(*id);
    if (!is_made_by(process, instance) || instance->destroyed) continue;
    if (instance_in_game(instance)) rescue_saved(instance);
    world_destroy(instance);
  }
  array_free(&process->inside->made);
  world_release(process->self);
  if (process->gui) world_release(process->gui);
}

static void release_lua(Process *process) {
  ProcessInside *inside = process->inside;
  while (!list_is_empty(&inside->jobs)) job_free(CONTAINER_OF(inside->jobs.next, Job, of_process));
  signal_disconnect_process(process);
  luaL_unref(inside->vm->L, LUA_REGISTRYINDEX, inside->globals);
  luaL_unref(inside->vm->L, LUA_REGISTRYINDEX, inside->private_table);
  launch_release_chunks(inside->vm);
  inside->vm->process_count--;
  account_close(process->actor.lua_memory);
}

static void unlist(const Process *process) {
  size_t at = processes.count - 1;
  while (processes.items[at] != process) at--;
  memmove(&processes.items[at], &processes.items[at + 1], (--processes.count - at) * sizeof(Process *));
}

void process_stop(Process *process) {
  if (process->stopped) return;
  if (process == budget_process) {
    budget_condemn(process, RUNG_PASSED);
    return;
  }
  const Actor *before = actor_switch(NULL);
  unlist(process);
  process->stopped = true;
  array_each (watcher, &watchers)
    if ((*watcher)->stopped) (*watcher)->stopped(process);
  release_lua(process);
  clock_release_all(process);
  loans_give_back(process);
  hidden_bring_back(process);
  draft_clear(&process->draft);
  destroy_what_it_made(process);
  account_leave_pool(process->actor.host_memory);
  account_close(process->actor.host_memory);
  actor_unregister(&process->actor);
  process->actor = (Actor){.process = process};
  array_push(&stopped, process);
  actor_switch(before);
}

void process_free_stopped(void) {
  array_each (process, &stopped) {
    free((*process)->inside->traceback);
    free((*process)->inside);
    free(*process);
  }
  stopped.count = 0;
}

static void tell_refusal(Process *process, const Refusal *refusal, const char *traceback) {
  array_each (watcher, &watchers)
    if ((*watcher)->refused) (*watcher)->refused(process, refusal, traceback);
}

void process_fault(Process *process, Rung fault, const char *message, const char *traceback) {
  Refusal refusal;
  refusal_begin(&refusal, process->program->number, fault);
  problem_set(&refusal.problem, "%s", message);
  draft_clear(&process->draft);
  tell_refusal(process, &refusal, traceback);
  manager_count_fault(process, fault);
  if (fault != FAULT_ERROR) process_stop(process);
}

void process_describe_verdict(const Process *process, Problem *problem) {
  const ProcessInside *inside = process->inside;
  const char *traceback = inside->traceback ? inside->traceback : "", *place_end = strstr(traceback, " in ");
  const Program *program = process->program;
  if (inside->verdict == FAULT_TIME)
    problem_set(problem, "it ran for more than %g ms without yielding", (double)inside->budget / 1000);
  else
    problem_set(problem, "it held the most memory when the limit of %zu MB was reached", inside->vm->cap >> 20);
  bool in_pack = program->pack && !program->pack->operators;
  problem_set(problem, "%.*s%s%s%s was stopped: %s", place_end ? (int)(place_end - traceback) + 1 : 0, traceback,
              program->name, in_pack ? " of the pack " : "", in_pack ? program->pack->name->bytes : "",
              problem->message);
}

void process_execute_verdict(Process *process) {
  ProcessInside *inside = process->inside;
  Problem problem;
  process_describe_verdict(process, &problem);
  if (inside->verdict)
    process_fault(process, inside->verdict, problem.message, inside->traceback ? inside->traceback : "");
  process_stop(process);
  if (inside->verdict == FAULT_MEMORY) {
    budget_collect(inside->vm);
    vm_set_cap(inside->vm, inside->vm->cap);
  }
}

static bool may_print(ProcessInside *inside, const char **text, size_t *length) {
  static const char notice[] = "(it prints too much, so some lines are left out)";
  double rate = script_limits.output_lines_per_second, room = rate * OUTPUT_BURST_SECONDS;
  if (allowance_drain(&inside->output, scheduler_now(), rate) >= room) return false;
  if (*length > OUTPUT_LINE_LIMIT) *length = OUTPUT_LINE_LIMIT;
  if (++inside->output.used < room) return true;
  inside->output.used += rate; // a second of silence
  *text = notice;
  *length = sizeof notice - 1;
  return true;
}

void process_print(Process *process, const char *text, size_t length, bool is_warning) {
  if (script_options.serving && !may_print(process->inside, &text, &length)) return;
  array_each (watcher, &watchers)
    if ((*watcher)->printed) (*watcher)->printed(process, text, length, is_warning);
}

Request process_request(Process *process) {
  const Program *program = process->program;
  return (Request){.editor = process->editor,
                   .draft = &process->draft,
                   .program = program->number,
                   .may = &program->may,
                   .pack = program->pack->name,
                   .trusted = program->pack->trusted,
                   .maker = process->actor.maker,
                   .now = scheduler_now()};
}

bool process_commit(Process *process, const Request *request, Refusal *refusal) {
  bool passed = ladder_submit(request, refusal);
  draft_clear(&process->draft);
  if (!passed) tell_refusal(process, refusal, NULL);
  return passed;
}

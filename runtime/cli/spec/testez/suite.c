#include "cli/spec/testez/suite.h"
#include "api/api.h"
#include "api/globals.h"
#include "api/sim/sim.h"
#include "api/task.h"
#include "base/assets.h"
#include "base/log.h"
#include "cli/spec/testez/immediate.h"
#include "cli/spec/testez/starter.h"
#include "cli/spec/timeout.h"
#include "cli/walk.h"
#include "lua/compile.h"
#include "lua/own_lua.h"
#include "process/scheduler.h"

#define OWN_FOLDER "runtime/cli/spec/testez/"

enum { FAILURE_SIZE_LIMIT = 16 << 10, STACK_DEPTH_SEARCHED = 200, IDLE_TICK_LIMIT = 600 * 60, RUN_LIMIT = 100 };

// A case, a group's hooks, the loading of a file or the starter.
typedef struct {
  char *key, *file, *name, *place;
  clock_t started;
  int idle_ticks;
  bool is_reported;
} Step;

static struct Suite {
  const SuiteFiles *files;
  const SpecOptions *options;
  Report *report;
  Paths reported;                   // the keys of steps
  char *label_prefix, *path_prefix; // see TestezSuite
  Step step;
  Id starter;
  Process *process;
  Problem stop; // the limit that the process broke; empty if none
  bool over, finished, timed_out;
} suite;

static void note_timeout(int signal) {
  (void)signal;
  suite.over = suite.timed_out = true;
}

static void set_step(const char *key, const char *file, const char *name, const char *place) {
  free(suite.step.key);
  free(suite.step.file);
  free(suite.step.name);
  free(suite.step.place);
  suite.step = (Step){0};
  if (!key) return;
  suite.step = (Step){must_strdup(key), must_strdup(file), must_strdup(name), must_strdup(place), clock(), 0, false};
  suite.over = suite.timed_out = false;
  report_case(suite.report, file, name);
  timeout_set(suite.options->timeout, note_timeout);
}

static void report_step(const char *failure, bool pending) {
  Step *step = &suite.step;
  const Bytes *text = &(Bytes){0};
  if (failure)
    array_each (file, suite.files)
      if (strcmp(file->name, step->file) == 0) text = &file->text;
  char *cut = failure ? must_format("%.*s", FAILURE_SIZE_LIMIT, failure) : NULL;
  double seconds = (double)(clock() - step->started) / CLOCKS_PER_SEC;
  report_add(suite.report, (Result){step->file, step->name, cut, pending, seconds}, text);
  free(cut);
  array_push(&suite.reported, must_strdup(step->key));
  step->is_reported = true;
}

// Cases follow each other without yielding, so each is given the budget anew.
static int l_begin(lua_State *L) {
  budget_check(L);
  set_step(luaL_checkstring(L, 1), luaL_checkstring(L, 2), luaL_checkstring(L, 3), luaL_optstring(L, 4, ""));
  budget_end();
  budget_new_period();
  budget_begin(&process_current()->budget, 0);
  return 0;
}

static int l_report(lua_State *L) {
  budget_check(L);
  report_step(lua_tostring(L, 1), lua_toboolean(L, 2));
  return 0;
}

static int l_finish(lua_State *L) {
  (void)L;
  suite.over = suite.finished = true;
  return 0;
}

static void push_own_file(lua_State *L, const char *name) {
  const Asset *asset = asset_find(lua_pushfstring(L, OWN_FOLDER "%s.lua", name));
  lua_pop(L, 1);
  launch_push_source(L, asset->name, asset->bytes, asset->length);
}

static int l_load(lua_State *L) {
  push_own_file(L, luaL_checkstring(L, 1));
  return 1;
}

static const char *file_of(const Instance *script) { return instance_property(script, PROP_SCRIPT_FILE).text->bytes; }

static int l_file_of(lua_State *L) {
  const Instance *script = api_to_instance(L, 1);
  lua_pushstring(L, script ? file_of(script) : "");
  return 1;
}

static int l_compile_script(lua_State *L) {
  const Instance *script = api_to_instance(L, 1);
  luaL_argexpected(L, script, 1, "a script");
  const Text *source = instance_property(script, PROP_SOURCE).text;
  if (!compile_as(L, globals_dialect(NULL, script), file_of(script), source->bytes, source->length))
    return lua_error(L);
  globals_push(L, pack_of(process_current()->program), NULL, script);
  lua_pushvalue(L, -1);
  lua_setupvalue(L, -3, 1);
  return 2;
}

static int l_globals_of(lua_State *L) {
  const char *name;
  for (int i = 1; (name = lua_getupvalue(L, 1, i)); i++, lua_pop(L, 1))
    if (strcmp(name, "_ENV") == 0 && lua_istable(L, -1)) return 1;
  return 0;
}

static int l_frames(lua_State *L) {
  lua_Unsigned limit = (lua_Unsigned)luaL_checkinteger(L, 1);
  lua_newtable(L);
  lua_Debug frame;
  for (int level = 1; level < STACK_DEPTH_SEARCHED && lua_rawlen(L, -1) < limit && lua_getstack(L, level, &frame);
       level++) {
    lua_getinfo(L, "Sl", &frame);
    const char *file = dialect_file_of_chunk(frame.source);
    if (strcmp(file, OWN_FOLDER "main.lua") == 0) break; // Beyond it lies only the starter.
    if (frame.currentline <= 0 || asset_find(file)) continue;
    lua_newtable(L);
    own_lua_set_string(L, "file", file);
    own_lua_set_string(L, "short_file", frame.short_src);
    own_lua_set_integer(L, "line", frame.currentline);
    own_lua_append(L);
  }
  return 1;
}

static const luaL_Reg host_functions[] = {
    {"begin", l_begin},     {"report", l_report}, {"finish", l_finish},         {"load", l_load},
    {"file_of", l_file_of}, {"frames", l_frames}, {"globals_of", l_globals_of}, {"compile_script", l_compile_script},
    {NULL, NULL},
};

// Pushes a TestezSuite.
static void push_suite(lua_State *L) {
  lua_newtable(L);
  lua_newtable(L);
  array_each (file, suite.files) {
    lua_pushfstring(L, "%s%s", suite.label_prefix, suite_path_of(file));
    lua_pushstring(L, file->name);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, "paths");
  lua_newtable(L);
  array_each (key, &suite.reported) own_lua_set_boolean(L, *key, true);
  lua_setfield(L, -2, "reported");
  own_lua_set_string(L, "label_prefix", suite.label_prefix);
  own_lua_set_string(L, "path_prefix", suite.path_prefix);
  own_lua_set_string(L, "filter", suite.options->filter);
  api_push_instance(L, world_find(suite.starter));
  lua_setfield(L, -2, "starter");
  globals_push(L, pack_of(process_current()->program), "testez.luau", NULL);
  lua_setfield(L, -2, "globals");
}

static int start(lua_State *L) {
  push_own_file(L, "main");
  luaL_newlib(L, host_functions);
  push_suite(L);
  lua_callk(L, 2, 0, 0, api_return_nothing);
  return 0;
}

// As in Roblox, an error in another thread or script is shown, and fails no case.
static void note_fault(Process *process, const Refusal *refusal, const char *traceback) {
  if (!traceback || suite.finished) return;
  Problem fault = refusal->problem;
  size_t length = strlen(suite.label_prefix);
  if (strncmp(fault.message, suite.label_prefix, length) == 0)
    problem_set(&fault, "%s%s", suite.path_prefix, refusal->problem.message + length);
  if (process == suite.process && refusal->severity == SEVERITY_FATAL)
    suite.stop = fault;
  else
    log_event("an error outside the case's own thread: %s", fault.message);
}

static void note_stop(Process *process) {
  if (process != suite.process) return;
  suite.process = NULL;
  suite.over = true;
}

static void report_unfinished(void) {
  Problem reason = suite.stop;
  if (!*reason.message) spec_explain_stall(suite.options, suite.timed_out, &reason);
  char *failure = must_format("%s%s%s", reason.message, *suite.step.place ? "\nfrom " : "", suite.step.place);
  report_step(failure, false);
  free(failure);
}

// When none of the suite's threads is due, a handler of Heartbeat or another script may yet wake one.
static void run_steps(void) {
  host_run(&suite.over);
  while (!suite.over && isfinite(host_next_work()) && suite.step.idle_ticks++ < IDLE_TICK_LIMIT) {
    host_tick(fmax(host_next_work(), scheduler_now() + TICK_SECONDS));
    host_run(&suite.over);
  }
}

// Returns whether there is more to run, because a step did not end.
static bool run_once(void) {
  static const ProcessWatcher watcher = {.refused = note_fault, .stopped = note_stop};
  const Source *first = suite.files->items;
  *suite.stop.message = 0;
  library_seed((uint64_t)suite.options->seed);
  spec_reset_host(suite.options);
  suite.starter = instance_id(starters_disable());
  process_watch(&watcher);
  set_step("", first->name, "starting the project", "");
  scheduler_settle();
  Program *program = source_program(&(Source){"the suite", first->path, first->root, true, {0}}, PROGRAM_SPEC);
  suite.process = launch_process(program, start, NULL);
  immediate_set_process(suite.process);
  run_steps();
  immediate_set_process(NULL);
  timeout_set(0, note_timeout);
  bool can_go_on = !suite.finished && *suite.step.key && !suite.step.is_reported;
  if (!suite.finished) report_unfinished();
  process_unwatch(&watcher);
  pack_free(pack_of(program));
  sim_reset();
  return can_go_on;
}

static void set_prefixes(const char *root) {
  char *here = realpath(".", NULL), *prefix = must_format("%s/", root);
  size_t length = here ? strlen(here) : 0;
  bool is_under_here = here && strncmp(prefix, here, length) == 0 && prefix[length] == '/';
  suite.path_prefix = must_strdup(is_under_here ? prefix + length + 1 : prefix);
  suite.label_prefix = must_format("%s/", pack_from(root)->origin.name->bytes);
  free(prefix);
  free(here);
}

static void report_project(const char *step, const char *failure) {
  report_add(suite.report, (Result){suite.files->items->name, step, failure, false, 0}, &(Bytes){0});
}

void suite_run(const SuiteFiles *files, const SpecOptions *options, Report *report) {
  suite = (struct Suite){.files = files, .options = options, .report = report};
  HostOptions host;
  Problem problem;
  bool opened = spec_open_host(&host, files->items->root, options, &problem);
  if (opened) set_prefixes(files->items->root);
  // A case whose name differs each time is never passed over.
  int runs = 0;
  while (opened && runs < RUN_LIMIT && run_once()) runs++;
  if (runs == RUN_LIMIT) report_project("running the project", "too many cases never ended, so the rest were not run");
  if (!opened || !host_close(&problem)) report_project("loading the project", problem.message);
  array_free(&host.packs);
  set_step(NULL, NULL, NULL, NULL);
  paths_free(&suite.reported);
  free(suite.label_prefix);
  free(suite.path_prefix);
}

#include "cli/spec/case.h"
#include "api/services/data_store.h"
#include "api/sim/sim.h"
#include "base/assets.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/source.h"
#include "cli/spec/compile_cache.h"
#include "cli/spec/testez/starter.h"
#include "cli/spec/timeout.h"
#include "lua/compile.h"
#include "lua/library.h"
#include "pack/manifest.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include <lauxlib.h>
#include <strings.h>
#include <time.h>

enum { CASE_LIMIT = 100000, FAILURE_SIZE_LIMIT = 16 << 10, TRACE_DEPTH = 40 };
static const char runner[] = "runtime/cli/spec/runner.lua";

// One run of a file, which either lists its cases or runs one of them.
typedef struct {
  const Source *source;
  const SpecOptions *options;
  const Bytes *key; // NULL to list
  Cases cases;
  size_t found;
  Process *process;
  Bytes failure;
  Problem last_refusal; // of a tool's commit; empty if there was none
  bool over, finished, timed_out;
} Run;

static Run run;
static const Pack *under_test; // of the open host; NULL if the last to load stands in

static void add_failure(const char *message, const char *trace) {
  if (run.failure.length > FAILURE_SIZE_LIMIT) return;
  if (run.failure.length) bytes_put_byte(&run.failure, '\n');
  bytes_put(&run.failure, message, strnlen(message, FAILURE_SIZE_LIMIT));
  if (trace && *trace && *trace != '\n') bytes_put_byte(&run.failure, '\n');
  if (trace) bytes_put(&run.failure, trace, strnlen(trace, FAILURE_SIZE_LIMIT));
}

static bool is_users_code(const lua_Debug *frame) {
  return frame->currentline > 0 && strcmp(frame->short_src, runner) != 0 &&
         strncmp(frame->short_src, "luassert/", strlen("luassert/")) != 0;
}

// The message handler of a case: records the error, and those of the user's lines that it does not name itself.
static int l_fail(lua_State *L) {
  size_t length;
  const char *message = library_tolstring(L, 1, &length);
  luaL_Buffer trace;
  luaL_buffinit(L, &trace);
  lua_Debug frame;
  for (int level = 1; level < TRACE_DEPTH && lua_getstack(L, level, &frame) && lua_getinfo(L, "Sl", &frame); level++) {
    char line[LUA_IDSIZE + 32];
    int size = snprintf(line, sizeof line, "\nfrom %s:%d", frame.short_src, frame.currentline),
        skip = strlen("\nfrom ");
    bool named = strncmp(message, line + skip, (size_t)(size - skip)) == 0 && message[size - skip] == ':';
    if (is_users_code(&frame) && !named) luaL_addstring(&trace, line);
  }
  luaL_pushresult(&trace);
  add_failure(message, lua_tostring(L, -1));
  return 0;
}

static int l_found(lua_State *L) {
  size_t length;
  const char *key = luaL_checklstring(L, 1, &length), *name = luaL_checkstring(L, 2);
  if (run.found++ == CASE_LIMIT) return luaL_error(L, "a spec file may have at most %d cases", CASE_LIMIT);
  if (run.options->filter && !strcasestr(name, run.options->filter)) return 0;
  Case item = {.name = must_strdup(name), .pending = lua_toboolean(L, 3)};
  bytes_put(&item.key, key, length);
  array_push(&run.cases, item);
  return 0;
}

static int l_compile_file(lua_State *L) {
  source_push(L, run.source);
  return 1;
}

// Compiles a file of luassert, with the libraries that the sandbox lacks as its arguments.
// Returns nothing if there is no such file.
static int l_compile_module(lua_State *L) {
  const Asset *asset = asset_find(luaL_checkstring(L, 1));
  if (!asset) return 0;
  const char *text = lua_pushfstring(L, "local require, debug, io, package = ...; %s", asset->bytes);
  launch_push_source(L, asset->name, text, strlen(text));
  return 1;
}

// This is as much of debug.getinfo as luassert uses, to name its caller's line and to describe a function.
static int l_getinfo(lua_State *L) {
  lua_Debug frame;
  bool of_function = lua_isfunction(L, 1);
  lua_settop(L, 1);
  if (!of_function && !lua_getstack(L, (int)luaL_checkinteger(L, 1), &frame)) return 0;
  lua_getinfo(L, of_function ? ">S" : "S", &frame);
  lua_createtable(L, 0, 2);
  lua_pushstring(L, frame.short_src);
  lua_setfield(L, -2, "source");
  lua_pushinteger(L, frame.linedefined);
  lua_setfield(L, -2, "linedefined");
  return 1;
}

static const luaL_Reg runner_functions[] = {
    {"fail", l_fail},       {"found", l_found}, {"compile_file", l_compile_file}, {"compile_module", l_compile_module},
    {"getinfo", l_getinfo}, {NULL, NULL},
};

static int finish(lua_State *L, int status, lua_KContext context) {
  (void)L;
  (void)status;
  (void)context;
  run.over = run.finished = true;
  return 0;
}

static int start(lua_State *L) {
  const Asset *asset = asset_find(runner);
  launch_push_source(L, runner, asset->bytes, asset->length);
  luaL_newlib(L, runner_functions);
  launch_push_globals(L);
  lua_pushglobaltable(L);
  if (run.key) lua_pushlstring(L, (const char *)run.key->data, run.key->length);
  lua_callk(L, run.key ? 4 : 3, 0, 0, finish);
  return finish(L, LUA_OK, 0);
}

static bool came_with_world(const Program *program) {
  const WorldCopy *world = run.options->world;
  if (!world) return false;
  array_each (pack, &world->packs)
    if (pack_from(pack->folder) == pack_of(program)) return true;
  return program->script && program->script < world->first_new_id;
}

// A tool's faults go to its player, where a case can read them.
static void note_fault(Process *process, const Refusal *refusal, const char *traceback) {
  if (!traceback && refusal->severity == SEVERITY_WARNING)
    problem_set(&run.last_refusal, "The last refusal was 0x%X: %s", (unsigned)refusal->code, refusal->problem.message);
  if (!traceback || process_is_tool(process)) return;
  if (!came_with_world(process->program))
    add_failure(refusal->problem.message, traceback);
  else if (run.key)
    log_event("an error in the world's own code: %s", refusal->problem.message);
}

static void note_stop(Process *process) {
  if (process != run.process) return;
  run.process = NULL;
  run.over = true;
}

static void note_timeout(int signal) {
  (void)signal;
  run.over = run.timed_out = true;
}

void spec_explain_stall(const SpecOptions *options, bool timed_out, Problem *reason) {
  if (timed_out)
    problem_set(reason, "still running after %g s (see --timeout)", options->timeout);
  else
    problem_set(reason, "it waits for something that never happens");
}

static void explain_ending(void) {
  Problem problem;
  if (sim_unread_failure(&problem)) add_failure(problem.message, NULL);
  if (run.failure.length && *run.last_refusal.message) add_failure(run.last_refusal.message, NULL);
  if (run.finished || (run.failure.length && !run.timed_out)) return;
  spec_explain_stall(run.options, run.timed_out, &problem);
  add_failure(problem.message, NULL);
}

// Returns what went wrong, for the caller to free, or NULL.
static char *run_once(const Bytes *key) {
  static const ProcessWatcher watcher = {.refused = note_fault, .stopped = note_stop};
  run.key = key;
  run.failure = (Bytes){0};
  *run.last_refusal.message = 0;
  run.over = run.finished = run.timed_out = false;
  library_seed((uint64_t)run.options->seed);
  compile_cache = &spec_compile_cache;
  spec_reset_host(run.options);
  starters_disable();
  process_watch(&watcher);
  timeout_set(run.options->timeout, note_timeout);
  scheduler_settle(); // The packs' services finish starting before the case looks at their world.
  Program *program = source_program(run.source, PROGRAM_SPEC);
  run.process = launch_process(program, start, NULL);
  host_run(&run.over);
  timeout_set(0, note_timeout);
  explain_ending();
  process_unwatch(&watcher);
  pack_free(pack_of(program));
  sim_reset();
  compile_cache = NULL;
  if (run.failure.length) bytes_put_byte(&run.failure, 0);
  return (char *)run.failure.data;
}

static void run_case(const Case *item, Report *report) {
  report_case(report, run.source->name, item->name);
  clock_t started = clock();
  char *failure = item->pending ? NULL : run_once(&item->key);
  double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
  report_add(report, (Result){run.source->name, item->name, failure, item->pending, seconds}, &run.source->text);
  free(failure);
}

static void list_and_run_cases(Report *report) {
  const Source *source = run.source;
  char *failure = run_once(NULL);
  if (failure) report_add(report, (Result){source->name, "loading the file", failure, false, 0}, &source->text);
  size_t most = failure ? 0 : report->relay ? report->relay->listed(&run.cases) : SIZE_MAX;
  for (size_t i = 0; i < run.cases.count && i < most; i++) run_case(&run.cases.items[i], report);
  cases_free(&run.cases);
  free(failure);
}

static bool is_same_folder(const char *typed, const char *resolved) {
  char *path = realpath(typed, NULL);
  bool same = path && strcmp(path, resolved) == 0;
  free(path);
  return same;
}

bool spec_is_stock_folder(const char *folder) {
  Problem problem; // If reading fails, opening the host fails in the same way, and reports it.
  Pack *pack = pack_read(folder, &problem);
  bool is_stock = pack && strcmp(pack->origin.name->bytes, "stock") == 0;
  if (pack) pack_free(pack);
  return is_stock;
}

static bool is_named(const char *folder, const char *name) {
  Pack *pack = pack_read_to_load(folder, false, &(Problem){0});
  bool same = pack && strcasecmp(pack->origin.name->bytes, name) == 0;
  if (pack) pack_free(pack);
  return same;
}

// A pack under test takes the place of the world's pack of that name.
static void add_installed_packs(HostOptions *host, const char *own, const SpecOptions *options) {
  array_each (pack, &options->world->packs) {
    bool is_replaced = own && is_named(own, pack->name);
    array_each (folder, &options->host.packs) is_replaced = is_replaced || is_named(*folder, pack->name);
    if (!is_replaced) array_push(&host->packs, pack->folder);
  }
}

bool spec_open_host(HostOptions *host, const char *own, const SpecOptions *options, Problem *problem) {
  *host =
      (HostOptions){.frozen_time = true, .budget_ms = options->host.budget_ms, .memory_mb = options->host.memory_mb};
  if (options->world) add_installed_packs(host, own, options);
  size_t installed = host->packs.count;
  array_each (folder, &options->host.packs)
    array_push(&host->packs, own && is_same_folder(*folder, own) ? own : *folder);
  if (own) array_push(&host->packs, own); // A folder that is listed twice is loaded once.
  if (!native_open(host, problem)) return false;
  under_test = host->packs.count > installed ? pack_from(host->packs.items[host->packs.count - 1]) : NULL;
  for (size_t i = 0; i < installed; i++)
    array_each (pack, &options->world->packs)
      if (pack->folder == host->packs.items[i]) pack_from(pack->folder)->origin.trusted = pack->is_trusted;
  return true;
}

void spec_reset_host(const SpecOptions *options) {
  host_reset_with(options->world ? options->world->furnish : world_furnish);
  if (options->world) scripts_start_saved();
  spec_choose_pack(under_test);
}

static bool run_in_host(const Cases *cases, Report *report, Problem *problem) {
  HostOptions host;
  const char *own = run.source->in_pack && !spec_is_stock_folder(run.source->root) ? run.source->root : NULL;
  bool opened = spec_open_host(&host, own, run.options, problem);
  if (opened && !cases) list_and_run_cases(report);
  if (opened && cases)
    array_each (item, cases) run_case(item, report);
  bool closed = opened && host_close(problem);
  array_free(&host.packs);
  return closed;
}

void spec_run_file(const char *path, const Cases *cases, const SpecOptions *options, Report *report) {
  Source source;
  Problem problem;
  bool opened = source_open(&source, path, &problem);
  run = (Run){.source = &source, .options = options};
  if (!opened || !run_in_host(cases, report, &problem))
    report_add(report, (Result){path, "loading the file", problem.message, false, 0}, &(Bytes){0});
  if (opened) source_close(&source);
  run.source = NULL;
}

#include "base/log.h"
#include "cli/native.h"
#include "cli/options.h"
#include "cli/profiler/profiler.h"
#include "cli/source.h"
#include "pack/pack.h"
#include "process/scripts.h"
#include "store/store.h"
#include <lauxlib.h>

static HostOptions host = {.play_seconds = DEFAULT_PLAY_SECONDS};
static Source script;
static bool faulted;

// A fault in a service that came with the world is shown, but it is not the script's failure.
static void note_fault(Process *process, const Refusal *refusal, const char *traceback) {
  (void)refusal;
  if (traceback && !host_is_installed(pack_of(process->program))) faulted = true;
}

static int finish(lua_State *L, int status, lua_KContext context) {
  (void)L;
  (void)status;
  (void)context;
  return 0;
}

static int start(lua_State *L) {
  const Words *operands = lua_touserdata(L, 1);
  luaL_checkstack(L, (int)operands->count + LUA_MINSTACK, "too many arguments");
  source_push(L, &script);
  for (size_t at = 1; at < operands->count; at++) lua_pushstring(L, operands->items[at]);
  lua_callk(L, (int)operands->count - 1, 0, 0, finish);
  return 0;
}

static bool run_script(const Words *operands, Problem *problem) {
  static const ProcessWatcher watcher = {.refused = note_fault};
  if (!native_open(&host, problem)) return false;
  store_hold();
  process_watch(&watcher);
  scripts_update(); // A place's Scripts start before the file, as services do.
  Program *program = source_program(&script, PROGRAM_MAIN);
  launch_process(program, start, (void *)operands);
  bool finished = host_run(NULL) || fail(problem, "the changes are not saved: %s", store_failure());
  process_unwatch(&watcher);
  pack_free(pack_of(program));
  if (finished && !faulted) store_release();
  return host_close(finished ? problem : &(Problem){0}) && finished;
}

static int run(const Words *operands) {
  Problem problem;
  if (!source_open(&script, operands->items[0], &problem)) return command_failed(&problem);
  bool ran = run_script(operands, &problem);
  source_close(&script);
  if (!ran) return command_failed(&problem);
  if (faulted && host.world) log_event("blockyard: the run failed, so none of its changes to %s are saved", host.world);
  return faulted ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run_profiled(const Words *operands) { return profiler_run(run, operands); }

const Command run_command = {
    "run",
    "FILE [-- ARGS]",
    "Run a Lua file against a world",
    "FILE runs as a server script, with ARGS in '...', until its own threads have\n"
    "ended. The clock is virtual, so task.wait(3600) takes no real time. If a thread\n"
    "fails or is stopped, the exit status is 1 and the world is left as it was.",
    1,
    -1,
    (const Option[]){
        OPTION_WORLD(&host.world),
        OPTION_PACK(&host.packs),
        OPTION_PLAY(&host.play_seconds),
        OPTION_BUDGET(&host.budget_ms),
        OPTION_MEMORY(&host.memory_mb),
        OPTION_PROFILE,
        {0},
    },
    run_profiled,
};

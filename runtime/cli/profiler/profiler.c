#include "cli/profiler/profiler.h"
#include "base/log.h"
#include "cli/output_file.h"
#include "lua/budget.h"
#include "lua/dialect.h"
#include "lua/own_lua.h"
#include "lua/traceback.h"
#include "process/turn.h"
#include <limits.h>

#define SAMPLES "runtime.cli.profiler.samples"

enum { MOST_FRAMES = 64, LONGEST_NAME = 200, VALUES_PER_FRAME = 4 };

bool option_profile;
const char *option_profile_file, *profiler_folder;

static lua_State *samples; // NULL while the profiler is off

// A script chooses these names, and they may be of any length.
static void push_name(const char *name) {
  if (name)
    lua_pushlstring(samples, name, strnlen(name, LONGEST_NAME));
  else
    lua_pushboolean(samples, false);
}

// See samples.add for the values. The host's functions, in C or in Lua, have no file.
static void push_frame(const lua_Debug *frame) {
  bool is_scripts = traceback_is_scripts(frame);
  push_name(is_scripts && traceback_is_main_chunk(frame) ? "main chunk" : frame->name);
  push_name(is_scripts ? dialect_file_of_chunk(frame->source) : NULL);
  lua_pushinteger(samples, is_scripts && traceback_is_main_chunk(frame) ? 0 : frame->linedefined);
  lua_pushinteger(samples, frame->currentline);
}

static void on_sample(lua_State *thread, int level, int64_t microseconds) {
  const Process *process = turn_process;
  if (!lua_checkstack(samples, MOST_FRAMES * VALUES_PER_FRAME + LUA_MINSTACK)) return;
  lua_pushinteger(samples, microseconds);
  push_name(process ? process->program->name : NULL);
  lua_Debug frame;
  lua_pushboolean(samples, thread && lua_getstack(thread, level + MOST_FRAMES, &frame));
  for (int at = 0; thread && at < MOST_FRAMES && lua_getstack(thread, level + at, &frame); at++)
    if (lua_getinfo(thread, "Slnu", &frame)) push_frame(&frame);
  Problem problem;
  if (!own_lua_call(samples, SAMPLES, "add", lua_gettop(samples), 0, &problem)) log_event("%s", problem.message);
}

void profiler_start(void) {
  profiler_stop();
  samples = own_lua_open();
  // Compiling the module now keeps that work out of the first sampled script's budget.
  own_lua_call(samples, SAMPLES, "totals", 0, 0, &(Problem){0});
  budget_profile(on_sample);
}

void profiler_stop(void) {
  budget_profile(NULL);
  if (samples) lua_close(samples);
  samples = NULL;
}

bool profiler_is_on(void) { return samples != NULL; }

static void put_report(Bytes *out, const char *function) {
  budget_profile(on_sample); // hands over the time since the last sample
  Problem problem;
  bool is_made = own_lua_call(samples, "runtime.cli.profiler.report", function, 0, 1, &problem);
  const char *text = is_made ? lua_tostring(samples, -1) : problem.message;
  bytes_put(out, text, strlen(text) + 1);
  out->length--;
  lua_settop(samples, 0);
}

void profiler_put_tables(Bytes *out) { put_report(out, "tables"); }

const char *profiler_path(void) {
  static char path[PATH_MAX];
  if (option_profile_file || !profiler_folder) return option_profile_file ? option_profile_file : PROFILE_FILE;
  snprintf(path, sizeof path, "%s/" PROFILE_FILE, profiler_folder);
  return path;
}

bool profiler_save(Bytes *stacks, Problem *problem) {
  put_report(stacks, "stacks");
  return output_file_write(profiler_path(), option_profile_file != NULL, (const char *)stacks->data, problem);
}

void profiler_begin(void) {
  if (profiler_is_asked()) profiler_start();
}

bool profiler_end(void) {
  bool is_saved = true;
  if (profiler_is_asked() && profiler_is_on()) {
    Bytes tables = {0};
    profiler_put_tables(&tables);
    fflush(stdout);
    fprintf(stderr, "\n%s\n", (const char *)tables.data);
    bytes_free(&tables);
    Problem problem;
    Bytes stacks = {0};
    is_saved = profiler_save(&stacks, &problem);
    bytes_free(&stacks);
    if (is_saved)
      log_event("The stacks for a flame graph are in %s", profiler_path());
    else
      command_failed(&problem);
  }
  profiler_stop();
  return is_saved;
}

int profiler_run(int (*main)(const Words *operands), const Words *operands) {
  profiler_begin();
  int status = main(operands);
  if (!profiler_end() && status == EXIT_SUCCESS) return EXIT_FAILURE;
  return status;
}

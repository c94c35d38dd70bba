#include "cli/spec/report.h"
#include "cli/options.h"
#include "cli/output_file.h"
#include "lua/own_lua.h"
#include <string.h>

void cases_free(Cases *cases) {
  array_each (item, cases) {
    bytes_free(&item->key);
    free(item->name);
  }
  array_free(cases);
}

static int total(const Report *report) { return report->passed + report->failed + report->pending; }

static void push_result(lua_State *L, const Result *result, int number, const Bytes *source) {
  lua_newtable(L);
  own_lua_set_string(L, "file", result->file);
  own_lua_set_string(L, "name", result->name);
  own_lua_set_string(L, "failure", result->failure);
  own_lua_set_string(L, "source", result->failure ? (const char *)source->data : NULL);
  own_lua_set_boolean(L, "pending", result->pending);
  lua_pushinteger(L, number);
  lua_setfield(L, -2, "number");
  lua_pushnumber(L, result->seconds);
  lua_setfield(L, -2, "seconds");
}

// Calls a function of report.lua, with the result if there is one. The text lasts until the next call.
static const char *call(Report *report, const char *function, const Result *result, const Bytes *source) {
  if (!report->L) report->L = own_lua_open();
  lua_settop(report->L, 0);
  if (result) push_result(report->L, result, total(report), source);
  Problem problem;
  if (!own_lua_call(report->L, "runtime.cli.spec.report", function, result ? 1 : 0, 1, &problem))
    exit(command_failed(&problem));
  return lua_tostring(report->L, -1);
}

void report_begin(Report *report) {
  if (report->tap) fprintf(report->out, "TAP version 13\n");
}

void report_case(Report *report, const char *file, const char *name) {
  if (report->relay) report->relay->began(file, name);
}

void report_add(Report *report, Result result, const Bytes *source) {
  if (report->relay) {
    report->relay->added(&result, source);
    return;
  }
  *(result.failure ? &report->failed : result.pending ? &report->pending : &report->passed) += 1;
  if (report->tap || report->verbose || result.failure || result.pending)
    fputs(call(report, report->tap ? "tap" : "plain", &result, source), report->out);
  fflush(report->out);
  if (report->junit_path) call(report, "keep_for_junit", &result, source);
}

void report_note(Report *report, const char *lines) {
  for (const char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1)
    fprintf(report->out, "%s%.*s\n", report->tap ? "# " : "", (int)(end - line), line);
  fflush(report->out);
}

bool report_write_junit(Report *report, Problem *problem) {
  return !report->junit_path || output_file_write(report->junit_path, true, call(report, "junit", NULL, NULL), problem);
}

void report_end(Report *report) {
  if (report->tap) fprintf(report->out, "1..%d\n# ", total(report));
  fprintf(report->out, "%d passed, %d failed\n", report->passed, report->failed);
  fflush(report->out);
  if (report->L) lua_close(report->L);
}

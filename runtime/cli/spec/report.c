#include "cli/spec/report.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

static void put_string(Bytes *out, const char *string) { bytes_put(out, string, strlen(string)); }

// Appends escaped text, in which each of the `special` characters becomes its replacement.
static void put_text(Bytes *out, const char *text, bool keep_newlines, const char *special,
                     const char *const replacements[]) {
  Bytes plain = {0};
  log_escape(&plain, text, strlen(text), keep_newlines);
  for (size_t at = 0; at < plain.length; at++) {
    const char *found = strchr(special, plain.data[at]);
    if (found) put_string(out, replacements[found - special]);
    if (!found) bytes_put_byte(out, plain.data[at]);
  }
  bytes_free(&plain);
}

static void put_xml(Bytes *out, const char *text) {
  put_text(out, text, true, "<>&\"", (const char *[]){"&lt;", "&gt;", "&amp;", "&quot;"});
}

// The first line of the file that the failure mentions, or 0. Lua cuts the front off a long path.
static long failing_line(const Result *result) {
  const char *slash = strrchr(result->file, '/'), *name = slash ? slash + 1 : result->file;
  for (const char *at = result->failure; *name && (at = strstr(at, name));) {
    at += strlen(name);
    if (*at == ':' && isdigit((uint8_t)at[1])) return strtol(at + 1, NULL, 10);
  }
  return 0;
}

// The failure, followed by its line of source. The caller frees it.
static char *explain(const Result *result, const Bytes *source) {
  enum { SHOWN_LIMIT = 200 };
  long number = failing_line(result);
  const char *line = number ? (const char *)source->data : NULL;
  for (long at = 1; line && at < number; at++)
    if ((line = strchr(line, '\n'))) line++;
  if (!line) return must_strdup(result->failure);
  line += strspn(line, " \t");
  size_t length = strcspn(line, "\r\n");
  return must_format("%s\n%ld | %.*s", result->failure, number, length < SHOWN_LIMIT ? (int)length : SHOWN_LIMIT, line);
}

static void put_plain(Bytes *out, const Result *result) {
  put_string(out, result->failure ? "FAIL " : result->pending ? "pending " : "ok ");
  log_escape(out, result->file, strlen(result->file), false);
  put_string(out, ": ");
  log_escape(out, result->name, strlen(result->name), false);
  if (result->failure) {
    put_string(out, "\n    ");
    put_text(out, result->failure, true, "\n", (const char *[]){"\n    "});
    put_string(out, "\n");
  }
  put_string(out, "\n");
}

static void put_tap(Bytes *out, const Result *result, int number) {
  char *line = must_format("%sok %d - %s: %s", result->failure ? "not " : "", number, result->file, result->name);
  put_text(out, line, false, "#\\", (const char *[]){"\\#", "\\\\"});
  free(line);
  if (result->pending) put_string(out, " # SKIP pending");
  if (result->failure) {
    put_string(out, "\n# ");
    put_text(out, result->failure, true, "\n", (const char *[]){"\n# "});
  }
  put_string(out, "\n");
}

static void put_junit(Bytes *out, const Result *result) {
  char seconds[32];
  snprintf(seconds, sizeof seconds, "\" time=\"%.3f\">", result->seconds);
  put_string(out, "  <testcase classname=\"");
  put_xml(out, result->file);
  put_string(out, "\" name=\"");
  put_xml(out, result->name);
  put_string(out, seconds);
  if (result->pending) put_string(out, "<skipped/>");
  if (result->failure) {
    put_string(out, "<failure>");
    put_xml(out, result->failure);
    put_string(out, "</failure>");
  }
  put_string(out, "</testcase>\n");
}

static int total(const Report *report) { return report->passed + report->failed + report->pending; }

void report_begin(Report *report) {
  if (report->tap) fprintf(report->out, "TAP version 13\n");
}

void report_add(Report *report, Result result, const Bytes *source) {
  *(result.failure ? &report->failed : result.pending ? &report->pending : &report->passed) += 1;
  char *explained = result.failure ? explain(&result, source) : NULL;
  result.failure = explained;
  Bytes text = {0};
  if (report->tap)
    put_tap(&text, &result, total(report));
  else if (result.failure || result.pending || report->verbose)
    put_plain(&text, &result);
  if (text.length) fwrite(text.data, 1, text.length, report->out);
  fflush(report->out);
  put_junit(&report->junit, &result);
  bytes_free(&text);
  free(explained);
}

static void write_junit(FILE *file, void *context) {
  const Report *report = context;
  fprintf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  fprintf(file, "<testsuite name=\"blockyard\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n", total(report),
          report->failed, report->pending);
  if (report->junit.length) fwrite(report->junit.data, 1, report->junit.length, file);
  fprintf(file, "</testsuite>\n</testsuites>\n");
}

// A link or a device, such as /dev/stdout, is written through, since replacing it would lose it.
bool report_write_junit(const Report *report, const char *path, Problem *problem) {
  struct stat status;
  if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
    return file_replace(path, FILE_SHARED, write_junit, (void *)report, problem);
  FILE *file = fopen(path, "w");
  if (!file) return fail(problem, "cannot write %s: %s", path, strerror(errno));
  write_junit(file, (void *)report);
  bool written = !ferror(file);
  return (fclose(file) == 0 && written) || fail(problem, "cannot write %s: %s", path, strerror(errno));
}

void report_end(Report *report) {
  if (report->tap) fprintf(report->out, "1..%d\n# ", total(report));
  fprintf(report->out, "%d passed, %d failed\n", report->passed, report->failed);
  fflush(report->out);
  bytes_free(&report->junit);
}

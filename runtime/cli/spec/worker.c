#include "cli/spec/worker.h"
#include "base/log.h"
#include "cli/spec/compile_cache.h"
#include "cli/spec/coverage.h"
#include "cli/spec/testez/testez.h"
#include "lua/sampler.h"
#include <errno.h>
#include <unistd.h>

enum { HEAD_BYTES = 1 + sizeof(uint32_t) };

static int parent_pipe;
static Bytes outgoing;

static void begin_frame(FrameKind kind) {
  outgoing.length = 0;
  *bytes_extend(&outgoing, HEAD_BYTES) = (uint8_t)kind;
}

static void put_string(const char *string) { bytes_put_counted(&outgoing, reader_of(string, strlen(string) + 1)); }

// Each frame is written at once, so that a crash loses none.
static void send_frame(void) {
  uint32_t length = (uint32_t)(outgoing.length - HEAD_BYTES);
  memcpy(outgoing.data + 1, &length, sizeof length);
  for (size_t sent = 0; sent < outgoing.length;) {
    ssize_t written = write(parent_pipe, outgoing.data + sent, outgoing.length - sent);
    if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    if (written > 0) sent += (size_t)written;
  }
}

static void send_began(const char *file, const char *name) {
  begin_frame(FRAME_BEGAN);
  put_string(file);
  put_string(name);
  send_frame();
}

static size_t send_cases(const Cases *cases) {
  begin_frame(FRAME_LISTED);
  array_each (item, cases) {
    bytes_put_counted(&outgoing, bytes_span(&item->key));
    put_string(item->name);
    bytes_put_byte(&outgoing, item->pending);
  }
  send_frame();
  return CASES_PER_JOB;
}

static void send_result(const Result *result, const Bytes *source) {
  begin_frame(FRAME_RESULT);
  put_string(result->file);
  put_string(result->name);
  bytes_put(&outgoing, &result->seconds, sizeof result->seconds);
  bytes_put_byte(&outgoing, result->pending);
  if (result->failure) put_string(result->failure);
  if (result->failure && source->data) put_string((const char *)source->data);
  send_frame();
}

static void send_printed(FILE *stream, const char *text, size_t length) {
  begin_frame(stream == stdout ? FRAME_PRINTED : FRAME_WARNED);
  bytes_put(&outgoing, text, length);
  send_frame();
}

static void send_logged(const char *line) {
  begin_frame(FRAME_LOGGED);
  put_string(line);
  send_frame();
}

void worker_run(const Work *work, const SpecOptions *options, int pipe) {
  static const ReportRelay relay = {send_began, send_cases, send_result};
  Report report = {.relay = &relay};
  sampler_start();
  parent_pipe = pipe;
  native_write_line = send_printed;
  log_sink = send_logged;
  if (options->coverage) coverage_start();
  if (work->is_testez)
    testez_run_files(&work->files, options, &report);
  else
    spec_run_file(work->files.items[0], work->cases.count ? &work->cases : NULL, options, &report);
  begin_frame(FRAME_COVERAGE);
  coverage_put(&outgoing);
  send_frame();
  begin_frame(FRAME_COMPILED);
  compile_cache_put(&outgoing);
  send_frame();
  exit(EXIT_SUCCESS);
}

bool frame_next(Reader *in, Frame *frame) {
  Reader rest = *in;
  uint32_t length;
  frame->kind = reader_byte(&rest);
  reader_copy(&rest, &length, sizeof length);
  frame->body = reader_span(&rest, length);
  if (!rest.failed) *in = rest;
  return !rest.failed;
}

const char *frame_read_string(Reader *body) { return (const char *)reader_counted(body).at; }

void frame_read_cases(Reader body, Cases *cases) {
  while (!reader_is_empty(body)) {
    Case item = {0};
    bytes_put_span(&item.key, reader_counted(&body));
    item.name = must_strdup(frame_read_string(&body));
    item.pending = reader_byte(&body);
    array_push(cases, item);
  }
}

static void show_result(Reader body, Report *report) {
  Result result = {.file = frame_read_string(&body)};
  result.name = frame_read_string(&body);
  reader_copy(&body, &result.seconds, sizeof result.seconds);
  result.pending = reader_byte(&body);
  if (!reader_is_empty(body)) result.failure = frame_read_string(&body);
  const Bytes source = {.data = reader_is_empty(body) ? NULL : (uint8_t *)frame_read_string(&body)};
  report_add(report, result, &source);
}

void frame_show(Frame frame, Report *report) {
  if (frame.kind == FRAME_RESULT) show_result(frame.body, report);
  if (frame.kind == FRAME_LOGGED) log_sink(frame_read_string(&frame.body));
  if (frame.kind != FRAME_PRINTED && frame.kind != FRAME_WARNED) return;
  FILE *stream = frame.kind == FRAME_PRINTED ? stdout : stderr;
  native_write_line(stream, (const char *)frame.body.at, reader_length(frame.body));
  fflush(stream); // Both streams may go to one file, where their order must not depend on when a worker starts.
}

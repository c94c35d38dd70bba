// A worker is a child process that does one job of a spec run. It prints nothing itself: it sends the parent all that
// it has to say as frames, in order. A frame is a kind byte, a 32-bit length and that many bytes.
#pragma once
#include "cli/spec/case.h"
#include "cli/walk.h"

// The cases of one file are shared out in jobs of this many, however many workers there are.
enum { CASES_PER_JOB = 100 };

// One project's TestEZ files; or one file of our own kind, and which of its cases to run.
typedef struct {
  Paths files;
  bool is_testez;
  Cases cases; // empty if the file has yet to be listed
} Work;

// Strings are counted, and end in a 0 byte.
typedef enum {
  FRAME_BEGAN,    // a file, and the name of the step that begins
  FRAME_LISTED,   // the file's cases, of which the worker runs the first CASES_PER_JOB
  FRAME_RESULT,   // a Result
  FRAME_PRINTED,  // a line for the standard output
  FRAME_WARNED,   // a line for the standard error
  FRAME_LOGGED,   // a line of the log
  FRAME_COVERAGE, // as coverage_put writes it
  FRAME_COMPILED, // as compile_cache_put writes it
} FrameKind;

typedef struct {
  FrameKind kind;
  Reader body;
} Frame;

// In the child: does the work, writes frames to the pipe, and exits.
_Noreturn void worker_run(const Work *work, const SpecOptions *options, int pipe);

// Returns false, and leaves `in` as it is, unless that begins with a whole frame.
bool frame_next(Reader *in, Frame *frame);
// The string lies in the frame's bytes.
const char *frame_read_string(Reader *body);
void frame_read_cases(Reader body, Cases *cases);
// Shows the result or the line that a frame holds. Other frames show nothing.
void frame_show(Frame frame, Report *report);

// Finds slow Lua, for --profile and the console's `profile`. It takes the stack at each of the samples that budgets are
// charged by, and adds them up in a Lua state of its own (samples.lua).
#pragma once
#include "base/bytes.h"
#include "cli/options.h"

#define PROFILE_FILE "profile.folded"

extern bool option_profile;
extern const char *option_profile_file;
#define OPTION_PROFILE                                                                                                 \
  {"profile", NULL, "At the end, show where Lua spent its time", OPTION_FLAG, .target = &option_profile}, {            \
    "profile-file", "FILE", "Profile, and write the flame graph's stacks here", OPTION_TEXT,                           \
        .target = &option_profile_file                                                                                 \
  }

// A command calls these two around its work. They do nothing unless an option has asked for a profile.
// The second shows the tables on the standard error, and writes the file. If that fails, it says why and returns false.
void profiler_begin(void);
bool profiler_end(void);
static inline bool profiler_is_asked(void) { return option_profile || option_profile_file; }
// Calls both around a command's `main`, and returns the exit status.
int profiler_run(int (*main)(const Words *operands), const Words *operands);

// Starting again forgets the samples so far, and so does stopping.
void profiler_start(void);
void profiler_stop(void);
bool profiler_is_on(void);

// The rest are for a profiler that is on.

// Each of these appends text, and a NUL that its length does not count. The tables are escaped for a terminal.
void profiler_put_tables(Bytes *out);
// The stacks are in the folded format of flame graphs, and are also written to profiler_path.
bool profiler_save(Bytes *stacks, Problem *problem);

// Where the file goes without --profile-file: this folder, or the current one if it is NULL.
extern const char *profiler_folder;
// It lasts until the next call.
const char *profiler_path(void);

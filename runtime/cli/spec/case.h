// Running spec files. Each case gets a fresh world and a fresh Lua state, in which its file runs again from the top.
#pragma once
#include "cli/native.h"
#include "cli/spec/report.h"

typedef struct {
  char *folder, *name;
  bool is_trusted;
} InstalledPack;

// See world_copy.h.
typedef struct {
  const char *folder;
  void (*furnish)(void); // fills an empty world with its instances, under the ids that they have there
  Id first_new_id;
  Array(InstalledPack) packs;
} WorldCopy;

typedef struct {
  HostOptions host;
  const WorldCopy *world; // NULL for a fresh world
  bool coverage;
  const char *filter; // only cases whose full names contain it, in any letter case; may be NULL
  double seed;
  double timeout; // seconds of CPU time for a case
} SpecOptions;

// Adds a result for each case, or one failure if the file does not load. If `cases` is not NULL, the file is not listed
// first, and only those run.
void spec_run_file(const char *path, const Cases *cases, const SpecOptions *options, Report *report);

// The rest is shared with the runner of TestEZ files.

bool spec_is_stock_folder(const char *folder);
// Opens the host with the options' packs, and the one in the folder `own` if that is not NULL. Whether it opens or
// not, the caller frees `host->packs` in the end.
bool spec_open_host(HostOptions *host, const char *own, const SpecOptions *options, Problem *problem);
// Gives the open host a fresh world, or a fresh copy of the options', and starts its packs again.
void spec_reset_host(const SpecOptions *options);
// Says why a case that raised no error did not end.
void spec_explain_stall(const SpecOptions *options, bool timed_out, Problem *reason);

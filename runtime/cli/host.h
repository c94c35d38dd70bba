// Puts the layers together. Every command that runs a world opens it here.
#pragma once
#include "process/process.h"

typedef struct {
  const char *world;           // a folder, or NULL for a fresh world in memory
  Array(const char *) packs;   // --pack
  bool serving;                // the real clock, and the world's saved Scripts start
  bool frozen_time;            // only scheduler_wait_units moves world time, as in a spec
  bool bare;                   // no pack is loaded, for commands that run no Lua
  double budget_ms, memory_mb; // of a `run` script or spec file; 0 for the default
  double play_seconds;         // how far installed services follow the virtual clock
} HostOptions;

// Opens the world, its settings and its store, loads the packs and starts their services.
// `options` must outlive the host.
bool host_open(const HostOptions *options, Problem *problem);
// What it was last opened with.
extern const HostOptions *host_options;
// False if the world could not be saved.
bool host_close(Problem *problem);

// Loads the installed packs and those of --pack, except any that are loaded already. Starts nothing.
bool host_load_packs(Problem *problem);
// Whether that folder came with --pack.
bool host_was_given(const char *pack_folder);
// Whether the pack came with the world.
bool host_is_installed(const Pack *pack);

// For a world in memory: a fresh world, no players, and the listed packs restarted in fresh Lua states.
// Packs from pack_for_operator keep their states.
void host_reset(void);

// One tick of everything but the network.
void host_tick(double now);
// When host_tick next has work to do; INFINITY if never.
double host_next_work(void);

enum { DEFAULT_PLAY_SECONDS = 60 };

// On the virtual clock: ticks, skipping idle time, until the operator's own code has nothing left to wait for, or
// `*done` is set (if given). False if it gave up because the changes cannot be saved: store_failure says why.
bool host_run(const bool *done);

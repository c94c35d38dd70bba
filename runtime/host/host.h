// Puts the layers together: it opens and closes the world, scripts, the API and play, and runs their tick. It knows no
// disk, socket or terminal. The entry point hands those in as a HostPlatform.
#pragma once
#include "api/type.h"
#include "pack/pack.h"
#include "process/process.h"

typedef struct {
  const char *world;           // a folder, or NULL for a fresh world in memory
  Array(const char *) packs;   // --pack
  bool serving;                // the real clock, and the world's saved Scripts start
  bool is_page;                // the world is a replica, and the server says which packs there are
  bool frozen_time;            // only scheduler_wait_units moves world time, as in a spec
  bool bare;                   // no pack is loaded, for commands that run no Lua
  double budget_ms, memory_mb; // of a `run` script or spec file; 0 for the default
  double play_seconds;         // how far installed services follow the virtual clock
} HostOptions;

// What the host needs of the place where it runs. Every member must be set.
typedef struct {
  // Fills the empty world, and clears `is_new` if the world needs no furnishing.
  bool (*load_world)(bool *is_new, Problem *problem);
  // Adds the packs that follow the stock pack, without starting them.
  bool (*load_packs)(Problem *problem);
  // These act as the functions of store/store.h do. `close` is also called when host_open fails.
  struct {
    void (*flush)(void);
    bool (*is_behind)(void);
    bool (*sync)(Problem *problem);
    bool (*close)(Problem *problem);
  } store;
  // The bindings that only this platform has, ending with NULL.
  const ApiType *const *api_types;
  // Hears what scripts print, and their errors.
  const ProcessWatcher *output;
} HostPlatform;

// Opens the world, loads the packs and starts their services. `options` and `platform` must outlive the host.
bool host_open(const HostOptions *options, const HostPlatform *platform, Problem *problem);
// These hold what the host was last opened with.
extern const HostOptions *host_options;
extern const HostPlatform *host_platform;
// Returns false if the world could not be saved.
bool host_close(Problem *problem);

// Whether that folder came with --pack.
bool host_was_given(const char *pack_folder);
// Whether the pack came with the world.
bool host_is_installed(const Pack *pack);

// Starts a world in memory afresh, with no players, and restarts the listed packs in new Lua states.
// Packs from pack_for_operator keep their states.
void host_reset(void);
// The same, but `furnish` fills the empty world.
void host_reset_with(void (*furnish)(void));

// Runs one tick of everything except the network.
void host_tick(double now);
// Returns when host_tick next has work to do, or INFINITY if it has none.
double host_next_work(void);
// Returns the earliest time for the tick after one that was allowed from `slot` on, and starts `now`. Ticks keep to a
// grid while there is work. After an idle spell, the grid starts anew.
double host_next_slot(double slot, double now);

enum { DEFAULT_PLAY_SECONDS = 60 };

// Ticks on the virtual clock, skipping idle time, until the operator's own code has nothing left to wait for, or
// `*done` is set (if given). Returns false if it gave up because the changes cannot be saved.
bool host_run(const bool *done);

#include "host/host.h"
#include "api/open.h"
#include "pack/manifest.h"
#include "play/play.h"
#include "play/sounds.h"
#include "process/hidden_notes.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/motion.h"
#include "world/notable.h"
#include "world/people.h"
#include "world/simulation.h"
#include "world/timers.h"

const HostOptions *host_options;
const HostPlatform *host_platform;

bool host_was_given(const char *pack_folder) {
  array_each (given, &host_options->packs)
    if (strcmp(*given, pack_folder) == 0) return true;
  return false;
}

bool host_is_installed(const Pack *pack) {
  return pack->folder && !pack->origin.operators && !host_was_given(pack->folder);
}

static bool load_packs(Problem *problem) {
  Pack *stock = pack_read(NULL, problem);
  if (!stock) return false;
  stock->origin.trusted = true;
  if (pack_add(stock, problem)) return host_platform->load_packs(problem);
  pack_free(stock);
  return false;
}

static void free_packs(void) {
  while (packs.count) pack_free(packs.items[packs.count - 1]);
}

static void start_scripts(void) {
  if (host_options->bare) return;
  Side side = host_options->is_page ? SIDE_PAGE : host_options->serving ? SIDE_SERVER : SIDE_BOTH;
  notables_find();
  script_open(&(ScriptOptions){&api_for_scripts, host_options->serving, host_options->frozen_time,
                               host_options->budget_ms, host_options->memory_mb, host_options->world != NULL, side});
  api_open(host_platform->api_types);
  play_open();
  sounds_open();
  if (simulation) simulation->open();
  notables_forget();
  array_each (pack, &packs) pack_start(*pack);
}

static void stop_scripts(void) {
  if (host_options->bare) return;
  if (simulation) simulation->close();
  play_close();
  script_close();
  api_close();
  sounds_close();
}

bool host_open(const HostOptions *options, const HostPlatform *platform, Problem *problem) {
  host_options = options;
  host_platform = platform;
  bool is_new = true;
  world_open();
  if (!platform->load_world(&is_new, problem) || !(options->bare || options->is_page || load_packs(problem))) {
    free_packs();
    platform->store.close(&(Problem){0});
    world_close();
    return false;
  }
  if (is_new) world_furnish();
  hidden_recover();
  host_platform->store.flush();
  process_watch(host_platform->output);
  start_scripts();
  return true;
}

bool host_close(Problem *problem) {
  stop_scripts();
  process_unwatch(host_platform->output);
  free_packs();
  timers_save_now();
  people_save_activity();
  bool saved = host_platform->store.close(problem);
  world_close();
  return saved;
}

void host_reset(void) { host_reset_with(world_furnish); }

void host_reset_with(void (*furnish)(void)) {
  stop_scripts();
  world_close();
  world_open();
  furnish();
  start_scripts();
}

void host_tick(double now) {
  scheduler_set_now(now);
  if (simulation) simulation->tick(now);
  play_tick(now);
  sounds_tick();
  if (host_platform->store.is_behind())
    scheduler_settle(); // waits, Heartbeat and timers are put off until the disk has caught up
  else
    scheduler_tick(now);
  motion_tick();
  people_save_activity();
  host_platform->store.flush();
}

double host_next_work(void) {
  if (simulation && simulation->is_busy()) return scheduler_now();
  return fmin(fmin(scheduler_next_work(), play_next_work()), fmin(motion_next_work(), sounds_next_work()));
}

double host_next_slot(double slot, double now) { return (now - slot < TICK_SECONDS ? slot : now) + TICK_SECONDS; }

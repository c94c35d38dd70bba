// A world in a scratch folder, for the store's tests.
#pragma once
#include "../check.h"
#include "base/log.h"
#include "base/memory.h"
#include "cli/folder.h"
#include "store/history.h"
#include "store/store.h"
#include <errno.h>
#include <time.h>
#include <unistd.h>

static char scratch[] = "/tmp/blockyard-store-XXXXXX";
static char last_logged[600];
static Problem problem;
static bool is_new;

// This takes the place of the C library's. No test cuts the power, so none needs to wait for a disk.
static _Atomic int syncs_until_failure = -1;
int fdatasync(int file) {
  (void)file;
  errno = EIO;
  return syncs_until_failure >= 0 && syncs_until_failure-- == 0 ? -1 : 0;
}
int fsync(int file) { return fdatasync(file); }

// So does this, for the clock by which history is kept.
static _Atomic long seconds_skipped;
int timespec_get(struct timespec *now, int base) {
  clock_gettime(CLOCK_REALTIME, now);
  now->tv_sec += seconds_skipped;
  return base;
}

static inline void keep_log(const char *line) { snprintf(last_logged, sizeof last_logged, "%s", line); }
static inline void remove_scratch(void) { folder_remove(scratch, &(Problem){0}); }

static inline void set_setting(const char *name, double value) {
  for (const Setting *setting = store_settings; setting->name; setting++)
    if (strcmp(setting->name, name) == 0) *setting->value = value;
}

static inline void as_author(Author author) {
  static Actor chosen;
  chosen.author = author;
  actor_switch(&chosen);
}

static inline bool open_world(void) {
  world_open();
  if (store_open(scratch, &is_new, &problem)) return true;
  world_close();
  return false;
}

static inline bool close_world(void) {
  bool saved = store_close(&problem);
  world_close();
  return saved;
}

static inline bool reopen_world(void) { return close_world() && open_world(); }

static inline bool open_new_world(void) {
  if (store_folder()) close_world();
  if (!strstr(scratch, "XXXXXX")) remove_scratch();
  if (strstr(scratch, "XXXXXX") && (!mkdtemp(scratch) || atexit(remove_scratch))) return false;
  log_sink = keep_log;
  as_author((Author){0});
  set_setting("history_mb", 128);
  set_setting("others_history_mb", 1024);
  set_setting("save_backlog_mb", 64);
  return open_world();
}

static HistoryResult result;
static size_t steps_taken;

static inline bool answer(HistoryJob *job) {
  HistoryJobState state = store_sync(&problem) ? HISTORY_GOING : HISTORY_FAILED;
  for (steps_taken = 0; state == HISTORY_GOING || state == HISTORY_WAITING; steps_taken++) {
    if (state == HISTORY_WAITING) store_sync(&problem);
    state = history_job_step(job, &problem);
  }
  result = history_job_end(job);
  return state == HISTORY_DONE;
}

static inline Instance *workspace(void) { return world_service(CLASS_WORKSPACE); }

static inline Instance *make(ClassId class, const char *name, Instance *parent) {
  Instance *instance = world_create(class);
  world_set_property(instance, PROP_NAME, value_string(name));
  world_set_parent(instance, parent);
  return instance;
}

static inline void as(UserId player) { as_author((Author){player, NULL}); }

// Makes it as the current author, who owns it.
static inline Instance *build(ClassId class, const char *name, Instance *parent) {
  Instance *instance = make(class, name, NULL);
  world_set_property(instance, PROP_OWNER, value_integer(actor->author.player ? actor->author.player : OWNER_OPERATOR));
  world_set_parent(instance, parent);
  return instance;
}

static inline Field attribute(const char *name) { return field_named(FIELD_ATTRIBUTE, value_string(name).text); }
static inline void set_count(Instance *instance, int64_t count) {
  world_set(instance, attribute("Count"), value_integer(count));
}
static inline int64_t count_of(const Instance *instance) { return instance_get(instance, attribute("Count")).integer; }
static inline Instance *child(Instance *parent, const char *name) {
  return instance_find_child(parent, name, strlen(name));
}

// Folders are polled: that sees every editor's way of saving, and works on shared and container mounts.
#include "cli/serve/reload.h"
#include "base/log.h"
#include "cli/native.h"
#include "cli/serve/stopping.h"
#include "cli/trust.h"
#include "cli/walk.h"
#include "edit/fingerprint.h"
#include "formats/rojo/project.h"
#include "pack/reload.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/troubles.h"
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

#define POLL_SECONDS 0.4
#define SETTLE_SECONDS 0.05 // for which a change must hold still, so that a half-written file is not read
#define LARGEST_SHARE 0.01  // of the host's time, however large the folders are

typedef struct {
  char *folder;
  uint64_t loaded, seen; // fingerprints
} Watched;

static Array(Watched) watched;
static struct event *timer;

// Tells the log and the admins, and frees the text.
static void announce(char *text, bool is_error) {
  log_event("%s", text);
  array_each (player, &players)
    if ((*player)->editor.admin) client_output(*player, "reload", text, is_error);
  free(text);
  clients_ask_for_tick();
}

static void before_reload(const Pack *old, const Pack *fresh) {
  stopping_program(old, NULL);
  starting_program(fresh, NULL);
}

// Trust is read again, since the folder may hold another pack by now.
static void reload_alone(Pack *pack) {
  bool was_trusted = pack->origin.trusted;
  pack->origin.trusted = trust_covers(pack->folder);
  Problem problem;
  const Pack *fresh = pack_reload(pack, before_reload, &problem);
  if (fresh) {
    trust_explain(fresh);
    announce(must_format("pack %s was reloaded", fresh->origin.name->bytes), false);
    return;
  }
  pack->origin.trusted = was_trusted;
  char *text = must_format("pack %s keeps its old code: %s", pack->origin.name->bytes, problem.message);
  troubles_note_reload(pack, text);
  announce(text, true);
}

// A service could require this pack's new modules, so any pack that has lost its trust is reloaded first.
void reload_pack(Pack *pack) {
  for (size_t i = 0; i < packs.count; i++) {
    Pack *other = packs.items[i];
    if (other != pack && other->origin.trusted && !trust_covers(other->folder)) reload_alone(other);
  }
  reload_alone(pack);
}

// Only code, models, media and a project's data count. Anything else that changes in a pack's folder, such as a log, is
// no reason to restart it.
static bool is_read_by(const Pack *pack, const char *path) {
  const char *extension = strrchr(path, '.');
  if (extension && (strncasecmp(extension, ".lua", 4) == 0 || strncasecmp(extension, ".rbx", 4) == 0)) return true;
  return media_has_ending(path) || (pack && project_reads_data(pack, walk_path_within(pack->folder, path)));
}

static uint64_t fingerprint_folder(const char *folder) {
  const Pack *pack = pack_from(folder);
  if (pack && pack->place.is_unread && !pack->sources.count) return 0; // Nothing of it runs, and it may be of any size.
  Paths paths = {0};
  uint64_t hash = walk_files(folder, "", &paths, &(Problem){0});
  array_each (path, &paths) {
    struct stat file;
    if (!is_read_by(pack, *path) || stat(*path, &file) != 0) continue;
    uint64_t facts[] = {file.st_ino, (uint64_t)file.st_size, (uint64_t)file.st_ctim.tv_sec,
                        (uint64_t)file.st_ctim.tv_nsec};
    // The path counts, since renaming a folder changes nothing in its files.
    hash = fingerprint(fingerprint(hash, reader_of(*path, strlen(*path))), reader_of(facts, sizeof facts));
  }
  paths_free(&paths);
  return hash;
}

static void reload_folder(const char *folder) {
  scheduler_set_now(clock_now());
  if (pack_from(folder)) reload_pack(pack_from(folder));
  scheduler_settle();
}

static void poll_in(double seconds) {
  struct timeval delay = clock_interval(seconds);
  evtimer_add(timer, &delay);
}

static void on_poll(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  double spent = 0;
  bool is_settling = false, has_just_changed = false;
  array_each (item, &watched) {
    double start = clock_now();
    uint64_t now = fingerprint_folder(item->folder);
    spent += clock_now() - start;
    if (now != item->seen) {
      is_settling = true;
      has_just_changed |= item->seen == item->loaded;
    } else if (now != item->loaded) {
      item->loaded = now;
      reload_folder(item->folder);
    }
    item->seen = now;
  }
  // Someone is waiting for a change that has just been seen, so the one look that confirms it is not held to the share.
  double pause = fmax(is_settling ? SETTLE_SECONDS : POLL_SECONDS, has_just_changed ? 0 : spent / LARGEST_SHARE);
  if (watched.count > 0) poll_in(pause);
}

static void forget_folders(void) {
  array_each (item, &watched) free(item->folder);
  array_free(&watched);
}

static void watch_folders(void) {
  forget_folders();
  array_each (pack, &packs) {
    if (!(*pack)->folder) continue;
    uint64_t now = fingerprint_folder((*pack)->folder);
    array_push(&watched, (Watched){must_strdup((*pack)->folder), now, now});
  }
  if (watched.count > 0) poll_in(POLL_SECONDS);
}

static void unload(Pack *pack) {
  announce(must_format("pack %s was unloaded, as its folder is gone", pack->origin.name->bytes), false);
  stopping_program(pack, NULL);
  pack_free(pack);
}

bool reload_new(Problem *problem) {
  size_t known = packs.count;
  bool loaded = native_load_packs(problem);
  for (size_t i = known; i < packs.count; i++) {
    starting_program(packs.items[i], NULL);
    pack_start(packs.items[i]);
    announce(must_format("pack %s was loaded", packs.items[i]->origin.name->bytes), false);
  }
  watch_folders();
  return loaded;
}

bool reload_all(Problem *problem) {
  for (size_t i = packs.count; i-- > 0;)
    if (packs.items[i]->folder && access(packs.items[i]->folder, F_OK) != 0) unload(packs.items[i]);
  // New packs come first, since an old one may now depend on one of them.
  size_t known = packs.count;
  bool loaded = reload_new(problem);
  for (size_t i = 0; i < known; i++)
    if (packs.items[i]->folder) reload_pack(packs.items[i]);
  return loaded;
}

void reload_watch(struct event_base *base) {
  timer = evtimer_new(base, on_poll, NULL);
  watch_folders();
}

void reload_unwatch(void) {
  event_free(timer);
  forget_folders();
}

#include "cli/folder.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/walk.h"
#include "store/database.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *verb, const char *path, Problem *problem) {
  return fail(problem, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool folder_exists(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

bool folder_make(const char *path, Problem *problem) {
  return (mkdir(path, 0700) == 0 ? file_sync_name(path) : errno == EEXIST) || cannot("make", path, problem);
}

static bool folder_move(const char *from, const char *to, Problem *problem) {
  return (rename(from, to) == 0 && file_sync_name(to)) || cannot("make", to, problem);
}

bool folder_remove(const char *path, Problem *problem) {
  return !folder_exists(path) || (file_remove_tree(path) && file_sync_name(path)) || cannot("remove", path, problem);
}

bool folder_make_parents(const char *whole_path, Problem *problem) {
  char *path = must_strdup(whole_path);
  bool made = true;
  for (char *slash = path + strspn(path, "/"); made && (slash = strchr(slash, '/')) && slash[strspn(slash, "/")];
       *slash++ = '/') {
    *slash = 0;
    made = folder_exists(path) || folder_make(path, problem);
  }
  free(path);
  return made;
}

static void put_bytes(FILE *stream, void *context) {
  const Bytes *bytes = context;
  fwrite(bytes->data, 1, bytes->length, stream);
}

static bool copy_file(const char *from, const char *to, size_t *room, Problem *problem) {
  struct stat status;
  if (stat(from, &status) != 0) return cannot("read", from, problem);
  if (!S_ISREG(status.st_mode)) return true;
  if ((size_t)status.st_size > *room) return fail(problem, "%s makes the folder too large to copy", from);
  *room -= (size_t)status.st_size;
  Bytes content = {0};
  bool copied = file_read(from, (size_t)status.st_size, &content, problem) &&
                file_replace(to, (int)(status.st_mode & 0777) | S_IWUSR, put_bytes, &content, problem);
  bytes_free(&content);
  return copied;
}

static bool leads_out(const char *path, const char *root) {
  char *target = realpath(path, NULL);
  bool inside = target && strncmp(target, root, strlen(root)) == 0 && target[strlen(root)] == '/';
  if (!inside) log_event("%s is left out: it is a link that leads out of the folder", path);
  free(target);
  return !inside;
}

static bool is_in_inner_world(const char *path, const char *root) {
  bool found = false;
  for (const char *slash = path + strlen(root); !found && (slash = strchr(slash + 1, '/'));) {
    char *database = must_format("%.*s/" DATABASE_FILE, (int)(slash - path), path);
    found = folder_exists(database);
    free(database);
  }
  return found;
}

static bool is_skipped(const char *path, const char *root) {
  const char *name = path + strlen(root) + 1;
  return strncmp(name, DATABASE_FILE, strlen(DATABASE_FILE)) == 0 || leads_out(path, root) ||
         is_in_inner_world(path, root);
}

bool folder_copy(const char *from, const char *to, size_t limit, Problem *problem) {
  char *root = realpath(from, NULL);
  if (!root) return cannot("read", from, problem);
  Paths paths = {0};
  bool copied = walk_files(root, "", &paths, problem);
  array_each (path, &paths) {
    if (!copied || is_skipped(*path, root)) continue;
    char *target = must_format("%s%s", to, *path + strlen(root));
    copied = folder_make_parents(target, problem) && copy_file(*path, target, &limit, problem);
    free(target);
  }
  paths_free(&paths);
  free(root);
  return copied;
}

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// Returns the mask to go back to. A signal that is ignored, as under nohup, is left alone.
static sigset_t block_ending_signals(void) {
  sigset_t ending, before;
  sigemptyset(&ending);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
    struct sigaction action;
    sigaction(ending_signals[i], NULL, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&ending, ending_signals[i]);
  }
  pthread_sigmask(SIG_BLOCK, &ending, &before);
  return before;
}

static bool check_not_interrupted(Problem *problem) {
  sigset_t pending;
  sigpending(&pending);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (sigismember(&pending, ending_signals[i])) return fail(problem, "it was interrupted");
  return true;
}

bool folder_build(const char *path, bool (*fill)(const char *draft, const void *context, Problem *problem),
                  const void *context, Problem *problem) {
  sigset_t mask = block_ending_signals();
  char *draft = file_draft_beside(path);
  int lock = mkdir(draft, 0700) == 0 ? open(draft, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  if (lock >= 0) flock(lock, LOCK_EX);
  bool built = (lock >= 0 || cannot("make", path, problem)) && fill(draft, context, problem) &&
               check_not_interrupted(problem) && folder_move(draft, path, problem);
  if (!built && lock >= 0) file_remove_tree(draft);
  if (lock >= 0) close(lock);
  free(draft);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  return built;
}

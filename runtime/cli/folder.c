#include "cli/folder.h"
#include "base/file.h"
#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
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

bool folder_build(const char *path, bool (*fill)(const char *draft, void *context, Problem *problem), void *context,
                  Problem *problem) {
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

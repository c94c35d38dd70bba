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

bool folder_is_interrupted(void) {
  sigset_t pending;
  sigpending(&pending);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (sigismember(&pending, ending_signals[i])) return true;
  return false;
}

static bool check_not_interrupted(Problem *problem) {
  return !folder_is_interrupted() || fail(problem, "it was interrupted");
}

bool folder_move(const char *from, const char *to, Problem *problem) {
  return check_not_interrupted(problem) &&
         ((rename(from, to) == 0 && file_sync_name(to)) || cannot("make", to, problem));
}

// The swap has happened even if it cannot be synced, so that is no failure: the caller would undo what goes with it.
bool folder_swap(const char *from, const char *to, Problem *problem) {
  if (!check_not_interrupted(problem)) return false;
#ifdef __APPLE__
  bool swapped = renamex_np(from, to, RENAME_SWAP) == 0;
#else
  bool swapped = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0;
#endif
  if (swapped) file_sync_name(to);
  if (swapped || (errno != EINVAL && errno != ENOTSUP && errno != EXDEV))
    return swapped || cannot("replace", to, problem);
  return fail(problem, "this filesystem cannot replace %s in one step; remove it, and add it again", to);
}

// Returns a descriptor that holds the lock, or -1.
static int lock_folder(const char *path) {
  int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0) flock(lock, LOCK_EX);
  return lock;
}

bool folder_build(const char *path, bool (*fill)(const char *draft, void *context, Problem *problem), void *context,
                  Problem *problem) {
  sigset_t mask = block_ending_signals();
  char *draft = file_draft_beside(path);
  int lock = mkdir(draft, 0700) == 0 ? lock_folder(draft) : -1;
  bool built = (lock >= 0 || cannot("make", path, problem)) && fill(draft, context, problem) &&
               folder_move(draft, path, problem);
  if (!built && lock >= 0) file_remove_tree(draft);
  if (lock >= 0) close(lock);
  free(draft);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  return built;
}

bool folder_with_scratch(const char *parent, bool (*work)(const char *scratch, void *context, Problem *problem),
                         void *context, Problem *problem) {
  int turn = lock_folder(parent);
  sigset_t mask = block_ending_signals();
  char *inside = must_format("%s/scratch", parent), *scratch = file_draft_beside(inside);
  int lock = mkdir(scratch, 0700) == 0 ? lock_folder(scratch) : -1;
  bool worked = (lock >= 0 || cannot("write in", parent, problem)) && work(scratch, context, problem);
  if (lock >= 0) file_remove_tree(scratch);
  if (lock >= 0) close(lock);
  if (turn >= 0) close(turn);
  free(inside);
  free(scratch);
  fflush(stdout);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  return worked;
}

#include "cli/spec/children.h"
#include "base/memory.h"
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// The handler reads this, so it changes only while those signals are blocked.
static Array(Child) children;

int children_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  return cores < 1 ? 1 : cores > CHILDREN_LIMIT ? CHILDREN_LIMIT : (int)cores;
}

static void end_with_children(int number) {
  array_each (child, &children) kill(child->pid, SIGKILL);
  array_each (child, &children) waitpid(child->pid, NULL, 0);
  children.count = 0;
  signal(number, SIG_DFL);
  raise(number);
}

// Returns the mask to put back.
static sigset_t block_signals(void) {
  sigset_t ending, before;
  sigemptyset(&ending);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++) sigaddset(&ending, ending_signals[i]);
  sigprocmask(SIG_BLOCK, &ending, &before);
  return before;
}

// A signal that is ignored, as under nohup, stays so. If SIGCHLD were, no child's status would be kept.
static void catch_signals(void) {
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (signal(ending_signals[i], end_with_children) == SIG_IGN) signal(ending_signals[i], SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
}

// A parent that is killed outright can end nobody. Linux does so for it; elsewhere the child's next write fails.
static void become_child(pid_t parent) {
  array_each (sibling, &children) close(sibling->pipe);
  array_free(&children);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) _exit(EXIT_FAILURE);
}

bool child_start(Child *child, Problem *problem) {
  int ends[2];
  if (pipe(ends) != 0) return fail(problem, "cannot make a pipe: %s", strerror(errno));
  fflush(NULL); // The child would write what is buffered a second time.
  sigset_t before = block_signals();
  catch_signals();
  pid_t parent = getpid(), pid = fork();
  if (pid < 0) problem_set(problem, "cannot start a process: %s", strerror(errno));
  *child = (Child){pid, ends[pid == 0]};
  close(ends[pid != 0]);
  if (pid < 0) close(child->pipe);
  if (pid == 0) become_child(parent);
  if (pid > 0) array_push(&children, *child);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return pid >= 0;
}

double child_cpu_seconds(const Child *child) {
#ifdef __linux__
  clockid_t clock;
  struct timespec used;
  if (clock_getcpuclockid(child->pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#endif
  (void)child;
  return -1;
}

int child_wait(const Child *child) {
  int status = 0;
  sigset_t before = block_signals();
  while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) continue;
  array_keep(other, &children, other->pid != child->pid);
  sigprocmask(SIG_SETMASK, &before, NULL);
  close(child->pipe);
  return status;
}

// Child processes that never outlive this one.
#pragma once
#include "base/problem.h"
#include <sys/types.h>

enum { CHILDREN_LIMIT = 256 };

typedef struct {
  pid_t pid; // 0 in the child itself
  int pipe;  // the child writes to it, and the parent reads
} Child;

// How many cores this process may use, up to CHILDREN_LIMIT.
int children_cores(void);
// Forks. From then on, a signal that ends this process first ends its children and waits for them.
bool child_start(Child *child, Problem *problem);
// The CPU time that it has used, or a negative number where the system does not tell.
double child_cpu_seconds(const Child *child);
// Waits for it to end, and closes its pipe. Returns its status, as waitpid gives it.
int child_wait(const Child *child);

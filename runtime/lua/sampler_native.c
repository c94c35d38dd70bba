// Samples count CPU time, not the wall clock's, so that a busy machine gets nobody stopped and an idle host gets no
// signals. A sample that took much longer than it should was spent in the kernel, and is not held against the script in
// full.
#include "lua/budget.h"
#include "lua/sampler.h"
#include <errno.h>
#include <sys/time.h>

enum { SAMPLE_MICROSECONDS = 2000, LONGEST_SAMPLE = 12000 };

static int64_t last; // the CPU clock at the last sample

// The timer fires once, and is armed again when the handler is done: on a deep stack, lua_sethook can outlast a sample.
static void arm_timer(void) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = SAMPLE_MICROSECONDS}, NULL);
}

static void on_sample(int signal_number) {
  (void)signal_number;
  int saved_errno = errno;
  int64_t now = (int64_t)(sampler_seconds() * 1e6);
  budget_charge(now - last < LONGEST_SAMPLE ? now - last : LONGEST_SAMPLE);
  last = now;
  arm_timer();
  errno = saved_errno;
  budget_leave_jam();
}

// A child process inherits neither the timer nor the clock, and so calls this again.
void sampler_start(void) {
  last = (int64_t)(sampler_seconds() * 1e6);
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_sample, .sa_flags = SA_RESTART}, NULL);
  arm_timer();
}

void sampler_restart(void) {}

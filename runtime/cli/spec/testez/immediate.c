#include "cli/spec/testez/immediate.h"
#include "api/instances/members.h"
#include "process/firing.h"
#include "process/signal.h"
#include "process/turn.h"

static const Process *chosen;
// A firing lasts until its job runs, which cannot happen within a call. Those past `in_use` may be gone.
static Array(Firing *) fired;
static size_t in_use;

static void note_firing(Firing *firing) {
  if (chosen && turn_process == chosen) array_push(&fired, firing);
}

static int call_and_deliver(lua_State *L, lua_CFunction binding) {
  if (process_current() != chosen) return binding(L);
  size_t first = fired.count = in_use;
  int results = binding(L);
  size_t end = in_use = fired.count;
  for (size_t i = first; i < end && !budget_is_stopping(); i++) signal_deliver_own(L, fired.items[i]);
  fired.count = in_use = first;
  budget_check(L);
  return results;
}

void immediate_set_process(const Process *process) {
  chosen = process;
  array_free(&fired);
  in_use = 0;
}

void immediate_enable(bool is_on) {
  signal_on_queued = is_on ? note_firing : NULL;
  members_wrapper = is_on ? call_and_deliver : NULL;
}

// Timers fire in order of time, instance and name, however many there are and however they were changed.
#include "check.h"
#include "math/random.h"
#include "world/timers.h"
#include "world/world.h"

enum { FOLDERS = 1500, NAMES = 2, NONE = -1 };

static Random dice;
static Instance *folders[FOLDERS];
static Text *names[NAMES];
static int64_t dues[FOLDERS * NAMES]; // the plain meaning, in the order in which ties fire

static void set_any(int64_t reach) {
  int64_t which = random_integer(&dice, 0, FOLDERS * NAMES - 1), choice = random_integer(&dice, 0, 9);
  // Undo can bring back a timer that is overdue.
  dues[which] = choice == 0 ? NONE : timers_now() + random_integer(&dice, choice == 1 ? -40 : 1, reach);
  world_set(folders[which / NAMES], field_named(FIELD_TIMER, names[which % NAMES]),
            dues[which] == NONE ? NIL : value_integer(dues[which]));
}

static int first_due(void) {
  int first = NONE;
  for (int i = 0; i < FOLDERS * NAMES; i++)
    if (dues[i] != NONE && (first == NONE || dues[i] < dues[first])) first = i;
  return first;
}

static bool takes_the_first(void) {
  int first = first_due();
  Instance *instance;
  Text *name;
  if (first == NONE) return timers_next_due() == TIME_NEVER;
  if (timers_next_due() != dues[first] || !timers_take(dues[first], &instance, &name)) return false;
  dues[first] = NONE;
  return instance == folders[first / NAMES] && name == names[first % NAMES];
}

static bool keeps_order(int64_t reach) {
  world_open();
  timers_set_now(100);
  for (int i = 0; i < FOLDERS * NAMES; i++) dues[i] = NONE;
  for (int i = 0; i < FOLDERS; i++)
    world_set_parent(folders[i] = world_create(CLASS_FOLDER), world_service(CLASS_WORKSPACE));
  bool is_right = true;
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i < (round == 2 ? 20000 : 2000); i++) set_any(reach); // enough, once, to drop the stale entries
    for (int i = 0; i < (round == 1 ? 4000 : 600); i++) {                 // and enough, once, to leave none
      is_right &= takes_the_first();
      if (i % 4 == 0) set_any(reach);
    }
  }
  world_close();
  return is_right;
}

static void timers_fire_in_order_whether_dense_or_sparse(void) {
  CHECK(keeps_order(20));
  CHECK(keeps_order(1000));
  CHECK(keeps_order(1000000));
}

int main(void) {
  dice = random_seeded(1);
  names[0] = text_from("fuse");
  names[1] = text_from("glow");
  RUN(timers_fire_in_order_whether_dense_or_sparse);
  return check_summary();
}

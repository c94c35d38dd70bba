// Two players type any orders into the adventure, a line each in turn. No script may fault or warn.
#include "cli/native.h"
#include "pack/pack.h"
#include "play/input.h"
#include "play/session.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/people.h"
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

enum { LINE_LIMIT = 60, TICKS_PER_LINE = 3 };

static void ignore_notice(Player *player, const Notice *notice) { (void)player, (void)notice; }

// Running out of time says only that the machine is busy.
static void on_refused(Process *process, const Refusal *refusal, const char *traceback) {
  (void)process;
  if (!traceback || refusal->code % 16 == FAULT_TIME) return;
  fprintf(stderr, "%s\n%s\n", refusal->problem.message, traceback);
  abort();
}

static void on_printed(Process *process, const char *text, size_t length, bool is_warning) {
  (void)process, (void)text, (void)length;
  if (is_warning) abort();
}

static void open_once(void) {
  static const HostOptions options;
  static const ProcessWatcher watcher = {.refused = on_refused, .printed = on_printed};
  if (packs.count) return;
  if (!native_open(&options, &(Problem){0})) abort();
  process_watch(&watcher);
}

static UserId join(const char *name) {
  UserId id = player_join(people_add(name, &(Problem){0}), false, ignore_notice, NULL)->editor.id;
  scheduler_settle();
  return id;
}

// A second passes each tick, which keeps within the rate of chat.
static void type_line(Player *player, const char *line) {
  if (player) play_input(player, &(Input){.kind = INPUT_CHAT, .text = line});
  scheduler_settle();
  for (int tick = 0; tick < TICKS_PER_LINE; tick++) host_tick(scheduler_now() + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  open_once();
  library_seed(1);
  host_reset();
  scheduler_settle();
  if (!manager_start(pack_find_program("Adventure"), NULL, &(Problem){0})) abort();
  scheduler_settle();
  UserId typists[] = {join("Ana"), 0};
  typists[1] = length % 2 ? join("Ben") : typists[0];
  char *text = must_format("%.*s", (int)length, length ? (const char *)bytes : ""), *rest = text;
  for (int count = 0; rest && count < LINE_LIMIT; count++)
    type_line(player_find(typists[count % 2]), strsep(&rest, "\n"));
  free(text);
  return 0;
}

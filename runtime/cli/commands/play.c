// `blockyard play`: one player in a terminal. Typed lines are chat, and what the player is told is printed.
#include "base/log.h"
#include "base/system.h"
#include "cli/native.h"
#include "cli/options.h"
#include "cli/profiler/profiler.h"
#include "lua/library.h"
#include "pack/pack.h"
#include "play/input.h"
#include "play/session.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/people.h"
#include "world/timers.h"
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// If nothing waits for the player, synchronous time would run for ever, so input is read again after this long.
enum { LONGEST_RUN_SECONDS = 2, LONGEST_POLL_MS = 60000 };
enum { LARGEST_RANDOM_SEED = 999999 };

static HostOptions host;
static const char *service_name, *name = "Player";
static double seed = NAN;
static bool trace, faulted, prompted;
static Player *player; // NULL once the player has been kicked

static void print_line(const char *text) {
  Bytes line = {0};
  if (prompted) bytes_put_byte(&line, '\n');
  log_escape(&line, text, strlen(text), true);
  bytes_put_byte(&line, '\n');
  fwrite(line.data, 1, line.length, stdout);
  bytes_free(&line);
  prompted = false;
}

static void notify(Player *told, const Notice *notice) {
  (void)told;
  if (notice->kind == NOTICE_KICK) player = NULL;
  if (notice->kind == NOTICE_REFUSAL)
    print_line(notice->refusal->problem.message);
  else if (notice->kind != NOTICE_CHAT || !notice->source)
    print_line(notice->text);
}

static void note_fault(Process *process, const Refusal *refusal, const char *traceback) {
  (void)process;
  (void)refusal;
  if (traceback) faulted = true;
}

// A script's output, such as the trace, has ended the line that the prompt was on.
static void note_output(Process *process, const char *text, size_t length, bool is_warning) {
  (void)process;
  (void)text;
  (void)length;
  (void)is_warning;
  prompted = false;
}

static void set_attribute(Instance *instance, const char *attribute, Value value) {
  world_set(instance, field_named(FIELD_ATTRIBUTE, value_string(attribute).text), value);
}

// The Creatures service reads this folder. It must exist before any script runs, as any script may load the engine.
static void publish_options(int64_t chosen_seed) {
  Instance *folder = world_create(CLASS_FOLDER);
  folder->transient = true;
  world_set_property(folder, PROP_NAME, value_string("CreatureOptions"));
  set_attribute(folder, isnan(seed) ? "defaultSeed" : "seed", value_integer(chosen_seed));
  if (trace) set_attribute(folder, "trace", value_boolean(true));
  world_set_parent(folder, world_service(CLASS_SERVER_STORAGE));
}

static bool start_service(Problem *problem) {
  Program *program = pack_find_service(service_name);
  if (!program) return fail(problem, "there is no service named '%s'", service_name);
  return manager_start(program, NULL, problem);
}

static bool begin(int64_t chosen_seed, Problem *problem) {
  publish_options(chosen_seed);
  if (service_name && !start_service(problem)) return false;
  Instance *person = people_named(name);
  if (!person && !(person = people_add(name, problem))) return false;
  scheduler_settle();
  player = player_join(person, false, notify, NULL);
  scheduler_settle();
  return true;
}

static bool is_synchronous(void) { return instance_property(world_service(CLASS_CLOCK), PROP_CLOCK_MODE).item.value; }

// Runs one tick. In synchronous mode, it runs more until the world's time is waiting for the player.
static void run_world(double now) {
  double deadline = system_seconds() + LONGEST_RUN_SECONDS;
  for (int ticks = 0; system_seconds() < deadline; ticks++) {
    int64_t before = timers_now();
    host_tick(now + ticks * TICK_SECONDS);
    if (!is_synchronous() || timers_now() == before) return;
  }
}

// Returns whether there is input. It stops waiting when the host has work to do.
static bool wait_for_input(void) {
  if (isatty(STDIN_FILENO) && !prompted) prompted = fputs("> ", stdout) != EOF;
  fflush(stdout);
  double seconds = fmax(TICK_SECONDS, host_next_work() - scheduler_now());
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, (int)fmin(LONGEST_POLL_MS, ceil(seconds * 1000))) > 0;
}

// Returns false at the end of input. A line that no terminal has shown is printed, so that the transcript is whole.
static bool read_chat_line(void) {
  char *line = NULL;
  size_t capacity = 0;
  bool read = getline(&line, &capacity, stdin) >= 0;
  if (read) {
    line[strcspn(line, "\r\n")] = '\0';
    prompted = false;
    if (!isatty(STDIN_FILENO) && fputs("> ", stdout) != EOF) print_line(line);
    play_input(player, &(Input){.kind = INPUT_CHAT, .text = line});
    scheduler_settle();
  }
  free(line);
  return read;
}

static void play_until_done(void) {
  setvbuf(stdin, NULL, _IONBF, 0); // A line left in a buffer would be hidden from poll.
  run_world(scheduler_now());
  while (player) {
    double started = system_seconds();
    bool typed = wait_for_input();
    double passed = system_seconds() - started;
    if (typed && !read_chat_line()) break;
    // Synchronous time ignores seconds, so each line can be given enough of them to stay within the rate of chat.
    run_world(scheduler_now() + (typed && is_synchronous() ? fmax(1, passed) : passed));
  }
  if (player) player_leave(player);
  if (prompted) putchar('\n');
}

static int play(const Words *operands) {
  (void)operands;
  static const ProcessWatcher watcher = {.printed = note_output, .refused = note_fault};
  Problem problem, closing;
  if (!service_name && !host.packs.count && !host.world) {
    problem_set(&problem, "name the game with --start, such as --start Adventure, or load one with --pack");
    return command_failed(&problem);
  }
  int64_t chosen_seed = isnan(seed) ? (int64_t)(library_entropy() % LARGEST_RANDOM_SEED) + 1 : (int64_t)seed;
  library_seed((uint64_t)chosen_seed);
  if (!native_open(&host, &problem)) return command_failed(&problem);
  process_watch(&watcher);
  bool began = begin(chosen_seed, &problem);
  if (began) play_until_done();
  process_unwatch(&watcher);
  if (!host_close(&closing)) return command_failed(&closing);
  if (!began) return command_failed(&problem);
  return faulted ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int play_profiled(const Words *operands) { return profiler_run(play, operands); }

const Command play_command = {
    "play",
    "",
    "Play a service as text, in the terminal",
    "Starts the service and joins you as a player. Each line of input is your chat,\n"
    "and what you are told is printed. It ends with the input, or when you are kicked.",
    0,
    0,
    (const Option[]){
        {"start", "SERVICE", "The game, such as Adventure, unless it starts by itself", OPTION_TEXT,
         .target = &service_name},
        {"name", "NAME", "The player's name", OPTION_TEXT, .target = &name},
        {"seed", "N", "Seed all luck, to replay a run", OPTION_INTEGER, &seed, 0, 1e15, false},
        {"trace", NULL, "Print which creature did what at which unit", OPTION_FLAG, .target = &trace},
        {"world", "DIR", "Use and save this world, instead of a fresh one in memory", OPTION_TEXT,
         .target = &host.world},
        OPTION_PACK(&host.packs),
        OPTION_PROFILE,
        {0},
    },
    play_profiled,
};

#include "api/services/data_store.h"
#include "base/log.h"
#include "cli/console/console.h"
#include "cli/console/input.h"
#include "cli/console/profile_bindings.h"
#include "cli/console/program_bindings.h"
#include "cli/native.h"
#include "cli/options.h"
#include "cli/profiler/profiler.h"
#include "cli/serve/completions.h"
#include "cli/serve/loop.h"
#include "cli/serve/reload.h"
#include "cli/serve/restart.h"
#include "cli/serve/stopping.h"
#include "cli/serve/transfer.h"
#include "process/choices.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/net.h"
#include "server/site.h"
#include "server/troubles.h"
#include "store/store.h"
#include "wire/events/events.h"
#include <signal.h>
#include <time.h>

static void run_admin_line(Player *admin, int64_t request, const char *line) {
  console_request(admin->editor.id, request, line);
}

static HostOptions host = {.world = "world", .serving = true};
static NetOptions net = {
    .listen = "127.0.0.1",
    .console = run_admin_line,
    .upload = transfer_upload,
    .api_json = completions_json,
    .store = {store_mark, store_saved, store_failure, store_backlog},
};
static double port = 8080;
static Words services;

static bool stopping, is_urgent; // The second is set by a second signal.

static void run_operator_line(const char *line) {
  scheduler_set_now(clock_now());
  console_run(ASKER_OPERATOR, line);
  scheduler_settle();
  clients_ask_for_tick();
}

static void log_with_time(const char *line) {
  char stamp[32];
  strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
  char *stamped = must_format("%s %s", stamp, line);
  console_write(stderr, stamped);
  free(stamped);
}

static void on_signal(evutil_socket_t number, short what, void *context) {
  (void)number, (void)what, (void)context;
  is_urgent = stopping;
  stopping = true;
}

static bool start_services(Problem *problem) {
  if (restart_has_served()) return true; // after a restart, these are among the restored choices
  array_each (name, &services) {
    Program *program = console_find_program(*name, problem);
    if (!program) return false;
    if (program->kind == PROGRAM_TOOL) return fail(problem, "%s is a tool, and --start takes a service", program->name);
    if (!manager_start(program, NULL, problem)) return false;
    choice_set(program, NULL, CHOICE_STARTED);
  }
  return true;
}

static void operate(struct event_base *base) {
  console_answer(ASKER_OPERATOR, false, "Serving %s at %s", host.world, site_address());
  console_show_links(ASKER_OPERATOR);
  reload_watch(base);
  restart_when_jammed(site_port());
  console_profile_open(base);
  console_input_open(base, run_operator_line);
  clients_ask_for_tick();
  serve_until(base, &stopping);
  console_close();
  console_profile_close();
  console_input_close();
  reload_unwatch();
  stopping_server(base, &is_urgent);
}

static bool serve_world(struct event_base *base, Problem *problem) {
  log_sink = log_with_time;
  restart_restore_choices();
  troubles_open();
  if (!native_open(&host, problem)) return false;
  bool started = start_services(problem) && net_open(problem);
  if (started) operate(base);
  net_close();
  troubles_close();
  bool saved = host_close(started ? problem : &(Problem){0});
  if (started && saved) log_event("stopped, with the world saved");
  return started && saved;
}

static int serve(const Words *operands) {
  (void)operands;
  static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct event *stops[COUNT_OF(stop_signals)];
  struct event_base *base = event_base_new();
  bool survives_hangup = signal(SIGHUP, SIG_IGN) == SIG_IGN; // under nohup
  for (size_t i = 0; i < COUNT_OF(stops); i++) {
    stops[i] = evsignal_new(base, stop_signals[i], on_signal, NULL);
    if (stop_signals[i] != SIGHUP || !survives_hangup) evsignal_add(stops[i], NULL);
  }
  signal(SIGPIPE, SIG_IGN);
  signal(SIGTTIN, SIG_IGN); // A server that is sent to the background loses its console, and runs on.
  signal(SIGTTOU, SIG_IGN);
  data_store_mark = store_mark;
  data_store_saved = store_saved;
  events_download = transfer_download;
  net.world = host.world;
  net.port = (int)port;
  Problem problem;
  bool served = net_listen(base, &net, &problem) && serve_world(base, &problem);
  net_close();
  for (size_t i = 0; i < COUNT_OF(stops); i++) event_free(stops[i]);
  event_base_free(base);
  return served ? EXIT_SUCCESS : command_failed(&problem);
}

// A service may not be able to write to its current folder, so the profile goes to the world's.
static int serve_profiled(const Words *operands) {
  profiler_folder = host.world;
  return profiler_run(serve, operands);
}

const Command serve_command = {
    "serve",
    "",
    "Host a world, and print the links to join it",
    "Only this machine can connect unless --listen says otherwise. The standard\n"
    "input is a console: type 'help'. Ctrl+C saves the world and stops.",
    0,
    0,
    (const Option[]){
        {"world", "DIR", "The world's folder, made if it is missing (./world)", OPTION_TEXT, .target = &host.world},
        {"port", "N", "The port (8080); 0 takes any that is free", OPTION_INTEGER, .target = &port, .most = 65535},
        {"listen", "ADDR", "The address to listen on (127.0.0.1); 0.0.0.0 for a LAN", OPTION_TEXT,
         .target = &net.listen},
        {"url", "URL", "The address that players use, if it has a name or a proxy", OPTION_TEXT, .target = &net.url},
        {"start", "SERVICE", "Start this service too; may be repeated", OPTION_LIST, .target = &services},
        OPTION_PACK(&host.packs),
        OPTION_PROFILE,
        {0},
    },
    serve_profiled,
};

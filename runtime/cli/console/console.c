#include "cli/console/console.h"
#include "base/log.h"
#include "cli/console/admin_window.h"
#include "cli/console/history_bindings.h"
#include "cli/console/lua_sessions.h"
#include "cli/console/people_bindings.h"
#include "cli/console/plot_bindings.h"
#include "cli/console/profile_bindings.h"
#include "cli/console/program_bindings.h"
#include "lua/own_lua.h"
#include "process/scheduler.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/links.h"
#include "store/store.h"
#include "world/people.h"
#include <ctype.h>
#include <signal.h>
#include <unistd.h>

typedef struct {
  UserId asker;
  int64_t request; // of the admin's window, or 0 for a line that was typed
  char *text;
} Line;

static lua_State *commands; // NULL until the first line
static Array(Line) waiting;
static size_t next_waiting;

static void answer(UserId asker, const char *text, bool is_error) {
  if (!admin_window_take_answer(asker, text, is_error)) console_answer(asker, is_error, "%s", text);
}

static int l_answer(lua_State *L) {
  answer((UserId)luaL_checkinteger(L, 1), luaL_checkstring(L, 2), lua_toboolean(L, 3));
  return 0;
}

static int l_run_lua(lua_State *L) {
  lua_sessions_run((UserId)luaL_checkinteger(L, 1), luaL_checkstring(L, 2));
  return 0;
}

static int l_stop_lua(lua_State *L) {
  lua_pushboolean(L, lua_sessions_stop());
  return 1;
}

static int l_quit(lua_State *L) {
  (void)L;
  raise(SIGTERM);
  return 0;
}

static void open_commands(void) {
  static const luaL_Reg own[] = {
      {"answer", l_answer}, {"run_lua", l_run_lua}, {"stop_lua", l_stop_lua}, {"quit", l_quit}, {0}};
  const luaL_Reg *groups[] = {own,
                              console_people_bindings,
                              console_program_bindings,
                              console_history_bindings,
                              console_plot_bindings,
                              console_profile_bindings,
                              console_admin_window_bindings};
  commands = own_lua_open();
  for (size_t i = 0; i < COUNT_OF(groups); i++) own_lua_provide(commands, "runtime.cli.console.bindings", groups[i]);
}

// Whatever looks like a secret is starred out, in case a link was pasted.
static void log_typed(UserId asker, const char *verb, const char *line) {
  if (asker == ASKER_OPERATOR && isatty(STDERR_FILENO)) return;
  char *shown = must_strdup(line);
  for (char *at = shown; *at;) {
    size_t digits = strspn(at, "0123456789abcdef");
    if (digits >= SECRET_LENGTH) memset(at, '*', digits);
    at += digits ? digits : 1;
  }
  log_event("%s %s: %s", people_name_of(asker == ASKER_OPERATOR ? OWNER_OPERATOR : asker), verb, shown);
  free(shown);
}

static void run_line(UserId asker, int64_t request, const char *line) {
  line += strspn(line, " \t");
  size_t length = strlen(line);
  while (length > 0 && isspace((unsigned char)line[length - 1])) length--;
  if (length == 0 && !request) return;
  if (!commands) open_commands();
  lua_pushinteger(commands, asker);
  line = lua_pushlstring(commands, line, length);
  if (!request || *line != '?')
    log_typed(asker, request ? "asked in the admin's window" : "typed at the console", line);
  if (request) admin_window_begin(asker, request);
  const char *module = request ? "runtime.cli.console.admin_window" : "runtime.cli.console.commands";
  Problem problem;
  if (!own_lua_call(commands, module, "run", 2, 0, &problem)) answer(asker, problem.message, true);
  if (!console_history_is_busy()) admin_window_end();
}

void console_request(UserId admin, int64_t request, const char *line) {
  if (console_history_is_busy() || waiting.count)
    array_push(&waiting, (Line){admin, request, must_strdup(line)});
  else
    run_line(admin, request, line);
}

void console_run(UserId asker, const char *line) { console_request(asker, 0, line); }

static void run_waiting_line(void) {
  Line line = waiting.items[next_waiting++];
  const Player *player = player_find(line.asker);
  if (line.asker == ASKER_OPERATOR || (player && player->editor.admin)) run_line(line.asker, line.request, line.text);
  free(line.text);
  if (next_waiting < waiting.count) return;
  array_free(&waiting);
  next_waiting = 0;
}

bool console_work(void) {
  if (!console_history_is_busy() && !waiting.count) return false;
  scheduler_set_now(clock_now());
  if (!console_history_is_busy())
    run_waiting_line();
  else if (!console_history_step(commands))
    return false;
  if (!console_history_is_busy()) admin_window_end();
  scheduler_settle();
  clients_ask_for_tick();
  return true;
}

void console_close(void) {
  while (console_history_is_busy() || waiting.count)
    if (!console_work()) store_sync(&(Problem){0});
  lua_sessions_stop();
  if (commands) lua_close(commands);
  commands = NULL;
}

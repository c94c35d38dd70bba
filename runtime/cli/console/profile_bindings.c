#include "cli/console/profile_bindings.h"
#include "cli/console/answer.h"
#include "cli/console/history_bindings.h"
#include "cli/profiler/profiler.h"
#include "lua/own_lua.h"
#include "server/client.h"
#include "server/clock.h"

enum { RETRY_MICROSECONDS = 20000 };

static struct event *timer;
static lua_State *commands; // the console's state, once a profile has been started from it
static UserId starter;

// If the admin who started the profile has left, or is no admin any more, the operator gets the result.
static void on_time_up(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  if (console_history_is_busy()) { // The answer could be taken for that of a request of the admin's window.
    evtimer_add(timer, &(struct timeval){.tv_usec = RETRY_MICROSECONDS});
    return;
  }
  const Player *player = player_find(starter);
  UserId asker = player && player->editor.admin ? starter : ASKER_OPERATOR;
  Problem problem;
  lua_pushinteger(commands, asker);
  if (!own_lua_call(commands, "runtime.cli.console.profile", "stop", 1, 0, &problem))
    console_answer(asker, true, "%s", problem.message);
}

void console_profile_open(struct event_base *base) { timer = evtimer_new(base, on_time_up, NULL); }

void console_profile_close(void) { event_free(timer); }

static int l_start_profile(lua_State *L) {
  commands = L;
  starter = (UserId)luaL_checkinteger(L, 1);
  struct timeval delay = clock_interval(luaL_optnumber(L, 2, 0));
  event_base_update_cache_time(event_get_base(timer));
  if (lua_isnoneornil(L, 2))
    evtimer_del(timer);
  else
    evtimer_add(timer, &delay);
  profiler_start();
  return 0;
}

static int l_stop_profile(lua_State *L) {
  (void)L;
  evtimer_del(timer);
  profiler_stop();
  return 0;
}

static int l_is_profiling(lua_State *L) {
  lua_pushboolean(L, profiler_is_on());
  return 1;
}

static int l_profile_tables(lua_State *L) {
  Bytes tables = {0};
  profiler_put_tables(&tables);
  lua_pushstring(L, (const char *)tables.data);
  bytes_free(&tables);
  return 1;
}

// A file that is larger than this would hold up the admin's link. It is on the server's disk all the same.
enum { LARGEST_DOWNLOAD = 2 << 20 };

static int l_save_profile(lua_State *L) {
  Player *admin = player_find((UserId)luaL_checkinteger(L, 1));
  Problem problem;
  Bytes stacks = {0};
  bool is_saved = profiler_save(&stacks, &problem);
  if (is_saved && admin && stacks.length && stacks.length <= LARGEST_DOWNLOAD)
    client_offer_file(admin, PROFILE_FILE, &stacks);
  bytes_free(&stacks);
  if (!is_saved) return own_lua_raise(L, &problem);
  lua_pushstring(L, profiler_path());
  return 1;
}

const luaL_Reg console_profile_bindings[] = {
    {"start_profile", l_start_profile},   {"stop_profile", l_stop_profile}, {"is_profiling", l_is_profiling},
    {"profile_tables", l_profile_tables}, {"save_profile", l_save_profile}, {0},
};

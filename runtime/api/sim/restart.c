// A spec's own process must live through a restart, so the host does not really close. Everything that a server
// would lose is ended instead: players, processes, what those made, and the packs' Lua states.
#include "api/sim/restart.h"
#include "api/task.h"
#include "pack/pack.h"
#include "play/absence.h"
#include "play/session.h"
#include "process/closing.h"
#include "process/faults.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "process/state.h"
#include "process/stop.h"

// The stack of a restart.
enum { WHILE_STOPPED = 1, DEADLINE };

static void start_all(void) {
  const Actor *spec = actor_switch(NULL);
  absence_close();
  faults_clear_all();
  array_each (pack, &packs) pack_start(*pack);
  actor_switch(spec);
}

static int start_packs(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  start_all();
  return scheduler_wait_settled(L, true, 0, api_return_nothing);
}

// The packs start again even if the spec's function fails, as the spec may catch its error.
static int end_pause(lua_State *L, int status, lua_KContext context) {
  if (status == LUA_OK || status == LUA_YIELD) return start_packs(L, status, context);
  budget_check(L);
  start_all();
  return lua_error(L);
}

static int pause_server(lua_State *L, int status, lua_KContext context) {
  if (lua_isnil(L, WHILE_STOPPED)) return start_packs(L, status, context);
  lua_pushvalue(L, WHILE_STOPPED);
  return end_pause(L, lua_pcallk(L, 0, 0, 0, 0, end_pause), 0);
}

static void stop_origin(Origin *origin) {
  process_stop_all_of(origin);
  scripts_forget(origin);
  states_close(origin);
}

static int await_closing(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  if (closing_has_work() && scheduler_now() < lua_tonumber(L, DEADLINE))
    return scheduler_wait_settled(L, true, 0, await_closing);
  const Actor *spec = actor_switch(NULL);
  array_each (pack, &packs) stop_origin(&(*pack)->origin);
  stop_origin(pack_origin_named(""));
  actor_switch(spec);
  return scheduler_wait_settled(L, false, 0, pause_server);
}

static int send_players_away(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  while (players.count) player_kick(players.items[players.count - 1], "The server is restarting.");
  return scheduler_wait_settled(L, false, 0, await_closing);
}

int sim_restart(lua_State *L) {
  lua_settop(L, WHILE_STOPPED);
  if (!lua_isnil(L, WHILE_STOPPED)) luaL_checktype(L, WHILE_STOPPED, LUA_TFUNCTION);
  lua_pushnumber(L, scheduler_now() + CLOSING_SECONDS);
  closing_begin();
  return scheduler_wait_settled(L, false, 0, send_players_away);
}

#include "api/sim/gui.h"
#include "api/sim/player.h"
#include "play/gui/engine.h"

// Copies the results of a call in the GUI's own state, which are numbers and texts.
static int copy_results(lua_State *L, lua_State *from) {
  for (int i = 1; i <= lua_gettop(from); i++) {
    if (lua_type(from, i) == LUA_TSTRING)
      lua_pushstring(L, lua_tostring(from, i));
    else
      lua_pushnumber(L, lua_tonumber(from, i));
  }
  return lua_gettop(from);
}

int sim_locate(lua_State *L) {
  Id id = api_to_instance(L, 2)->id;
  lua_State *own = gui_engine_begin(sim_check_present(L));
  lua_pushinteger(own, (lua_Integer)id);
  gui_engine_call(GUI_MODULE("locate"), "locate");
  int count = copy_results(L, own);
  if (!lua_isinteger(own, 1)) return count;
  api_push_instance(L, world_find((Id)lua_tointeger(own, 1)));
  lua_replace(L, -count - 1);
  return count;
}

int sim_take_notifications(lua_State *L) {
  lua_State *own = gui_engine_begin(sim_check_present(L));
  gui_engine_call(GUI_MODULE("views"), "takeNotifications");
  return copy_results(L, own);
}

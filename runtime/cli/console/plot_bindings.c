#include "cli/console/plot_bindings.h"
#include "edit/limits.h"
#include "edit/plot_rights.h"
#include "world/people.h"

static void set_number(lua_State *L, const char *key, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, key);
}

static int l_plots(lua_State *L) {
  lua_newtable(L);
  instance_each_child (plot, world_service(CLASS_PLOT_SERVICE)) {
    if (plot->class != CLASS_PLOT) continue;
    lua_newtable(L);
    own_lua_set_integer(L, "serial", (lua_Integer)plot->id);
    own_lua_set_integer(L, "owner", plot->owner);
    own_lua_set_string(L, "owner_name", people_name_of(plot->owner));
    set_number(L, "x", instance_property(plot, PROP_PLOT_POSITION).vector.x);
    set_number(L, "z", instance_property(plot, PROP_PLOT_POSITION).vector.z);
    set_number(L, "width", instance_property(plot, PROP_PLOT_WIDTH).number);
    set_number(L, "depth", instance_property(plot, PROP_PLOT_DEPTH).number);
    own_lua_append(L);
  }
  lua_pushstring(L, plots_modes[(int)edit_limits.plots]);
  return 2;
}

static Instance *check_plot(lua_State *L) {
  Instance *plot = world_find((Id)luaL_checkinteger(L, 1));
  luaL_argcheck(L, plot && plot->class == CLASS_PLOT, 1, "no such plot");
  return plot;
}

static int l_plot_has_blocks(lua_State *L) {
  lua_pushboolean(L, plot_rights_has_blocks(plots_area_of(check_plot(L))));
  return 1;
}

static int l_remove_plot(lua_State *L) {
  Instance *plot = check_plot(L);
  Actor operator_at_console = actor_on_behalf_of((Author){OWNER_OPERATOR, NULL});
  const Actor *before = actor_switch(&operator_at_console);
  world_destroy(plot);
  actor_switch(before);
  return 0;
}

const luaL_Reg console_plot_bindings[] = {
    {"plots", l_plots}, {"plot_has_blocks", l_plot_has_blocks}, {"remove_plot", l_remove_plot}, {0}};

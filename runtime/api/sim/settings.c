#include "api/sim/settings.h"
#include "edit/limits.h"

static EditLimits original;
static bool is_changed;

int sim_configure(lua_State *L) {
  const Setting *setting = setting_named(ladder_settings, luaL_checkstring(L, 1));
  luaL_argcheck(L, setting, 1, "tool.Limits has no such setting");
  const char *const *words = limits_words_of(setting);
  double value = words ? luaL_checkoption(L, 2, NULL, words) : luaL_checknumber(L, 2);
  if (!(value >= setting->least && value <= setting->most))
    luaL_error(L, "%s must be from %f to %f", setting->name, setting->least, setting->most);
  if (!is_changed) original = edit_limits;
  is_changed = true;
  *setting->value = value;
  return 0;
}

void sim_restore_settings(void) {
  if (is_changed) edit_limits = original;
  is_changed = false;
}

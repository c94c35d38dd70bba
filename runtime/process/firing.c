#include "process/firing.h"
#include "lua/dialect.h"
#include "process/options.h"
#include <lauxlib.h>

Firing *firing_new(const Value *values, int count) {
  Firing *firing = metered_alloc(sizeof *firing + (size_t)count * sizeof(Value));
  firing->references = 1;
  firing->count = count;
  for (int i = 0; i < count; i++) {
    Instance *instance = firing_instance(&values[i]);
    if (instance) world_hold(instance);
    firing->values[i] = instance || values[i].type != VALUE_INSTANCE ? value_retain(values[i]) : NIL;
  }
  return firing;
}

void firing_release(Firing *firing) {
  if (--firing->references > 0) return;
  for (int i = 0; i < firing->count; i++) {
    Instance *instance = firing_instance(&firing->values[i]);
    if (instance) world_release(instance);
    value_release(firing->values[i]);
  }
  text_release(firing->signal.name);
  metered_free(firing, sizeof *firing + (size_t)firing->count * sizeof(Value));
}

static int push_values(lua_State *L) {
  const Firing *firing = lua_touserdata(L, 1);
  luaL_checkstack(L, firing->count, NULL);
  for (int i = 0; i < firing->count; i++) script_options.api->push_value(L, &firing->values[i]);
  return firing->count;
}

// The values are built on the main thread, as a suspended one cannot make the calls that this may take.
int firing_push(const Firing *firing, lua_State *thread) {
  lua_State *main = process_current()->budget.vm->L;
  if (firing->count == 0 || !lua_checkstack(thread, firing->count + 1)) return 0;
  lua_pushcfunction(main, push_values);
  lua_pushlightuserdata(main, (void *)firing);
  lua_call(main, 1, firing->count);
  lua_xmove(main, thread, firing->count);
  dialect_adapt_arguments(thread, firing->count);
  return firing->count;
}

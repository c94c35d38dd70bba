#include "api/instances/kept.h"
#include "api/api.h"

static Signal kept_signal(const Instance *instance) { return (Signal){instance->id, EVENT_KEPT, NULL}; }

static void observe(const Change *change) {
  if (change->kind == CHANGE_KEEP && change->instance->watched) signal_fire(kept_signal(change->instance), NULL, 0);
}

void kept_open(void) { world_observe_for(observe, ROUTINE_PRESENCE); }
void kept_close(void) { world_unobserve(observe); }

static int l_is_kept(lua_State *L) {
  lua_pushboolean(L, !api_self(L, CLASS_INSTANCE)->transient);
  return 1;
}

static int l_get_kept_signal(lua_State *L) {
  api_push_signal(L, kept_signal(api_self(L, CLASS_INSTANCE)));
  return 1;
}

// clang-format off
const ApiType api_instance_kept = {
    .name = "Instance",
    .methods = (const ApiMember[]){
        {"IsKept", l_is_kept, "(): boolean", "Whether it is saved while in the game. What a service makes is not, until Keep."},
        {"GetKeptSignal", l_get_kept_signal, "(): RBXScriptSignal", "Fires when Keep, on it or an ancestor, first saves it."},
        {0}},
};
// clang-format on

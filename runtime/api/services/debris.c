// Debris, which destroys an instance after a delay.
#include "api/api.h"
#include "process/keeper.h"
#include "process/scheduler.h"

static int destroy_item(lua_State *L) {
  Instance *item = api_to_instance(L, 1);
  if (item && !item->destroyed) api_destroy(L, item);
  return 0;
}

static int debris_add_item(lua_State *L) {
  api_self(L, CLASS_DEBRIS);
  const Instance *item = api_check_instance(L, 2, CLASS_INSTANCE);
  luaL_argcheck(L, !class_has(item->class, CLASS_FIXED), 2, "a service cannot be destroyed");
  double seconds = luaL_optnumber(L, 3, 10);
  lua_pushcfunction(L, destroy_item);
  lua_pushvalue(L, 2);
  const Process *runner = keeper_runner(process_current());
  const Actor *before = actor_switch(runner ? &runner->actor : actor);
  scheduler_delay(L, seconds, 1); // It fails only for want of memory, which ends the turn.
  actor_switch(before);
  return 0;
}

const ApiType api_debris = {
    .name = "Debris",
    .methods =
        (const ApiMember[]){
            {"AddItem", debris_add_item, "(item: Instance, seconds: number?)",
             "Destroys the item after that long (10 s), unless a tool or service has called it and has stopped by "
             "then."},
            {0},
        },
};

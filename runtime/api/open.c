// Puts the API into a Lua state.
#include "api/open.h"
#include "api/inside.h"
#include "api/services/services.h"
#include <string.h>

const ApiType *const api_instance_types[] = {
    &api_instance,    &api_instance_fields, &api_instance_kept,  &api_data_model,
    &api_pv_instance, &api_model,           &api_bindable_event, &api_bindable_function,
    &api_clock,       &api_run_service,     &api_signal,         &api_connection,
    &api_task,        &api_legacy_task,     &api_globals,        NULL,
};

const ApiType *const *const api_groups[] = {
    api_value_types, api_query_types, api_instance_types, api_service_types, api_play_types, NULL,
};

const ApiType *const *api_extra_types;

static void add_globals(lua_State *L, const ApiType *const *group) {
  for (; group && *group; group++) {
    const ApiType *type = *group;
    if (!type->functions && !type->constants) continue;
    lua_pushglobaltable(L);
    if (strcmp(type->name, "_G") != 0) luaL_getsubtable(L, -1, type->name);
    api_add_statics(L, type);
    lua_settop(L, 0);
  }
}

static void open_state(lua_State *L, bool for_specs) {
  handles_open(L);
  values_open_enums(L);
  for (const ApiType *const *const *group = api_groups; *group; group++) add_globals(L, *group);
  add_globals(L, api_extra_types);
  if (for_specs) add_globals(L, api_spec_types);
}

static void push_new_globals(lua_State *L) {
  const Program *program = process_current()->program;
  globals_push(L, program->pack, program->path, world_find(program->script));
}

const ScriptApi api_for_scripts = {open_state, api_push_value, push_new_globals, require_run_program};

void api_open(const ApiType *const *extra_types) {
  api_extra_types = extra_types;
  api_services_open();
  bindables_open();
  kept_open();
}

void api_close(void) {
  kept_close();
  bindables_close();
  api_services_close();
}

// Puts the API into a Lua state.
#include "api/open.h"
#include "api/api.h"
#include "api/globals.h"
#include "api/instances/calls.h"
#include "api/instances/kept.h"
#include "api/remotes/remotes.h"
#include "api/require.h"
#include "api/services/collection.h"
#include "pack/pack.h"
#include <string.h>

static int count_rows(const ApiMember *rows) {
  int count = 0;
  while (rows && rows[count].name) count++;
  return count;
}

// Pushes the type's global table, from the globals on top. A new one is made at its full size.
static void push_library(lua_State *L, const ApiType *type) {
  if (lua_getfield(L, -1, type->name) == LUA_TTABLE) return;
  lua_createtable(L, 0, count_rows(type->functions) + count_rows(type->constants));
  lua_pushvalue(L, -1);
  lua_setfield(L, -4, type->name);
}

static void add_globals(lua_State *L, const ApiType *const *group) {
  for (; group && *group; group++) {
    const ApiType *type = *group;
    if (!type->functions && !type->constants) continue;
    lua_pushglobaltable(L);
    if (strcmp(type->name, "_G") != 0) push_library(L, type);
    api_add_statics(L, type);
    lua_settop(L, 0);
  }
}

static void open_state(lua_State *L, bool for_specs) {
  handles_open(L);
  values_open_enums(L);
  for (const ApiType *const *const *group = api_groups; *group; group++) add_globals(L, *group);
  add_globals(L, api_extra_types);
  if (for_specs && script_side() != SIDE_PAGE) add_globals(L, api_spec_types);
}

static void push_new_globals(lua_State *L) {
  const Program *program = process_current()->program;
  globals_push(L, pack_of(program), program->path, world_find(program->script));
}

const ScriptApi api_for_scripts = {open_state, api_push_value, push_new_globals, require_run_program,
                                   pack_origin_named};

void api_open(const ApiType *const *extra_types) {
  api_extra_types = extra_types;
  collection_open();
  calls_open();
  kept_open();
}

void api_close(void) {
  kept_close();
  remotes_close();
  calls_close();
  collection_close();
}

// BuildTool: the selection together with what cannot be moved or painted.
#include "play/full_selection.h"
#include "api/api.h"
#include "lua/frozen.h"
#include "play/selection.h"

static Process *check_tool(lua_State *L) {
  if (api_self(L, CLASS_BUILD_TOOL) != process_current()->self) luaL_error(L, "that BuildTool is another script's");
  return process_current();
}

// The ids go into Lua's memory first, so that an error while the list is made leaks nothing.
static int get_full_selection(lua_State *L) {
  Player *player = player_of(check_tool(L));
  Id *ids = lua_newuserdatauv(L, full_selection_room(player) * sizeof *ids, 0);
  size_t count = full_selection_list(player, ids);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    api_push_instance(L, world_find(ids[i]));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int set_full_selection(lua_State *L) {
  Process *tool = check_tool(L);
  if (!lua_istable(L, 3)) luaL_error(L, "FullSelection expects a list of instances, got %s", luaL_typename(L, 3));
  frozen_open(L, 3);
  size_t count = lua_rawlen(L, 3);
  if (count > SELECTION_LIMIT) luaL_error(L, "FullSelection holds at most %d instances", SELECTION_LIMIT);
  Id *ids = lua_newuserdatauv(L, count * sizeof *ids, 0);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 3, (lua_Integer)i + 1);
    ids[i] = instance_id(api_to_instance(L, -1));
    if (!ids[i]) luaL_error(L, "FullSelection expects a list of instances, but item %d is not one", (int)i + 1);
    lua_pop(L, 1);
  }
  full_selection_set(tool, ids, count);
  return 0;
}

const ApiType api_tool_full_selection = {
    "BuildTool",
    .getters =
        (const ApiMember[]){
            {"FullSelection", get_full_selection, "Instance[]",
             "A new list: SelectionWithFolders, and then what else is selected, such as lights and Locked parts."},
            {0},
        },
    .setters =
        (const ApiMember[]){
            {"FullSelection", set_full_selection, "Instance[]",
             "Selects these instead. Those that Selection cannot hold stay selected only while this tool runs."},
            {0},
        },
};

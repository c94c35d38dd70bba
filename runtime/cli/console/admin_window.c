#include "cli/console/admin_window.h"
#include "lua/own_lua.h"
#include "pack/pack.h"
#include "process/manager.h"
#include "server/client.h"
#include "server/troubles.h"
#include "store/store.h"
#include "wire/control.h"
#include "world/names.h"

static UserId asking; // 0 between requests
static int64_t request;

// Starts a part of the answer, with that many more members. It is refused if the asker has left or is no admin any
// more.
static bool begin_part(size_t members) {
  Player *player = asking ? player_find(asking) : NULL;
  if (!player || !player->editor.admin) return false;
  control_begin(client_news(player), "admin", 1 + members);
  control_integer_member("request", request);
  return true;
}

void admin_window_begin(UserId admin, int64_t number) {
  asking = admin;
  request = number;
}

void admin_window_end(void) {
  if (begin_part(0)) control_end();
  asking = 0;
}

bool admin_window_take_answer(UserId asker, const char *text, bool is_error) {
  if (!asking || asker != asking) return false;
  if (begin_part(2)) {
    control_string_member("text", text);
    control_boolean_member("error", is_error);
    control_end();
  }
  return true;
}

static void pack_value(lua_State *L);

// A table with no string for a key is a list.
static void pack_table(lua_State *L) {
  size_t count = 0, length = lua_rawlen(L, -1);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) count++;
  if (count == length) {
    msgpack_pack_array(&control_packer, length);
    for (size_t at = 1; at <= length; at++) {
      lua_rawgeti(L, -1, (lua_Integer)at);
      pack_value(L);
    }
    return;
  }
  msgpack_pack_map(&control_packer, count);
  for (lua_pushnil(L); lua_next(L, -2);) {
    control_string(lua_tostring(L, -2));
    pack_value(L);
  }
}

// Pops the value.
static void pack_value(lua_State *L) {
  if (lua_istable(L, -1))
    pack_table(L);
  else if (lua_isboolean(L, -1))
    control_boolean(lua_toboolean(L, -1));
  else if (lua_isinteger(L, -1))
    msgpack_pack_int64(&control_packer, lua_tointeger(L, -1));
  else if (lua_type(L, -1) == LUA_TNUMBER)
    msgpack_pack_double(&control_packer, lua_tonumber(L, -1));
  else
    control_string(lua_tostring(L, -1));
  lua_pop(L, 1);
}

static int l_send_data(lua_State *L) {
  enum { STACK_NEEDED = 64 }; // two slots for each level of tables
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checkstack(L, STACK_NEEDED, NULL);
  if (!begin_part(1)) return 0;
  control_string("data");
  lua_settop(L, 1);
  pack_value(L);
  control_end();
  return 0;
}

static void append_program(lua_State *L, const Program *program) {
  const Process *process = program->kind == PROGRAM_SERVICE ? manager_find(program, NULL) : NULL;
  lua_newtable(L);
  own_lua_set_string(L, "name", program->name);
  own_lua_set_boolean(L, "is_tool", program->kind == PROGRAM_TOOL);
  own_lua_set_boolean(L, "running", process != NULL);
  own_lua_set_string(L, "trouble", troubles_of(pack_of(program), program));
  if (process) own_lua_set_integer(L, "cpu_ms", (lua_Integer)(process->budget.cpu_seconds * 1000));
  own_lua_append(L);
}

static int l_packs(lua_State *L) {
  lua_newtable(L);
  array_each (pack, &packs) {
    lua_newtable(L);
    own_lua_set_string(L, "name", (*pack)->origin.name->bytes);
    own_lua_set_string(L, "version", (*pack)->version);
    own_lua_set_boolean(L, "trusted", (*pack)->origin.trusted);
    own_lua_set_boolean(L, "stock", !(*pack)->folder);
    own_lua_set_string(L, "trouble", troubles_of(*pack, NULL));
    lua_newtable(L);
    array_each (program, &(*pack)->programs) append_program(L, *program);
    lua_setfield(L, -2, "programs");
    own_lua_append(L);
  }
  return 1;
}

static int l_change_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)store_mark());
  return 1;
}

static int l_fold(lua_State *L) {
  const Text *folded = name_fold(luaL_checkstring(L, 1));
  lua_pushstring(L, folded ? folded->bytes : "");
  return 1;
}

const luaL_Reg console_admin_window_bindings[] = {
    {"fold", l_fold}, {"send_data", l_send_data}, {"packs", l_packs}, {"change_count", l_change_count}, {0},
};

#include "cli/console/program_bindings.h"
#include "base/suggest.h"
#include "cli/serve/reload.h"
#include "cli/serve/restart.h"
#include "cli/serve/stopping.h"
#include "lua/own_lua.h"
#include "play/player.h"
#include "process/manager.h"
#include "wire/programs/programs.h"

Program *console_find_program(const char *name, Problem *problem) {
  Program *found = pack_find_program(name);
  if (found) return found;
  Suggestion suggestion = {.typed = name};
  array_each (pack, &packs)
    array_each (program, &(*pack)->programs) suggestion_offer(&suggestion, (*program)->name);
  problem_set(problem, "No pack has a tool or service called %s%s", name, suggestion_hint(&suggestion));
  return NULL;
}

static Program *check_program(lua_State *L) {
  Problem problem;
  Program *program = console_find_program(luaL_checkstring(L, 1), &problem);
  if (!program) own_lua_raise(L, &problem);
  return program;
}

static Player *check_player(lua_State *L) {
  Player *player = player_find((UserId)luaL_checkinteger(L, 2));
  luaL_argcheck(L, player, 2, "that player is not connected");
  return player;
}

static void append_process(lua_State *L, const PageProcess *process, const char *player) {
  lua_newtable(L);
  own_lua_set_integer(L, "serial", (lua_Integer)process->serial);
  own_lua_set_string(L, "program", process->name);
  own_lua_set_string(L, "player", player);
  own_lua_set_integer(L, "bytes", (lua_Integer)process->bytes);
  lua_pushnumber(L, process->cpu_seconds);
  lua_setfield(L, -2, "cpu_seconds");
  own_lua_append(L);
}

static int l_processes(lua_State *L) {
  lua_newtable(L);
  array_each (process, &processes) {
    const Program *program = (*process)->program;
    char *name = program->kind == PROGRAM_MAIN ? must_strdup(program->name) : program_full_name(program);
    append_process(
        L, &(PageProcess){name, (*process)->serial, process_memory(*process), (*process)->budget.cpu_seconds}, NULL);
    free(name);
  }
  array_each (player, &players)
    array_each (process, programs_running(*player)) append_process(L, process, player_name(*player));
  return 1;
}

static int l_is_program(lua_State *L) {
  lua_pushboolean(L, pack_find_program(luaL_checkstring(L, 1)) != NULL);
  return 1;
}

static int l_program(lua_State *L) {
  const Program *program = check_program(L);
  if (pack_find_program(program->name) == program)
    lua_pushstring(L, program->name);
  else
    lua_pushfstring(L, "%s/%s", program->origin->name->bytes, program->name);
  lua_pushboolean(L, program->kind == PROGRAM_TOOL);
  return 2;
}

static int l_start(lua_State *L) {
  Program *program = check_program(L);
  Problem problem;
  if (program->is_place && !manager_find(program, NULL)) starting_program(pack_of(program), program);
  if (program->kind == PROGRAM_TOOL)
    programs_order(check_player(L), program, true);
  else if (!manager_start_by_hand(program, NULL, &problem))
    return own_lua_raise(L, &problem);
  return 0;
}

static int l_stop(lua_State *L) {
  const Program *program = check_program(L);
  if (manager_find(program, NULL)) stopping_program(pack_of(program), program);
  if (program->kind == PROGRAM_TOOL)
    programs_order(check_player(L), program, false);
  else
    manager_stop_by_hand(program, NULL);
  return 0;
}

static int l_reload(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  Problem problem;
  if (pack_named(name))
    reload_pack(pack_named(name));
  else if (*name && !restart_allow_pack(name))
    return 0;
  else if (!(*name ? reload_new(&problem) : reload_all(&problem)))
    return own_lua_raise(L, &problem);
  lua_pushinteger(L, (lua_Integer)packs.count);
  return 1;
}

const luaL_Reg console_program_bindings[] = {
    {"processes", l_processes},
    {"is_program", l_is_program},
    {"program", l_program},
    {"start", l_start},
    {"stop", l_stop},
    {"reload", l_reload},
    {0},
};

#include "cli/console/program_bindings.h"
#include "base/suggest.h"
#include "cli/serve/reload.h"
#include "cli/serve/restart.h"
#include "lua/own_lua.h"
#include "play/player.h"
#include "process/choices.h"
#include "process/faults.h"
#include "process/manager.h"
#include "world/people.h"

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

static Editor *optional_editor(lua_State *L) {
  Player *player = player_find((UserId)luaL_optinteger(L, 2, 0));
  return player ? &player->editor : NULL;
}

static int l_processes(lua_State *L) {
  lua_newtable(L);
  array_each (item, &processes) {
    const Process *process = *item;
    const Program *program = process->program;
    if (process->stopped) continue;
    lua_newtable(L);
    own_lua_set_integer(L, "serial", (lua_Integer)process->serial);
    own_lua_set_string(L, "pack",
                       program->kind == PROGRAM_MAIN || !program->origin->name ? NULL : program->origin->name->bytes);
    own_lua_set_string(L, "program", program->name);
    own_lua_set_string(L, "player", process->editor ? people_name_of(process->editor->id) : NULL);
    own_lua_set_integer(L, "bytes", (lua_Integer)process_memory(process));
    lua_pushnumber(L, process->budget.cpu_seconds);
    lua_setfield(L, -2, "cpu_seconds");
    own_lua_append(L);
  }
  return 1;
}

static int l_is_program(lua_State *L) {
  lua_pushboolean(L, pack_find_program(luaL_checkstring(L, 1)) != NULL);
  return 1;
}

static int l_program(lua_State *L) {
  const Program *program = check_program(L);
  lua_pushstring(L, program->name);
  lua_pushboolean(L, program->kind == PROGRAM_TOOL);
  return 2;
}

static int l_start(lua_State *L) {
  Program *program = check_program(L);
  Problem problem;
  faults_clear(program);
  if (!manager_start(program, optional_editor(L), &problem)) return own_lua_raise(L, &problem);
  choice_set(program, optional_editor(L), CHOICE_STARTED);
  return 0;
}

static int l_stop(lua_State *L) {
  const Program *program = check_program(L);
  manager_stop(program, optional_editor(L));
  choice_set(program, optional_editor(L), CHOICE_STOPPED);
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

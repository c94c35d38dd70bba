#include "process/launch.h"
#include "base/assets.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "process/inside.h"
#include <lauxlib.h>
#include <string.h>

Program *launch_program(Pack *pack, ProgramKind kind, const char *name) {
  Program *program = must_alloc(sizeof *program);
  *program = (Program){.pack = pack, .kind = kind, .name = must_strdup(name)};
  array_push(&pack->programs, program);
  return program;
}

Process *launch_process(Program *program, lua_CFunction entry, void *argument) {
  return process_start(program, NULL, entry, argument);
}

void launch_stop(Process *process) { process_stop(process); }

void launch_set_globals(lua_State *L) {
  int *globals = &process_current()->inside->globals, reference = luaL_ref(L, LUA_REGISTRYINDEX);
  luaL_unref(L, LUA_REGISTRYINDEX, *globals);
  *globals = reference;
}

void launch_push_globals(lua_State *L) {
  if (process_current()->inside->globals == LUA_NOREF) {
    script_options.api->push_new_globals(L);
    launch_set_globals(L);
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, process_current()->inside->globals);
}

static void compile(lua_State *L, const char *name, const char *source, size_t length) {
  bool compiled = compile_source(L, name, source, length);
  budget_check(L);
  if (!compiled) lua_error(L);
}

static const char CHUNKS[] = "blockyard.chunks";

// Replaces the key on top with its chunk, if that has been compiled.
static bool find_chunk(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, CHUNKS);
  lua_pushvalue(L, -2);
  bool found = lua_rawget(L, -2) == LUA_TFUNCTION;
  if (found) lua_copy(L, -1, -3);
  lua_pop(L, 2);
  return found;
}

// Replaces the key at `key`, and all above it, with the chunk.
static void add_chunk(lua_State *L, int key, const char *name, const char *source, size_t length) {
  lua_getfield(L, LUA_REGISTRYINDEX, CHUNKS);
  lua_pushvalue(L, key);
  compile(L, name, source, length);
  lua_copy(L, -1, key);
  lua_rawset(L, -3);
  lua_settop(L, key);
}

void launch_push_asset(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  if (find_chunk(L)) return;
  const Asset *asset = asset_find(name);
  if (!asset) luaL_error(L, "%s is not in this build", name);
  if (asset) add_chunk(L, lua_gettop(L), name, asset->bytes, asset->length);
}

bool launch_push_file(lua_State *L, const Pack *pack, const char *path) {
  static Bytes source; // not on the stack, as an error may jump past
  static char *label;
  lua_pushfstring(L, "%I:%s", (lua_Integer)pack->serial, path);
  if (find_chunk(L)) return true;
  Problem problem;
  source.length = 0;
  if (!pack_read_file(pack, path, &source, &problem)) {
    lua_pop(L, 1);
    return false;
  }
  free(label);
  label = pack_file_label(pack, path);
  add_chunk(L, lua_gettop(L), label, (const char *)source.data, source.length);
  bytes_free(&source);
  return true;
}

void launch_release_chunks(Vm *vm) {
  lua_State *L = vm->L;
  if (lua_getfield(L, LUA_REGISTRYINDEX, CHUNKS) == LUA_TTABLE)
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      lua_pushnil(L);
      lua_setupvalue(L, -2, 1);
    }
  lua_pop(L, 1);
}

void launch_push_source(lua_State *L, const char *name, const char *source, size_t length) {
  compile(L, name, source, length);
  launch_push_globals(L);
  lua_setupvalue(L, -2, 1);
}

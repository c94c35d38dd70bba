// Luau's debug library. It tells only of the script's own threads, and hands out only functions that scripts wrote.
#include "api/api.h"
#include "lua/budget.h"
#include "lua/dialect.h"
#include "lua/library.h"
#include "lua/traceback.h"
#include "lua/translate/translate.h"
#include <limits.h>
#include <string.h>

// Finding a frame takes time in proportion to its depth, so no walk visits more than this many.
enum { FRAMES_WALKED = 200 };

// Removes argument 1 if it is a thread, which then stays alive above the other arguments. Returns the thread to look
// at.
static lua_State *take_thread(lua_State *L) {
  lua_State *thread = lua_tothread(L, 1);
  lua_settop(L, 3);
  if (!thread) return L;
  lua_rotate(L, 1, -1);
  if (!lua_checkstack(thread, 1)) luaL_error(L, "stack overflow");
  return thread;
}

// Whether Luau would have no such frame: it is one of the translator's helpers, or xpcall's shim.
static bool is_scaffolding(lua_State *thread, lua_Debug *frame) {
  lua_getinfo(thread, "fn", frame);
  lua_CFunction function = lua_tocfunction(thread, -1);
  lua_pop(thread, 1);
  return function &&
         (library_is_handler_shim(function) || (frame->name && strncmp(frame->name, OWN, strlen(OWN)) == 0));
}

// Turns the level at that argument, as Luau counts it, into Lua's.
static int check_level(lua_State *L, lua_State *thread, int index, int absent) {
  lua_Integer level = dialect_opt_integer(L, index, absent);
  luaL_argcheck(L, level >= 0, index, "level can't be negative");
  if (level > INT_MAX / 2) level = INT_MAX / 2;
  lua_Debug frame;
  for (int at = 0; at <= level && at < FRAMES_WALKED && lua_getstack(thread, at, &frame); at++)
    level += is_scaffolding(thread, &frame);
  return (int)level;
}

// Lua knows a function only by the name through which it was called.
static const char *name_of(const lua_Debug *frame) {
  bool is_named = frame->name && strcmp(frame->name, "?") != 0 && strncmp(frame->name, OWN, strlen(OWN)) != 0;
  return is_named && strcmp(frame->namewhat, "for iterator") != 0 ? frame->name : "";
}

static int l_traceback(lua_State *L) {
  lua_State *thread = take_thread(L);
  size_t length;
  const char *message = dialect_to_text(L, 1, &length);
  if (!message && !lua_isnil(L, 1)) {
    lua_settop(L, 1); // As xpcall's handler, it passes an error's table on.
    return 1;
  }
  int first = check_level(L, thread, 2, thread == L);
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  if (message) {
    luaL_addlstring(&out, message, length);
    luaL_addchar(&out, '\n');
  }
  lua_Debug frame;
  for (int level = first; level < first + FRAMES_WALKED && lua_getstack(thread, level, &frame); level++) {
    budget_check(L);
    lua_getinfo(thread, "Sln", &frame);
    if (!traceback_is_scripts(&frame)) continue;
    const char *name = name_of(&frame);
    lua_pushfstring(L, "%s:%d%s%s\n", dialect_file_of_chunk(frame.source), frame.currentline, *name ? " function " : "",
                    name);
    luaL_addvalue(&out);
  }
  luaL_pushresult(&out);
  return 1;
}

// The host's functions trust their callers, and processes share a file's main chunk. So "f" gives neither.
static void push_answer(lua_State *L, char option, const lua_Debug *frame, int function) {
  bool is_scripts = traceback_is_scripts(frame);
  switch (option) {
  case 's': lua_pushstring(L, is_scripts ? dialect_file_of_chunk(frame->source) : "[C]"); break;
  case 'l':
    lua_pushnumber(L, !is_scripts ? -1 : frame->currentline > 0 ? frame->currentline : frame->linedefined);
    break;
  case 'n': lua_pushstring(L, name_of(frame)); break;
  case 'f':
    if (lua_isfunction(L, 1) || (is_scripts && !traceback_is_main_chunk(frame)))
      lua_pushvalue(L, function);
    else
      lua_pushnil(L);
    break;
  case 'a':
    lua_pushnumber(L, frame->nparams);
    lua_pushboolean(L, frame->isvararg);
    break;
  default: luaL_argerror(L, 2, "invalid option");
  }
}

static int l_info(lua_State *L) {
  lua_State *thread = take_thread(L);
  const char *options = luaL_checkstring(L, 2);
  lua_Debug frame;
  if (lua_isfunction(L, 1)) {
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">Slnuf", &frame);
  } else {
    luaL_argcheck(L, lua_isnumber(L, 1), 1, "function or level expected");
    if (!lua_getstack(thread, check_level(L, thread, 1, 0), &frame)) return 0;
    lua_getinfo(thread, "Slnuf", &frame);
    lua_xmove(thread, L, 1);
  }
  int function = lua_gettop(L);
  for (const char *option = options; *option; option++) {
    luaL_argcheck(L, strchr(options, *option) == option, 2, "duplicate option");
    push_answer(L, *option, &frame, function);
  }
  return lua_gettop(L) - function;
}

static int l_ignore(lua_State *L) {
  (void)L;
  return 0;
}

// clang-format off
const ApiType api_debug = {
    .name = "debug",
    .doc = "Where the script's threads are. Only Roblox code has it.",
    .functions = (const ApiMember[]){
        {"traceback", l_traceback, "(message: string?, level: integer?): string\n(thread: thread, message: string?, level: integer?): string",
         "The message, then a line for each of up to 200 calls."},
        {"info", l_info, "(level: integer|function, options: string): ...\n(thread: thread, level: integer, options: string): ...",
         "A result for each letter: s the file, l the line, n the name, f the function, a its parameters and whether it takes more."},
        {"profilebegin", l_ignore, "(label: string)", "Does nothing."},
        {"profileend", l_ignore, "()", "Does nothing."},
        {"setmemorycategory", l_ignore, "(label: string)", "Does nothing."},
        {"resetmemorycategory", l_ignore, "()", "Does nothing."},
        {0}},
};
// clang-format on

#include "cli/console/lua_line.h"
#include "lua/compile.h"
#include <fnmatch.h>
#include <lauxlib.h>

static const char globals_key[] = "operator's globals";

typedef void (*Returned)(Process *process);

typedef struct {
  Returned returned;
  char text[];
} Line;

// If the text does not compile, `unfinished` says whether the text ended too soon.
static bool compiles(const char *prefix, const char *line, bool *unfinished) {
  lua_State *L = luaL_newstate();
  const char *text = lua_pushfstring(L, "%s%s", prefix, line);
  bool compiled = compile_source(L, "line", text, strlen(text));
  *unfinished = !compiled && fnmatch("* near <eof>", lua_tostring(L, -1), 0) == 0;
  lua_close(L);
  return compiled;
}

static bool is_expression(const char *line) { return compiles("return ", line, &(bool){0}); }

bool lua_line_is_unfinished(const char *line) {
  bool as_expression, as_statement;
  if (compiles("return ", line, &as_expression)) return false;
  return !compiles("", line, &as_statement) && (as_statement || as_expression);
}

static void share_globals(lua_State *L) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, globals_key) == LUA_TTABLE) {
    launch_set_globals(L);
    return;
  }
  launch_push_globals(L);
  lua_setfield(L, LUA_REGISTRYINDEX, globals_key);
}

// The stack holds `print`, then the line's values.
static int finish(lua_State *L, int status, lua_KContext returned) {
  (void)status;
  if (lua_gettop(L) > 1) lua_call(L, lua_gettop(L) - 1, 0);
  if (returned) ((Returned)returned)(process_current());
  return 0;
}

static int start(lua_State *L) {
  Line *line = lua_touserdata(L, 1);
  lua_KContext returned = (lua_KContext)line->returned;
  share_globals(L);
  lua_settop(L, 0);
  launch_push_globals(L);
  lua_getfield(L, 1, "print");
  const char *text = lua_pushfstring(L, "%s%s", is_expression(line->text) ? "return " : "", line->text);
  free(line);
  launch_push_source(L, process_current()->program->name, text, strlen(text));
  lua_remove(L, 3);
  lua_remove(L, 1);
  lua_callk(L, 0, LUA_MULTRET, returned, finish);
  return finish(L, LUA_OK, returned);
}

Process *lua_line_start(Program *program, const char *line, Returned returned) {
  Line *copy = must_alloc(sizeof *copy + strlen(line) + 1);
  copy->returned = returned;
  memcpy(copy->text, line, strlen(line));
  return launch_process(program, start, copy);
}

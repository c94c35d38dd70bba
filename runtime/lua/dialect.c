#include "lua/dialect.h"
#include "lua/numeral.h"
#include <lauxlib.h>
#include <string.h>

enum { FRAMES_SEARCHED = 8 };

Dialect dialect_of_file(const char *path) {
  const char *extension = path ? strrchr(path, '.') : NULL;
  return extension && strcmp(extension, ".luau") == 0 ? DIALECT_ROBLOX : DIALECT_LUA;
}

// Lua's messages show "=name" and "@name" alike, if the name is short. Of a long name after @ they show only the end,
// so the mark of Roblox code can come before it.
const char *dialect_push_chunk_name(lua_State *L, Dialect dialect, const char *file) {
  const char *mark = dialect == DIALECT_LUA ? "@" : strlen(file) < LUA_IDSIZE ? "=" : "@\1";
  return lua_pushfstring(L, "%s%s", mark, file);
}

const char *dialect_file_of_chunk(const char *chunk_name) { return chunk_name + 1 + (chunk_name[1] == '\1'); }

static Dialect dialect_of_frame(const lua_Debug *frame) {
  return *frame->what != 'C' && (frame->source[0] == '=' || frame->source[1] == '\1') ? DIALECT_ROBLOX : DIALECT_LUA;
}

Dialect dialect_of_caller(lua_State *L) {
  lua_Debug frame;
  for (int level = 1; level <= FRAMES_SEARCHED && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "S", &frame);
    if (*frame.what != 'C') return dialect_of_frame(&frame);
  }
  return DIALECT_LUA;
}

// That of the code which waits in the thread, or of the function in that slot if nothing does.
static Dialect dialect_of_receiver(lua_State *thread, int function) {
  if (lua_status(thread) == LUA_YIELD) return dialect_of_caller(thread);
  if (!lua_isfunction(thread, function)) return DIALECT_LUA;
  lua_Debug frame;
  lua_pushvalue(thread, function);
  lua_getinfo(thread, ">S", &frame);
  return dialect_of_frame(&frame);
}

void dialect_adapt_arguments(lua_State *thread, int count) {
  for (int i = 1; i <= count; i++) {
    if (!lua_isinteger(thread, -i)) continue;
    if (dialect_of_receiver(thread, -count - 1) == DIALECT_LUA) return;
    lua_pushnumber(thread, lua_tonumber(thread, -i));
    lua_replace(thread, -i - 1);
  }
}

lua_Integer dialect_check_integer(lua_State *L, int index) {
  int is_whole;
  lua_Integer whole = lua_tointegerx(L, index, &is_whole);
  if (is_whole) return whole;
  if (dialect_of_caller(L) == DIALECT_LUA) return luaL_checkinteger(L, index);
  double number = luaL_checknumber(L, index);
  return number != number   ? 0
         : number >= 0x1p63 ? LUA_MAXINTEGER
         : number < -0x1p63 ? LUA_MININTEGER
                            : (lua_Integer)number;
}

lua_Integer dialect_opt_integer(lua_State *L, int index, lua_Integer absent) {
  return lua_isnoneornil(L, index) ? absent : dialect_check_integer(L, index);
}

const char *dialect_to_text(lua_State *L, int index, size_t *length) {
  if (lua_type(L, index) == LUA_TNUMBER && !lua_isinteger(L, index) && dialect_of_caller(L) == DIALECT_ROBLOX)
    numeral_replace(L, index);
  return lua_tolstring(L, index, length);
}

const char *dialect_check_text(lua_State *L, int index, size_t *length) {
  const char *text = dialect_to_text(L, index, length);
  return text ? text : luaL_checklstring(L, index, length);
}

#include "base/system.h"
#include "cli/bindings/bindings.h"
#include "cli/folder.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/own_lua.h"
#include "lua/trial.h"
#include "pack/files.h"
#include "pack/mentions.h"
#include "world/lacking.h"

enum { COMPILE_MILLISECONDS = 10000, COMPILE_MEMORY = 512 << 20, TOKEN_LIMIT = 2000000, WATCH_STEPS = 10000 };

static Reader check_source(lua_State *L, int index) {
  size_t length;
  const char *source = luaL_checklstring(L, index, &length);
  return reader_of(source, length);
}

typedef struct {
  const char *label;
  Reader source;
  Dialect dialect;
  Bytes dump;
} Compilation;

static int collect(lua_State *L, const void *piece, size_t size, void *dump) {
  (void)L;
  budget_shield(true);
  bytes_put(dump, piece, size);
  budget_shield(false);
  return 0;
}

static int compile(lua_State *L) {
  Compilation *job = lua_touserdata(L, 1);
  if (!compile_for_inspection(L, job->dialect, job->label, (const char *)job->source.at, reader_length(job->source)))
    return lua_error(L);
  budget_check(L);
  lua_dump(L, collect, &job->dump, false);
  return 0;
}

// The source may be a stranger's, so it is compiled as a trial. It is never run.
static int l_compile(lua_State *L) {
  Problem problem = {"it was interrupted"};
  if (folder_is_interrupted()) return own_lua_raise(L, &problem);
  const char *label = luaL_checkstring(L, 1);
  Compilation job = {label, check_source(L, 2),
                     .dialect = lua_toboolean(L, 3) ? DIALECT_ROBLOX : dialect_of_file(label)};
  bool compiled = trial_run((Trial){label, COMPILE_MEMORY, COMPILE_MILLISECONDS}, compile, &job, &problem);
  if (compiled) lua_pushlstring(L, (const char *)job.dump.data, job.dump.length);
  if (!compiled) lua_pushnil(L);
  lua_pushstring(L, compiled ? NULL : problem.message);
  bytes_free(&job.dump);
  return 2;
}

static int l_tokens(lua_State *L) {
  enum { TEXTS = 2, LINES };
  Scanner scanner = mentions_of(check_source(L, 1)).scanner;
  scanner.line = 1;
  lua_settop(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  for (int count = 1; count <= TOKEN_LIMIT; count++) {
    Token token = scanner_next_visible(&scanner);
    if (token.kind == TOKEN_END) break;
    lua_pushlstring(L, token.text, token.length);
    lua_rawseti(L, TEXTS, count);
    lua_pushinteger(L, token.line);
    lua_rawseti(L, LINES, count);
  }
  return 2;
}

static int l_mentions(lua_State *L) {
  Mentions mentions = mentions_of(check_source(L, 1));
  lua_newtable(L);
  for (Mention mention; mentions_next(&mentions, &mention);) {
    if (mention.call == CALL_GET_OBJECTS) mentions.computes |= COMPUTES_MODEL;
    if (mention.call != CALL_REQUIRE && *mention.text != '@') continue;
    lua_newtable(L);
    own_lua_set_string(L, "text", mention.text);
    own_lua_set_boolean(L, "is_required", mention.call == CALL_REQUIRE);
    own_lua_append(L);
  }
  own_lua_set_boolean(L, "computes_require", mentions.computes & COMPUTES_REQUIRE);
  own_lua_set_boolean(L, "loads_models", mentions.computes & COMPUTES_MODEL);
  return 1;
}

static int l_module_files(lua_State *L) {
  char module[PACK_PATH_LIMIT], path[PACK_PATH_LIMIT];
  if (!pack_resolve(luaL_checkstring(L, 1), luaL_checkstring(L, 2), module)) return 0;
  lua_newtable(L);
  for (size_t i = 0; pack_module_file(module, i, path); i++) {
    lua_pushstring(L, path);
    own_lua_append(L);
  }
  return 1;
}

static int l_is_relative(lua_State *L) {
  lua_pushboolean(L, pack_is_relative(luaL_checkstring(L, 1)));
  return 1;
}

static int l_lacks(lua_State *L) {
  lua_pushboolean(L, lacking_has(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
  return 1;
}

static int l_services(lua_State *L) {
  lua_newtable(L);
  for (ClassId id = 1; id < CLASS_LIMIT; id++) {
    if (!classes[id].name || !class_has(id, CLASS_FIXED) || class_has(id, CLASS_INTERNAL)) continue;
    lua_pushstring(L, classes[id].name);
    own_lua_append(L);
  }
  return 1;
}

static double deadline;

static bool is_late(void) { return system_clock_seconds(CLOCK_THREAD_CPUTIME_ID) > deadline; }

static void watch(lua_State *L, lua_Debug *unused) {
  (void)unused;
  if (folder_is_interrupted() || is_late()) own_lua_raise(L, &(Problem){"it was interrupted"});
}

// `pack add` holds back Ctrl+C while it works, so long work must look for that itself.
static int l_within(lua_State *L) {
  deadline = system_clock_seconds(CLOCK_THREAD_CPUTIME_ID) + luaL_checknumber(L, 1);
  lua_settop(L, 2);
  lua_sethook(L, watch, LUA_MASKCOUNT, WATCH_STEPS);
  bool is_done = lua_pcall(L, 0, 0, 0) == LUA_OK;
  lua_sethook(L, NULL, 0, 0);
  if (!is_done && !is_late()) return lua_error(L);
  lua_pushboolean(L, is_done);
  return 1;
}

const luaL_Reg inspection_bindings[] = {
    {"compile", l_compile},           {"tokens", l_tokens},           {"mentions", l_mentions},
    {"module_files", l_module_files}, {"is_relative", l_is_relative}, {"lacks", l_lacks},
    {"services", l_services},         {"within", l_within},           {NULL, NULL},
};

#include "api/luau/luau.h"
#include "api/api.h"
#include "api/services/offline.h"
#include "base/system.h"
#include "lua/dialect.h"
#include "process/clock.h"
#include "process/keeper.h"
#include "process/options.h"
#include "process/process.h"
#include <math.h>
#include <string.h>

// A field that is cut to this cannot overflow an int.
enum { DATE_FIELD_LIMIT = 2000000000 };

bool luau_is_own_global(const char *name) {
  static const char *const NAMES[] = {"buffer", "debug", "gcinfo", "newproxy", "vector"};
  for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
    if (strcmp(name, NAMES[i]) == 0) return true;
  return false;
}

// Lua looks for __gc only as the metatable is set, so the script cannot add a finalizer.
static int l_newproxy(lua_State *L) {
  luaL_argexpected(L, lua_isnoneornil(L, 1) || lua_isboolean(L, 1), 1, "nil or boolean");
  bool has_metatable = lua_toboolean(L, 1);
  *(uint32_t *)lua_newuserdatauv(L, sizeof(uint32_t), 0) = TAG_PROXY;
  if (!has_metatable) return 1;
  lua_newtable(L);
  lua_setmetatable(L, -2);
  return 1;
}

static int l_gcinfo(lua_State *L) { return give_number(L, lua_gc(L, LUA_GCCOUNT)); }

static int l_type(lua_State *L) {
  int type = lua_type(L, 1);
  if (type == LUA_TNONE) luaL_checkany(L, 1);
  if (type == LUA_TUSERDATA && api_tagged(L, 1, VALUE_VECTOR3)) return give_string(L, "vector");
  if (type == LUA_TUSERDATA && api_tagged(L, 1, TAG_BUFFER)) return give_string(L, "buffer");
  return give_string(L, lua_typename(L, type));
}

// The virtual clock stands still while code runs. So CPU time is added between two readings in one tick: without it,
// a loop that waits for os.clock() to move would never end. It starts far from 0, as in Roblox, because scripts take 0
// for "long ago".
static int l_clock(lua_State *L) {
  static double reading = 100000, last_clock, last_cpu;
  double clock = script_options.serving ? system_seconds() : clock_seconds();
  double cpu = script_options.serving ? clock : sampler_seconds();
  if (last_cpu) reading += fmax(clock == last_clock ? cpu - last_cpu : clock - last_clock, 0);
  last_clock = clock;
  last_cpu = cpu;
  return give_number(L, reading);
}

// `absent` is -1 for a field that the date must have.
static int date_field(lua_State *L, const char *name, int absent) {
  lua_getfield(L, 1, name);
  if (lua_isnumber(L, -1)) return (int)fmin(fmax(lua_tonumber(L, -1), -DATE_FIELD_LIMIT), DATE_FIELD_LIMIT);
  return absent >= 0 ? absent : luaL_error(L, "field '%s' missing in date table", name);
}

// Luau reads a date as UTC, and has no time before 1970.
static int l_time(lua_State *L) {
  if (lua_isnoneornil(L, 1)) return give_number(L, floor(clock_unix_seconds()));
  luaL_checktype(L, 1, LUA_TTABLE);
  double seconds = date_field(L, "sec", 0);
  seconds += 60.0 * date_field(L, "min", 0);
  seconds += 3600.0 * date_field(L, "hour", 12);
  seconds += 86400.0 * (date_field(L, "day", -1) - 1);
  struct tm month = {.tm_mday = 1, .tm_mon = date_field(L, "month", -1) - 1};
  month.tm_year = date_field(L, "year", -1) - 1900;
  seconds += (double)timegm(&month);
  return seconds < 0 ? give_nil(L) : give_number(L, seconds);
}

static int l_date(lua_State *L) {
  lua_Integer seconds = dialect_opt_integer(L, 2, (lua_Integer)clock_unix_seconds());
  lua_settop(L, 1);
  lua_pushinteger(L, seconds);
  lua_pushglobaltable(L);
  lua_getfield(L, -1, "os");
  lua_getfield(L, -1, "date");
  lua_insert(L, 1);
  lua_settop(L, 3);
  lua_call(L, 2, 1);
  return 1;
}

static int l_difftime(lua_State *L) {
  return give_number(L, trunc(luaL_checknumber(L, 1)) - trunc(luaL_optnumber(L, 2, 0)));
}

// These tables have the reach of a module: all of a pack's services have the same one, and so do one player's
// LocalScripts. Each tool has its own.
static void share_table(lua_State *L, const char *name) {
  if (process_is_tool(process_current()))
    keeper_push_shared(L);
  else
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "blockyard.shared");
  luaL_getsubtable(L, -1, name);
  lua_setfield(L, -3, name);
  lua_pop(L, 1);
}

void luau_adapt_globals(lua_State *L) {
  static const LibraryVariant VARIANTS[] = {{"_G", "type", l_type, NULL}, {"os", "clock", l_clock, NULL},
                                            {"os", "date", l_date, NULL}, {"os", "difftime", l_difftime, NULL},
                                            {"os", "time", l_time, NULL}, {0}};
  library_set_variants(L, library_variants);
  library_set_variants(L, VARIANTS);
  share_table(L, "_G");
  share_table(L, "shared");
  lua_pushliteral(L, "Luau");
  lua_setfield(L, -2, "_VERSION");
}

static int l_e(lua_State *L) { return give_number(L, M_E); }
static int l_nan(lua_State *L) { return give_number(L, NAN); }
static int l_phi(lua_State *L) { return give_number(L, (1 + sqrt(5)) / 2); }
static int l_sqrt2(lua_State *L) { return give_number(L, M_SQRT2); }
static int l_tau(lua_State *L) { return give_number(L, 2 * M_PI); }

// clang-format off
const ApiType api_luau_globals = {
    .name = "_G",
    .functions = (const ApiMember[]){
        {"newproxy", l_newproxy, "(hasMetatable: boolean?): userdata", "In Roblox code: an empty userdata, with an empty metatable if you ask."},
        {"LoadLibrary", offline_load_library, "(name: string): table", "For older places: RbxUtility, with EncodeJSON, DecodeJSON and Create."},
        {"gcinfo", l_gcinfo, "(): number", "In Roblox code: the kilobytes that the pack's Lua state holds."},
        {0}},
};

const ApiType api_luau_math = {
    .name = "math",
    .constants = (const ApiMember[]){
        {"e", l_e, "number", "The base of natural logarithms."},
        {"nan", l_nan, "number", "Not a number."},
        {"phi", l_phi, "number", "The golden ratio."},
        {"sqrt2", l_sqrt2, "number", "The square root of 2."},
        {"tau", l_tau, "number", "Twice pi."},
        {0}},
};
// clang-format on

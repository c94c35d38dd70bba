// DateTime: a number of milliseconds since 1970. The calendar and the formats are in date_time.lua.
#include "api/globals.h"
#include "api/values/datatype.h"
#include "process/clock.h"

// The years 1400 to 9999.
static const double FIRST_MILLIS = -17987443200000, LAST_MILLIS = 253402300799999;

typedef struct {
  uint32_t tag;
  lua_Integer millis;
} LuaDateTime;

static lua_Integer self(lua_State *L) {
  return ((LuaDateTime *)api_check_tagged(L, 1, TAG_DATE_TIME, "DateTime"))->millis;
}
static bool is_in_range(double millis) { return floor(millis) >= FIRST_MILLIS && floor(millis) <= LAST_MILLIS; }

static int give(lua_State *L, double millis) {
  if (!is_in_range(millis)) return luaL_error(L, "a DateTime must lie in the years 1400 to 9999");
  *(LuaDateTime *)datatype_new(L, TAG_DATE_TIME, sizeof(LuaDateTime)) =
      (LuaDateTime){TAG_DATE_TIME, (lua_Integer)floor(millis)};
  return 1;
}

static int call(lua_State *L, const char *function) {
  return api_call_builtin(L, "runtime/api/values/date_time.lua", function);
}

static int now(lua_State *L) { return give(L, clock_unix_seconds() * 1000); }
static int from_seconds(lua_State *L) { return give(L, floor(luaL_checknumber(L, 1)) * 1000); }
static int from_millis(lua_State *L) { return give(L, luaL_checknumber(L, 1)); }

static int from_units(lua_State *L, bool is_local) {
  static const double absent[] = {1970, 1, 1, 0, 0, 0, 0};
  enum { UNITS = sizeof absent / sizeof *absent };
  lua_settop(L, UNITS);
  for (int i = 1; i <= UNITS; i++) {
    lua_pushnumber(L, floor(luaL_optnumber(L, i, absent[i - 1])));
    lua_replace(L, i);
  }
  lua_pushboolean(L, is_local);
  call(L, "fromUnits");
  if (lua_isnil(L, -1)) return luaL_error(L, "there is no such date in the years 1400 to 9999");
  return give(L, lua_tonumber(L, -1));
}

static int from_universal(lua_State *L) { return from_units(L, false); }
static int from_local(lua_State *L) { return from_units(L, true); }

static int from_iso(lua_State *L) {
  luaL_checkstring(L, 1);
  lua_settop(L, 1);
  call(L, "fromIso");
  return lua_isnumber(L, -1) && is_in_range(lua_tonumber(L, -1)) ? give(L, lua_tonumber(L, -1)) : give_nil(L);
}

// The function gets the milliseconds, argument 2, and `is_local`.
static int call_on_self(lua_State *L, const char *function, bool is_local) {
  lua_Integer millis = self(L);
  lua_settop(L, 2);
  lua_pushinteger(L, millis);
  lua_replace(L, 1);
  lua_pushboolean(L, is_local);
  return call(L, function);
}

static int give_text(lua_State *L, bool is_local) {
  self(L);
  luaL_checktype(L, 2, LUA_TSTRING);
  return call_on_self(L, "format", is_local);
}

static int to_universal(lua_State *L) { return call_on_self(L, "toUnits", false); }
static int to_local(lua_State *L) { return call_on_self(L, "toUnits", true); }
static int to_iso(lua_State *L) { return call_on_self(L, "toIso", false); }
static int format_universal(lua_State *L) { return give_text(L, false); }
static int format_local(lua_State *L) { return give_text(L, true); }
static int get_millis(lua_State *L) { return give_integer(L, self(L)); }
static int get_seconds(lua_State *L) { return give_integer(L, (lua_Integer)floor((double)self(L) / 1000)); }

static int as_text(lua_State *L) {
  lua_pushfstring(L, "%I", self(L));
  return 1;
}

static int equal(lua_State *L) {
  const LuaDateTime *a = api_tagged(L, 1, TAG_DATE_TIME), *b = api_tagged(L, 2, TAG_DATE_TIME);
  return give_boolean(L, a && b && a->millis == b->millis);
}

// clang-format off
#define FROM_UNITS \
  "(year?: number, month?: number, day?: number, hour?: number, minute?: number, second?: number, millisecond?: number): DateTime"
#define FORMAT "(format: string, locale?: string): string"

const ApiType api_date_time = {
  "DateTime", "A moment in the years 1400 to 9999, to the millisecond. It cannot be changed.",
  .functions = (const ApiMember[]){
    {"now", now, "(): DateTime", "The present, as tick() has it."},
    {"fromUnixTimestamp", from_seconds, "(seconds: number): DateTime", "From whole seconds since 1970."},
    {"fromUnixTimestampMillis", from_millis, "(milliseconds: number): DateTime", "From milliseconds since 1970."},
    {"fromUniversalTime", from_universal, FROM_UNITS, "From a date in UTC, which must exist. Hours and smaller units roll over."},
    {"fromLocalTime", from_local, FROM_UNITS, "The same, in the time zone of os.date."},
    {"fromIsoDate", from_iso, "(text: string): DateTime?", "From a text such as 2020-01-02T10:30:45Z, or nil."},
    {0}},
  .getters = (const ApiMember[]){
    {"UnixTimestamp", get_seconds, "integer", "Seconds since 1970."},
    {"UnixTimestampMillis", get_millis, "integer", "Milliseconds since 1970."},
    {0}},
  .methods = (const ApiMember[]){
    {"ToUniversalTime", to_universal, "(): table<string, integer>", "Its Year, Month, Day, Hour, Minute, Second and Millisecond in UTC."},
    {"ToLocalTime", to_local, "(): table<string, integer>", "The same, in the time zone of os.date."},
    {"ToIsoDate", to_iso, "(): string", "A text such as 2020-01-02T10:30:45Z."},
    {"FormatUniversalTime", format_universal, FORMAT, "Fills in Roblox's tokens, such as YYYY, MMM, HH and LL, in UTC and in American English. Text in [brackets] is kept."},
    {"FormatLocalTime", format_local, FORMAT, "The same, in the time zone of os.date."},
    {0}},
  .operators = (const ApiMember[]){
    {"__eq", equal, "(DateTime): boolean", "Whether both are the same moment."},
    {"__tostring", as_text, "(): string", "Its UnixTimestampMillis."},
    {0}},
};
// clang-format on

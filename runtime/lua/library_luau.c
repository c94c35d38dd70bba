// What Luau adds to the standard library. Whole results are integers, so that they print as Luau prints them.
#include "lua/library_parts.h"
#include "math/noise.h"
#include "world/search.h"
#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { CREATE_LIMIT = 1 << 26 };

static int push_whole(lua_State *L, double number) {
  lua_Integer integer;
  if (lua_numbertointeger(number, &integer))
    lua_pushinteger(L, integer);
  else
    lua_pushnumber(L, number);
  return 1;
}

// Argument `index`, known to hold a number or a numeral, as a number of its own kind.
static int push_argument(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER)
    lua_pushvalue(L, index);
  else
    lua_stringtonumber(L, lua_tostring(L, index));
  return 1;
}

static int math_clamp(lua_State *L) {
  double value = luaL_checknumber(L, 1), least = luaL_checknumber(L, 2), most = luaL_checknumber(L, 3);
  luaL_argcheck(L, least <= most, 3, "max must be greater than or equal to min");
  if (value < least) return push_argument(L, 2);
  return push_argument(L, value > most ? 3 : 1);
}

static int math_round(lua_State *L) {
  return lua_isinteger(L, 1) ? push_argument(L, 1) : push_whole(L, round(luaL_checknumber(L, 1)));
}

static int math_sign(lua_State *L) {
  double value = luaL_checknumber(L, 1);
  lua_pushinteger(L, (value > 0) - (value < 0));
  return 1;
}

static int math_lerp(lua_State *L) {
  double from = luaL_checknumber(L, 1), to = luaL_checknumber(L, 2), alpha = luaL_checknumber(L, 3);
  lua_pushnumber(L, alpha == 1 ? to : from + (to - from) * alpha);
  return 1;
}

static int math_map(lua_State *L) {
  double value = luaL_checknumber(L, 1), in_least = luaL_checknumber(L, 2), in_most = luaL_checknumber(L, 3);
  double out_least = luaL_checknumber(L, 4), out_most = luaL_checknumber(L, 5);
  lua_pushnumber(L, out_least + (value - in_least) * (out_most - out_least) / (in_most - in_least));
  return 1;
}

static int math_pow(lua_State *L) {
  lua_pushnumber(L, pow(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  return 1;
}
static int math_log10(lua_State *L) {
  lua_pushnumber(L, log10(luaL_checknumber(L, 1)));
  return 1;
}
static int math_atan2(lua_State *L) {
  lua_pushnumber(L, atan2(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  return 1;
}

static int math_noise(lua_State *L) {
  lua_pushnumber(L, noise_at((double[]){luaL_checknumber(L, 1), luaL_optnumber(L, 2, 0), luaL_optnumber(L, 3, 0)}));
  return 1;
}

static int push_truth(lua_State *L, bool truth) {
  lua_pushboolean(L, truth);
  return 1;
}

static int math_isnan(lua_State *L) { return push_truth(L, isnan(luaL_checknumber(L, 1))); }
static int math_isinf(lua_State *L) { return push_truth(L, isinf(luaL_checknumber(L, 1))); }
static int math_isfinite(lua_State *L) { return push_truth(L, isfinite(luaL_checknumber(L, 1))); }

// Makes argument 1 a table that can be read raw.
static void check_readable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  frozen_open(L, 1);
}

static int table_find(lua_State *L) {
  check_readable(L);
  luaL_checkany(L, 2);
  lua_Integer place = dialect_opt_integer(L, 3, 1);
  luaL_argcheck(L, place > 0, 3, "index out of range");
  for (; place < LUA_MAXINTEGER && lua_rawgeti(L, 1, place) != LUA_TNIL; place++, lua_pop(L, 1)) {
    budget_check(L);
    if (lua_compare(L, 2, -1, LUA_OPEQ)) {
      lua_pushinteger(L, place);
      return 1;
    }
  }
  lua_pushnil(L);
  return 1;
}

static void check_unprotected(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_argcheck(L, luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL, 1, "table has a protected metatable");
  lua_settop(L, 1);
}

// The copy must not get a finalizer from a __gc that was put in the metatable after setmetatable had looked.
static int table_clone(lua_State *L) {
  check_unprotected(L);
  frozen_push_copy(L, 1);
  if (!frozen_get_metatable(L, 1)) return 1;
  lua_pushliteral(L, "__gc");
  luaL_argcheck(L, lua_rawget(L, -2) == LUA_TNIL, 1, "__gc is not available in the sandbox");
  lua_pop(L, 1);
  lua_setmetatable(L, 2);
  return 1;
}

static int table_freeze(lua_State *L) {
  check_unprotected(L);
  luaL_argcheck(L, !frozen_is(L, 1), 1, "table is already frozen");
  frozen_freeze(L, 1);
  return 1;
}

static int table_isfrozen(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  return push_truth(L, frozen_is(L, 1));
}

static int table_getn(lua_State *L) {
  check_readable(L);
  lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
  return 1;
}

static int table_maxn(lua_State *L) {
  check_readable(L);
  double most = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1), budget_check(L))
    if (lua_type(L, -2) == LUA_TNUMBER) most = fmax(most, lua_tonumber(L, -2));
  return push_whole(L, most);
}

// Calls argument 2 with the key and value on top, and leaves the key. An answer other than nil is left above it.
static bool visit(lua_State *L) {
  budget_check(L);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -3);
  lua_rotate(L, -3, 2);
  lua_call(L, 2, 1);
  if (!lua_isnil(L, -1)) return true;
  lua_pop(L, 1);
  return false;
}

static int table_foreach(lua_State *L) {
  check_readable(L);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  for (lua_pushnil(L); lua_next(L, 1);)
    if (visit(L)) return 1;
  return 0;
}

static int table_foreachi(lua_State *L) {
  check_readable(L);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  for (lua_Unsigned place = 1, last = lua_rawlen(L, 1); place <= last; place++, lua_pop(L, 1)) {
    lua_pushinteger(L, (lua_Integer)place);
    lua_rawgeti(L, 1, (lua_Integer)place);
    if (visit(L)) return 1;
  }
  return 0;
}

static int table_create(lua_State *L) {
  lua_Integer count = dialect_check_integer(L, 1);
  luaL_argcheck(L, count >= 0 && count <= CREATE_LIMIT, 1, "size out of range");
  lua_settop(L, 2);
  lua_createtable(L, (int)count, 0);
  if (lua_isnil(L, 2)) return 1;
  for (lua_Integer place = 1; place <= count; place++, budget_check(L)) {
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, place);
  }
  return 1;
}

static int table_clear(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  frozen_refuse(L, 1);
  for (lua_pushnil(L); lua_next(L, 1); budget_check(L)) {
    lua_copy(L, -2, -1);
    lua_pushnil(L);
    lua_rawset(L, 1);
  }
  return 0;
}

static int string_split(lua_State *L) {
  size_t length, gap = 1;
  const char *at = dialect_check_text(L, 1, &length), *end = at + length;
  const char *separator = lua_isnoneornil(L, 2) ? "," : dialect_check_text(L, 2, &gap);
  lua_newtable(L);
  for (lua_Integer place = 1; gap || at < end; place++, budget_check(L)) {
    const char *stop = gap ? library_find_plain(L, at, end, separator, gap) : at + 1;
    lua_pushlstring(L, at, (size_t)((stop ? stop : end) - at));
    lua_rawseti(L, -2, place);
    if (!stop) break;
    at = stop + gap;
  }
  return 1;
}

static uint32_t check_bits(lua_State *L, int index) {
  int is_whole;
  lua_Integer whole = lua_tointegerx(L, index, &is_whole);
  if (is_whole) return (uint32_t)whole;
  double low = fmod(luaL_checknumber(L, index), 0x1p32);
  return isnan(low) ? 0 : (uint32_t)(int64_t)low;
}

static int push_bits(lua_State *L, uint32_t bits) {
  lua_pushinteger(L, bits);
  return 1;
}

static uint32_t fold_bits(lua_State *L, int operation) {
  uint32_t bits = operation == LUA_OPBAND ? UINT32_MAX : 0;
  for (int i = 1, count = lua_gettop(L); i <= count; i++, budget_check(L)) {
    uint32_t operand = check_bits(L, i);
    if (operation == LUA_OPBAND)
      bits &= operand;
    else
      bits = operation == LUA_OPBOR ? bits | operand : bits ^ operand;
  }
  return bits;
}

// A positive count shifts to the left.
static uint32_t shifted(uint32_t bits, double count) {
  if (!(fabs(count) < 32)) return 0;
  return count >= 0 ? bits << (int)count : bits >> (int)-count;
}

static uint32_t rotated(uint32_t bits, uint32_t count) { return bits << (count & 31) | bits >> (-count & 31); }

static int bit_and(lua_State *L) { return push_bits(L, fold_bits(L, LUA_OPBAND)); }
static int bit_or(lua_State *L) { return push_bits(L, fold_bits(L, LUA_OPBOR)); }
static int bit_xor(lua_State *L) { return push_bits(L, fold_bits(L, LUA_OPBXOR)); }
static int bit_not(lua_State *L) { return push_bits(L, ~check_bits(L, 1)); }
static int bit_test(lua_State *L) { return push_truth(L, fold_bits(L, LUA_OPBAND) != 0); }
static int bit_byteswap(lua_State *L) { return push_bits(L, __builtin_bswap32(check_bits(L, 1))); }
static int bit_countlz(lua_State *L) {
  return push_bits(L, (uint32_t)__builtin_clzll((uint64_t)check_bits(L, 1) << 32 | 1U << 31));
}
static int bit_countrz(lua_State *L) { return push_bits(L, (uint32_t)__builtin_ctzll(check_bits(L, 1) | 1ULL << 32)); }
static int bit_lshift(lua_State *L) { return push_bits(L, shifted(check_bits(L, 1), luaL_checknumber(L, 2))); }
static int bit_rshift(lua_State *L) { return push_bits(L, shifted(check_bits(L, 1), -luaL_checknumber(L, 2))); }
static int bit_lrotate(lua_State *L) { return push_bits(L, rotated(check_bits(L, 1), check_bits(L, 2))); }
static int bit_rrotate(lua_State *L) { return push_bits(L, rotated(check_bits(L, 1), -check_bits(L, 2))); }

static int bit_arshift(lua_State *L) {
  uint32_t bits = check_bits(L, 1);
  double count = luaL_checknumber(L, 2);
  return push_bits(L, bits >> 31 && count > 0 ? ~shifted(~bits, -count) : shifted(bits, -count));
}

// The mask of the field whose lowest bit and optional width are the arguments from `index` on.
static uint32_t check_field(lua_State *L, int index) {
  lua_Integer lowest = dialect_check_integer(L, index), width = dialect_opt_integer(L, index + 1, 1);
  if (lowest < 0 || width < 1 || lowest > 32 - width) return (uint32_t)luaL_argerror(L, index, "not within 32 bits");
  return UINT32_MAX >> (32 - width) << lowest;
}

static int bit_extract(lua_State *L) {
  uint32_t mask = check_field(L, 2);
  return push_bits(L, (check_bits(L, 1) & mask) >> __builtin_ctz(mask));
}

static int bit_replace(lua_State *L) {
  uint32_t mask = check_field(L, 3);
  return push_bits(L, (check_bits(L, 1) & ~mask) | (check_bits(L, 2) << __builtin_ctz(mask) & mask));
}

static int utf8_fold(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  luaL_argcheck(L, length <= SEARCH_TEXT_LIMIT, 1, "longer than 4,096 bytes");
  value_drop_temporaries();
  char *folded = search_fold(text, length);
  const Text *result = value_string(folded).text;
  free(folded);
  lua_pushstring(L, result->bytes);
  return 1;
}

// Sorting a run of accents takes quadratic time, so the text must be short.
static int normalize(lua_State *L, utf8proc_option_t form) {
  size_t length;
  const uint8_t *text = (const uint8_t *)dialect_check_text(L, 1, &length);
  luaL_argcheck(L, length <= SEARCH_TEXT_LIMIT, 1, "longer than 4,096 bytes");
  utf8proc_option_t options = UTF8PROC_STABLE | form;
  utf8proc_ssize_t count = utf8proc_decompose(text, (utf8proc_ssize_t)length, NULL, 0, options);
  luaL_argcheck(L, count >= 0, 1, "not UTF-8");
  int32_t *room = lua_newuserdatauv(L, (size_t)(count + 1) * sizeof *room, 0);
  utf8proc_decompose(text, (utf8proc_ssize_t)length, room, count, options);
  lua_pushlstring(L, (const char *)room, (size_t)utf8proc_reencode(room, count, options));
  return 1;
}

static int utf8_nfcnormalize(lua_State *L) { return normalize(L, UTF8PROC_COMPOSE); }
static int utf8_nfdnormalize(lua_State *L) { return normalize(L, UTF8PROC_DECOMPOSE); }

// The upvalues are the text, and how many of its bytes lie before the next grapheme and before the end.
static int next_grapheme(lua_State *L) {
  const uint8_t *text = (const uint8_t *)lua_tostring(L, lua_upvalueindex(1));
  lua_Integer start = lua_tointeger(L, lua_upvalueindex(2)), end = lua_tointeger(L, lua_upvalueindex(3)), at = start;
  if (start >= end) return 0;
  for (int32_t before = 0, code, state = 0; at < end; before = code, budget_check(L)) {
    utf8proc_ssize_t size = utf8proc_iterate(text + at, (utf8proc_ssize_t)(end - at), &code);
    if (size < 0) return luaL_error(L, "invalid UTF-8 code");
    if (at > start && utf8proc_grapheme_break_stateful(before, code, &state)) break;
    at += size;
  }
  lua_pushinteger(L, start + 1);
  lua_pushinteger(L, at);
  lua_copy(L, -1, lua_upvalueindex(2));
  return 2;
}

static int utf8_graphemes(lua_State *L) {
  size_t size;
  dialect_check_text(L, 1, &size);
  lua_Integer length = (lua_Integer)size, first = dialect_opt_integer(L, 2, 1), last = dialect_opt_integer(L, 3, -1);
  if (first < 0) first += length + 1;
  if (last < 0) last += length + 1;
  luaL_argcheck(L, first >= 1, 2, "out of bounds");
  luaL_argcheck(L, last <= length, 3, "out of bounds");
  lua_settop(L, 1);
  lua_pushinteger(L, first - 1);
  lua_pushinteger(L, last);
  lua_pushcclosure(L, next_grapheme, 3);
  return 1;
}

#define SHIFT "(bits: integer, count: integer): integer"

const LibraryAddition library_additions[] = {
    {"_G", "unpack", library_unpack, "(list: table, first: integer?, last: integer?): ...",
     "The same as table.unpack."},
    {"math", "atan2", math_atan2, "(y: number, x: number): number", "The same as math.atan with two arguments."},
    {"math", "clamp", math_clamp, "(value: number, min: number, max: number): number",
     "The nearest number to value from min to max."},
    {"math", "isfinite", math_isfinite, "(value: number): boolean", "Whether it is neither infinite nor NaN."},
    {"math", "isinf", math_isinf, "(value: number): boolean", "Whether it is infinite, of either sign."},
    {"math", "isnan", math_isnan, "(value: number): boolean", "Whether it is NaN."},
    {"math", "lerp", math_lerp, "(from: number, to: number, alpha: number): number",
     "From at alpha 0, to at alpha 1, and on a straight line elsewhere."},
    {"math", "log10", math_log10, "(value: number): number", "The logarithm to base 10."},
    {"math", "map", math_map, "(value: number, inMin: number, inMax: number, outMin: number, outMax: number): number",
     "Carries a value from one range to the same place in another."},
    {"math", "noise", math_noise, "(x: number, y: number?, z: number?): number",
     "Perlin noise, from about -1 to 1. It is 0 at whole coordinates."},
    {"math", "pow", math_pow, "(base: number, exponent: number): number", "The same as the ^ operator."},
    {"math", "round", math_round, "(value: number): integer", "The nearest whole number; halves go away from zero."},
    {"math", "sign", math_sign, "(value: number): integer", "-1, 0 or 1."},
    {"string", "split", string_split, "(text: string, separator: string?): string[]",
     "The pieces between each plain separator (a comma by default). An empty separator gives single bytes."},
    {"table", "clear", table_clear, "(t: table)", "Removes every key."},
    {"table", "clone", table_clone, "(t: table): table", "A shallow copy, with the same metatable."},
    {"table", "create", table_create, "(count: integer, value: any): any[]", "A list of count times the value."},
    {"table", "find", table_find, "(list: any[], value: any, first: integer?): integer?",
     "The first place of the value, looking no further than the first nil."},
    {"table", "foreach", table_foreach, "(t: table, visit: function): any",
     "Calls it with each key and value, until it returns something."},
    {"table", "foreachi", table_foreachi, "(list: any[], visit: function): any", "The same, for a list in its order."},
    {"table", "freeze", table_freeze, "(t: table): table",
     "Makes it read-only for good, and returns it. Tables inside it stay as they are."},
    {"table", "getn", table_getn, "(list: any[]): integer", "The same as rawlen."},
    {"table", "isfrozen", table_isfrozen, "(t: table): boolean", "Whether it is frozen."},
    {"table", "maxn", table_maxn, "(t: table): number", "Its greatest positive key, or 0."},
    {"utf8", "fold", utf8_fold, "(text: string): string",
     "Up to 4,096 bytes of text in lower case and without accents, to compare with what a person types."},
    {"utf8", "graphemes", utf8_graphemes, "(text: string, first: integer?, last: integer?): function",
     "An iterator over the first and last byte of each character as a reader sees it."},
    {"utf8", "nfcnormalize", utf8_nfcnormalize, "(text: string): string",
     "Up to 4,096 bytes of text, with accents joined to their letters."},
    {"utf8", "nfdnormalize", utf8_nfdnormalize, "(text: string): string", "The same, with accents apart."},
    {"bit32", "arshift", bit_arshift, SHIFT, "Shifts right, filling with the top bit."},
    {"bit32", "band", bit_and, "(...: integer): integer", "The bits set in all."},
    {"bit32", "bnot", bit_not, "(bits: integer): integer", "All 32 bits flipped."},
    {"bit32", "bor", bit_or, "(...: integer): integer", "The bits set in any."},
    {"bit32", "btest", bit_test, "(...: integer): boolean", "Whether some bit is set in all."},
    {"bit32", "bxor", bit_xor, "(...: integer): integer", "The bits set in an odd number of them."},
    {"bit32", "byteswap", bit_byteswap, "(bits: integer): integer", "The four bytes in the opposite order."},
    {"bit32", "countlz", bit_countlz, "(bits: integer): integer", "How many zeros lie above the highest set bit."},
    {"bit32", "countrz", bit_countrz, "(bits: integer): integer", "How many zeros lie below the lowest set bit."},
    {"bit32", "extract", bit_extract, "(bits: integer, lowest: integer, width: integer?): integer", "Reads a field."},
    {"bit32", "lrotate", bit_lrotate, SHIFT, "Rotates left."},
    {"bit32", "lshift", bit_lshift, SHIFT, "Shifts left."},
    {"bit32", "replace", bit_replace, "(bits: integer, value: integer, lowest: integer, width: integer?): integer",
     "The bits with a field replaced."},
    {"bit32", "rrotate", bit_rrotate, SHIFT, "Rotates right."},
    {"bit32", "rshift", bit_rshift, SHIFT, "Shifts right, filling with zeros."},
    {0},
};

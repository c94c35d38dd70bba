// The string functions whose work grows with their input, apart from searching and formatting.
#include "lua/library_parts.h"
#include <string.h>

// STRIDE is how many bytes are handled between two looks at the budget.
enum { STRIDE = 1 << 16, PACK_FORMAT_LIMIT = 1 << 18, PACK_PADDING_LIMIT = 16 << 20 };

static lua_CFunction stock_pack, stock_packsize, stock_unpack;

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Copies the first `filled` bytes over and over, until there are `total`.
static void fill_by_repeating(lua_State *L, char *bytes, size_t filled, size_t total) {
  for (size_t piece = filled; filled < total; budget_check(L)) {
    size_t length = smaller(piece, total - filled);
    memcpy(bytes + filled, bytes, length);
    filled += length;
    if (piece < STRIDE) piece = filled;
  }
}

static int string_rep(lua_State *L) {
  size_t length, gap;
  const char *text = dialect_check_text(L, 1, &length);
  lua_Integer count = dialect_check_integer(L, 2);
  const char *separator = luaL_optlstring(L, 3, "", &gap);
  if (count <= 0 || length + gap == 0) {
    lua_pushliteral(L, "");
    return 1;
  }
  if (length + gap > INT32_MAX / (lua_Unsigned)count) return luaL_error(L, "resulting string too large");
  size_t total = (length + gap) * (size_t)count - gap;
  luaL_Buffer out;
  char *bytes = luaL_buffinitsize(L, &out, total);
  memcpy(bytes, text, length);
  if (count > 1) memcpy(bytes + length, separator, gap);
  fill_by_repeating(L, bytes, length + gap, total);
  luaL_pushresultsize(&out, total);
  return 1;
}

// A negative place counts from the end.
static inline void clip_range(lua_Integer length, lua_Integer *first, lua_Integer *last) {
  if (*first < 0) *first += length + 1;
  if (*last < 0) *last += length + 1;
  if (*first < 1) *first = 1;
  if (*last > length) *last = length;
}

static int string_sub(lua_State *L) {
  size_t size;
  const char *text = dialect_check_text(L, 1, &size);
  lua_Integer length = (lua_Integer)size, first = dialect_check_integer(L, 2), last = dialect_opt_integer(L, 3, -1);
  clip_range(length, &first, &last);
  lua_pushlstring(L, first <= last ? text + first - 1 : text, first <= last ? (size_t)(last - first + 1) : 0);
  return 1;
}

static int string_byte(lua_State *L) {
  size_t size;
  const char *text = dialect_check_text(L, 1, &size);
  lua_Integer length = (lua_Integer)size, first = dialect_opt_integer(L, 2, 1), last = dialect_opt_integer(L, 3, first);
  clip_range(length, &first, &last);
  if (first > last) return 0;
  if (last - first >= LUA_MINSTACK / 2)
    luaL_checkstack(L, last - first < INT32_MAX ? (int)(last - first) + 1 : INT32_MAX, "string slice too long");
  for (lua_Integer place = first; place <= last; place++) lua_pushinteger(L, (uint8_t)text[place - 1]);
  return (int)(last - first) + 1;
}

// Pushes a string as long as argument 1, whose byte at each place `pick` gives.
static inline int push_picked(lua_State *L, char (*pick)(const char *text, size_t length, size_t place)) {
  size_t length;
  const char *text = dialect_check_text(L, 1, &length);
  luaL_Buffer out;
  char *bytes = luaL_buffinitsize(L, &out, length);
  for (size_t place = 0; place < length; budget_check(L))
    for (size_t stop = smaller(place + STRIDE, length); place < stop; place++) bytes[place] = pick(text, length, place);
  luaL_pushresultsize(&out, length);
  return 1;
}

static inline char other_case_from(char first, char byte) { return (char)(byte ^ ((uint8_t)(byte - first) < 26) << 5); }
static char pick_upper(const char *text, size_t length, size_t place) {
  (void)length;
  return other_case_from('a', text[place]);
}
static char pick_lower(const char *text, size_t length, size_t place) {
  (void)length;
  return other_case_from('A', text[place]);
}
static char pick_opposite(const char *text, size_t length, size_t place) { return text[length - 1 - place]; }

static int string_upper(lua_State *L) { return push_picked(L, pick_upper); }
static int string_lower(lua_State *L) { return push_picked(L, pick_lower); }
static int string_reverse(lua_State *L) { return push_picked(L, pick_opposite); }

// The page's `long` and `size_t` have 4 bytes. Spelling out the server's sizes in argument 1 makes both pack alike.
static void widen_format(lua_State *L) {
  if (sizeof(size_t) == 8) return;
  const char *at = luaL_checkstring(L, 1);
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  for (; *at; at++) {
    const char *wide = *at == 'l' ? "i8 " : *at == 'L' || *at == 'T' ? "I8 " : NULL;
    if (*at == 's' && (at[1] < '0' || at[1] > '9')) wide = "s8";
    luaL_addlstring(&out, wide ? wide : at, wide ? strlen(wide) : 1);
  }
  luaL_pushresult(&out);
  lua_replace(L, 1);
}

static int string_packsize(lua_State *L) {
  widen_format(L);
  return stock_packsize(L);
}

static int string_unpack(lua_State *L) {
  widen_format(L);
  return stock_unpack(L);
}

// The stock function pads a "c" field a byte at a time. Its other work is bounded by the format, or is memcpy.
static int string_pack(lua_State *L) {
  long long padded = 0;
  for (const char *at = luaL_checkstring(L, 1); (at = strchr(at, 'c'));) {
    long long size = 0;
    for (at++; *at >= '0' && *at <= '9' && size <= PACK_PADDING_LIMIT; at++) size = size * 10 + (*at - '0');
    padded += size;
  }
  luaL_argcheck(L, padded <= PACK_PADDING_LIMIT, 1, "its 'c' fields exceed the limit of 16 MB");
  widen_format(L);
  return stock_pack(L);
}

// All the processes of a state share this metatable, and through it the original table of string functions.
static void lock_string_metatable(lua_State *L) {
  lua_pushliteral(L, "");
  lua_getmetatable(L, -1);
  lua_pushliteral(L, "The metatable is locked");
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 2);
}

void library_patch_string(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"format", library_format},
      {"lower", string_lower},
      {"pack", string_pack},
      {"rep", string_rep},
      {"reverse", string_reverse},
      {"upper", string_upper},
      {"packsize", string_packsize},
      {"unpack", string_unpack},
      {"sub", string_sub},
      {"byte", string_byte},
      {NULL, NULL},
  };
  stock_pack = library_stock(L, "pack");
  stock_packsize = library_stock(L, "packsize");
  stock_unpack = library_stock(L, "unpack");
  luaL_setfuncs(L, FUNCTIONS, 0);
  library_limit_text(L, "pack", PACK_FORMAT_LIMIT);
  library_limit_text(L, "packsize", PACK_FORMAT_LIMIT);
  library_limit_text(L, "unpack", PACK_FORMAT_LIMIT);
  library_patch_search(L);
  lock_string_metatable(L);
}

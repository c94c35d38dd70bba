// The table functions. A list's length costs no memory (it may be sparse, or come from __len), and one read may walk
// a chain of 2,000 __index tables, so every loop here looks at the budget for every element.
#include "lua/library_parts.h"
#include <limits.h>

static lua_CFunction stock_sort;

// Lua's functions go through metamethods, and Luau's are raw.
static inline lua_Integer check_list_length(lua_State *L, bool is_raw) {
  if (lua_type(L, 1) != LUA_TTABLE) luaL_typeerror(L, 1, "table");
  return is_raw ? (lua_Integer)lua_rawlen(L, 1) : luaL_len(L, 1);
}

static inline int get(lua_State *L, bool is_raw, lua_Integer place) {
  return is_raw ? lua_rawgeti(L, 1, place) : lua_geti(L, 1, place);
}

// Lua's integers wrap around.
static inline lua_Integer plus(lua_Integer a, lua_Integer b) {
  return (lua_Integer)((lua_Unsigned)a + (lua_Unsigned)b);
}

// Copies `count` elements of argument 1 into the table at `target`, stepping both places by 1 or -1.
static inline void copy(lua_State *L, bool is_raw, lua_Integer from, int target, lua_Integer to, lua_Unsigned count,
                        int step) {
  for (; count > 0; count--, from = plus(from, step), to = plus(to, step)) {
    budget_check(L);
    get(L, is_raw, from);
    (is_raw ? lua_rawseti : lua_seti)(L, target, to);
  }
}

static int table_insert(lua_State *L) {
  lua_Integer place = plus(check_list_length(L, false), 1), end = place;
  int arguments = lua_gettop(L);
  if (arguments != 2) {
    if (arguments != 3) return luaL_error(L, "wrong number of arguments to 'insert'");
    place = luaL_checkinteger(L, 2);
    luaL_argcheck(L, (lua_Unsigned)place - 1 < (lua_Unsigned)end, 2, "position out of bounds");
    if (place < end) copy(L, false, end - 1, 1, end, (lua_Unsigned)end - (lua_Unsigned)place, -1);
  }
  lua_seti(L, 1, place);
  return 0;
}

static int table_remove(lua_State *L) {
  lua_Integer last = check_list_length(L, false), place = luaL_optinteger(L, 2, last);
  luaL_argcheck(L, place == last || (lua_Unsigned)place - 1 <= (lua_Unsigned)last, 2, "position out of bounds");
  lua_geti(L, 1, place);
  if (place < last) copy(L, false, place + 1, 1, place, (lua_Unsigned)last - (lua_Unsigned)place, 1);
  lua_pushnil(L);
  lua_seti(L, 1, place < last ? last : place);
  return 1;
}

// Unlike Lua's, these two take any position.
int library_raw_insert(lua_State *L) {
  lua_Integer last = check_list_length(L, true), place = plus(last, 1);
  frozen_refuse(L, 1);
  int arguments = lua_gettop(L);
  if (arguments != 2) {
    if (arguments != 3) return luaL_error(L, "wrong number of arguments to 'insert'");
    place = dialect_check_integer(L, 2);
    if (place >= 1 && place <= last) copy(L, true, last, 1, plus(last, 1), (lua_Unsigned)(last - place) + 1, -1);
  }
  lua_rawseti(L, 1, place);
  return 0;
}

int library_raw_remove(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  lua_pushvalue(L, 1);
  frozen_open(L, 3);
  lua_Integer last = (lua_Integer)lua_rawlen(L, 3), place = dialect_opt_integer(L, 2, last);
  if (place < 1 || place > last) return 0;
  frozen_refuse(L, 1);
  lua_rawgeti(L, 1, place);
  copy(L, true, plus(place, 1), 1, place, (lua_Unsigned)(last - place), 1);
  lua_pushnil(L);
  lua_rawseti(L, 1, last);
  return 1;
}

static int move(lua_State *L, bool is_raw) {
  lua_Integer first = dialect_check_integer(L, 2), last = dialect_check_integer(L, 3), to = dialect_check_integer(L, 4);
  int target = lua_isnoneornil(L, 5) ? 1 : 5;
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, target, LUA_TTABLE);
  if (first <= last) {
    frozen_refuse(L, target);
    if (is_raw) frozen_open(L, 1);
    lua_Unsigned count = (lua_Unsigned)last - (lua_Unsigned)first + 1;
    luaL_argcheck(L, count - 1 < LUA_MAXINTEGER, 3, "too many elements to move");
    luaL_argcheck(L, to <= LUA_MAXINTEGER - (lua_Integer)(count - 1), 4, "destination wrap around");
    bool overtakes = first < to && to <= last &&
                     (target == 1 || (is_raw ? lua_rawequal(L, 1, target) : lua_compare(L, 1, target, LUA_OPEQ)));
    if (overtakes)
      copy(L, is_raw, last, target, to + (lua_Integer)(count - 1), count, -1);
    else
      copy(L, is_raw, first, target, to, count, 1);
  }
  lua_pushvalue(L, target);
  return 1;
}

static inline int concat(lua_State *L, bool is_raw) {
  size_t gap = 0;
  if (is_raw) frozen_open(L, 1);
  lua_Integer length = check_list_length(L, is_raw);
  const char *separator = lua_isnoneornil(L, 2) ? "" : dialect_check_text(L, 2, &gap);
  lua_Integer first = dialect_opt_integer(L, 3, 1), last = dialect_opt_integer(L, 4, length);
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  for (lua_Integer i = first; i <= last; i++) {
    budget_check(L);
    int type = get(L, is_raw, i);
    if (type != LUA_TSTRING && type != LUA_TNUMBER)
      return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'", lua_typename(L, type), i);
    if (type == LUA_TNUMBER) dialect_to_text(L, -1, NULL);
    luaL_addvalue(&out);
    if (i == last) break;
    if (gap) luaL_addlstring(&out, separator, gap);
  }
  luaL_pushresult(&out);
  return 1;
}

static inline int unpack(lua_State *L, bool is_raw) {
  if (is_raw) frozen_open(L, 1);
  lua_Integer length = is_raw ? check_list_length(L, true) : lua_isnoneornil(L, 3) ? luaL_len(L, 1) : 0;
  lua_Integer first = dialect_opt_integer(L, 2, 1), last = dialect_opt_integer(L, 3, length);
  if (first > last) return 0;
  lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
  if (span >= INT_MAX || (span >= LUA_MINSTACK / 2 && !lua_checkstack(L, (int)span + 1)))
    return luaL_error(L, "too many results to unpack");
  for (int i = 0; i <= (int)span; i++) {
    budget_check(L);
    get(L, is_raw, first + i);
  }
  return (int)span + 1;
}

static int table_move(lua_State *L) { return move(L, false); }
static int table_concat(lua_State *L) { return concat(L, false); }
int library_unpack(lua_State *L) { return unpack(L, false); }
int library_raw_move(lua_State *L) { return move(L, true); }
int library_raw_concat(lua_State *L) { return concat(L, true); }
int library_raw_unpack(lua_State *L) { return unpack(L, true); }

// While sorting, the stack holds the list, the comparator or nil, the pivot, and the two elements in hand.
enum { LIST = 1, COMPARATOR, PIVOT, LEFT, RIGHT };

static inline bool precedes(lua_State *L, bool has_comparator, int a, int b) {
  budget_check(L);
  if (!has_comparator) return lua_compare(L, a, b, LUA_OPLT);
  lua_pushvalue(L, COMPARATOR);
  lua_pushvalue(L, a);
  lua_pushvalue(L, b);
  lua_call(L, 2, 1);
  bool answer = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return answer;
}

// Moves the element at `place` down to where it belongs among the sorted ones from `low` on.
static void sink(lua_State *L, bool has_comparator, lua_Integer low, lua_Integer place) {
  lua_geti(L, LIST, place);
  for (; place > low; place--) {
    lua_geti(L, LIST, place - 1);
    if (!precedes(L, has_comparator, PIVOT, LEFT)) break;
    lua_seti(L, LIST, place);
  }
  lua_settop(L, PIVOT);
  lua_seti(L, LIST, place);
}

// Pushes the median of the elements at the quarters of the range.
static void push_pivot(lua_State *L, bool has_comparator, lua_Integer low, lua_Integer high) {
  for (int quarter = 1; quarter <= 3; quarter++) lua_geti(L, LIST, low + (high - low) * quarter / 4);
  bool rising = precedes(L, has_comparator, PIVOT, LEFT);
  int median = LEFT;
  if (rising != precedes(L, has_comparator, LEFT, RIGHT))
    median = rising == precedes(L, has_comparator, PIVOT, RIGHT) ? RIGHT : PIVOT;
  lua_copy(L, median, PIVOT);
  lua_settop(L, PIVOT);
}

// Hoare's partition. Returns the last place of the lower part.
static lua_Integer partition(lua_State *L, bool has_comparator, lua_Integer low, lua_Integer high) {
  push_pivot(L, has_comparator, low, high);
  for (lua_Integer left = low, right = high;; left++, right--) {
    for (; lua_geti(L, LIST, left), left < high && precedes(L, has_comparator, LEFT, PIVOT); left++) lua_pop(L, 1);
    for (; lua_geti(L, LIST, right), right > low && precedes(L, has_comparator, PIVOT, RIGHT); right--) lua_pop(L, 1);
    if (left >= right) {
      lua_settop(L, COMPARATOR);
      return right < high ? right : high - 1;
    }
    lua_seti(L, LIST, left);
    lua_seti(L, LIST, right);
  }
}

// Recurses into the smaller part only, so the depth is logarithmic.
static void sort_range(lua_State *L, bool has_comparator, lua_Integer low, lua_Integer high) {
  while (high - low >= 12) {
    lua_Integer middle = partition(L, has_comparator, low, high);
    if (middle - low < high - middle) {
      sort_range(L, has_comparator, low, middle);
      low = middle + 1;
    } else {
      sort_range(L, has_comparator, middle + 1, high);
      high = middle;
    }
  }
  for (lua_Integer place = low + 1; place <= high; place++) sink(L, has_comparator, low, place);
}

// A comparator written in Lua lets the hook in, so the stock sort is safe with one.
static int sort(lua_State *L, bool is_raw) {
  frozen_refuse(L, LIST);
  bool has_comparator = !lua_isnoneornil(L, COMPARATOR);
  if (has_comparator && !lua_iscfunction(L, COMPARATOR) && !is_raw) return stock_sort(L);
  lua_Integer length = check_list_length(L, is_raw);
  luaL_argcheck(L, length < INT_MAX, 1, "array too big");
  lua_settop(L, COMPARATOR);
  if (length > 1) sort_range(L, has_comparator, 1, length);
  return 0;
}

static int table_sort(lua_State *L) { return sort(L, false); }

// Only __len matters, since the elements of a list are there.
int library_raw_sort(lua_State *L) {
  if (!lua_isnoneornil(L, COMPARATOR)) luaL_checktype(L, COMPARATOR, LUA_TFUNCTION);
  lua_settop(L, COMPARATOR);
  bool has_own_length = luaL_getmetafield(L, LIST, "__len") != LUA_TNIL;
  return sort(L, has_own_length);
}

void library_patch_table(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"concat", table_concat}, {"insert", table_insert},   {"move", table_move}, {"remove", table_remove},
      {"sort", table_sort},     {"unpack", library_unpack}, {NULL, NULL},
  };
  stock_sort = library_stock(L, "sort");
  luaL_setfuncs(L, FUNCTIONS, 0);
}

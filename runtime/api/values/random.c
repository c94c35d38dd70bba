#include "math/random.h"
#include "api/values/datatype.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "lua/library.h"

typedef struct {
  uint32_t tag;
  Random random;
} LuaRandom;

static Random *self(lua_State *L) { return &((LuaRandom *)api_check_tagged(L, 1, TAG_RANDOM, "Random"))->random; }

static int give(lua_State *L, Random random) {
  ((LuaRandom *)api_new_tagged(L, &api_random, TAG_RANDOM, sizeof(LuaRandom), 0))->random = random;
  return 1;
}

static lua_Integer check_seed(lua_State *L, int index) {
  lua_Integer whole = datatype_check_whole(L, index);
  return lua_tonumber(L, index) < (lua_Number)whole ? whole - 1 : whole;
}

static int create(lua_State *L) {
  return give(L, random_seeded(luaL_opt(L, check_seed, 1, (lua_Integer)library_entropy())));
}

static int next_integer(lua_State *L) {
  Random *random = self(L);
  lua_Integer a = datatype_check_whole(L, 2), b = datatype_check_whole(L, 3);
  return give_integer(L, a <= b ? random_integer(random, a, b) : random_integer(random, b, a));
}

static int next_number(lua_State *L) {
  Random *random = self(L);
  if (lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3)) return give_number(L, random_number(random, 0, 1));
  double from = luaL_checknumber(L, 2), to = luaL_checknumber(L, 3);
  return give_number(L, random_number(random, from, to));
}

static int next_unit_vector(lua_State *L) { return give_vector(L, random_unit_vector(self(L))); }
static int copy(lua_State *L) { return give(L, *self(L)); }

// Checks the whole list before anything is moved, so that a refused list is left as it was.
static lua_Integer check_list(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  frozen_refuse(L, index);
  lua_Integer length = (lua_Integer)lua_rawlen(L, index);
  for (lua_Integer i = 1; i <= length; i++) {
    budget_check(L);
    if (lua_rawgeti(L, index, i) == LUA_TNIL)
      luaL_argerror(L, index, lua_pushfstring(L, "the list has a hole at %I", i));
    lua_pop(L, 1);
  }
  return length;
}

static int shuffle(lua_State *L) {
  Random *random = self(L);
  for (lua_Integer last = check_list(L, 2); last > 1; last--) {
    budget_check(L);
    lua_Integer chosen = random_integer(random, 1, last);
    lua_rawgeti(L, 2, last);
    lua_rawgeti(L, 2, chosen);
    lua_rawseti(L, 2, last);
    lua_rawseti(L, 2, chosen);
  }
  return 0;
}

static const ApiMember functions[] = {{"new", create, "(seed?: number): Random",
                                       "The seed is rounded down. Without one, the sequence differs each time."},
                                      {0}};

static const ApiMember methods[] = {
    {"NextInteger", next_integer, "(min: integer, max: integer): integer", "A whole number; either end may come up."},
    {"NextNumber", next_number, "(): number\n(min: number, max: number): number",
     "A number from min (0) up to max (1)."},
    {"NextUnitVector", next_unit_vector, "(): Vector3", "A direction, with every one as likely as any other."},
    {"Shuffle", shuffle, "(list: any[])", "Puts the list in a random order."},
    {"Clone", copy, "(): Random", "A separate generator that goes on with the same sequence."},
    {0}};

const ApiType api_random = {"Random", "Random numbers. A seed gives the same sequence on every machine.",
                            .functions = functions, .methods = methods};

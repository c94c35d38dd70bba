// math.random with a state for each process. It is xoshiro256**, as in Lua 5.4, and a seed gives the same numbers.
#include "base/actor.h"
#include "base/system.h"
#include "lua/library_parts.h"
#include <math.h>
#include <stdlib.h>

static RandomState chosen_entropy;

static inline bool is_seeded(const RandomState *state) {
  return state->words[0] || state->words[1] || state->words[2] || state->words[3];
}

static inline uint64_t rotated(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

static inline uint64_t draw(RandomState *state) {
  uint64_t a = state->words[0], b = state->words[1], c = state->words[2] ^ a, d = state->words[3] ^ b;
  *state = (RandomState){{a ^ d, b ^ c, c ^ b << 17, rotated(d, 45)}};
  return rotated(b * 5, 7) * 9;
}

static void seed(RandomState *state, const lua_Integer halves[2]) {
  *state = (RandomState){{(uint64_t)halves[0], 0xFF, (uint64_t)halves[1], 0}};
  for (int i = 0; i < 16; i++) draw(state);
}

void library_seed(uint64_t number) { seed(&chosen_entropy, (lua_Integer[]){(lua_Integer)number, 1}); }

uint64_t library_entropy(void) { return is_seeded(&chosen_entropy) ? draw(&chosen_entropy) : system_random(); }

static void take_entropy(lua_Integer halves[2]) {
  for (int i = 0; i < 2; i++) halves[i] = (lua_Integer)library_entropy();
}

static inline RandomState *current_state(void) {
  static RandomState outside_processes;
  return actor->random ? actor->random : &outside_processes;
}

static inline RandomState *seeded_state(void) {
  RandomState *state = current_state();
  if (is_seeded(state)) return state;
  lua_Integer halves[2];
  take_entropy(halves);
  seed(state, halves);
  return state;
}

static int math_random(lua_State *L) {
  RandomState *state = seeded_state();
  uint64_t bits = draw(state);
  int arguments = lua_gettop(L);
  if (arguments == 0) {
    lua_pushnumber(L, (double)(bits >> 11) * 0x1p-53);
    return 1;
  }
  if (arguments > 2) return luaL_error(L, "wrong number of arguments");
  lua_Integer least = arguments == 2 ? dialect_check_integer(L, 1) : 1, most = dialect_check_integer(L, arguments);
  if (arguments == 1 && most == 0 && dialect_of_caller(L) == DIALECT_LUA) {
    lua_pushinteger(L, (lua_Integer)bits);
    return 1;
  }
  luaL_argcheck(L, least <= most, arguments, "interval is empty");
  uint64_t span = (uint64_t)most - (uint64_t)least, mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
  while ((bits & mask) > span) bits = draw(state);
  uint64_t chosen = (bits & mask) + (uint64_t)least;
  lua_pushinteger(L, (lua_Integer)chosen);
  return 1;
}

// A fraction is dropped, so that math.randomseed(os.clock()) works.
static lua_Integer check_seed(lua_State *L) {
  if (lua_isinteger(L, 1)) return lua_tointeger(L, 1);
  lua_Integer whole = 0;
  bool fits = lua_numbertointeger(floor(luaL_checknumber(L, 1)), &whole);
  luaL_argcheck(L, fits || dialect_of_caller(L) == DIALECT_ROBLOX, 1, "number is out of range");
  return whole;
}

static int math_randomseed(lua_State *L) {
  lua_Integer halves[2] = {0, luaL_optinteger(L, 2, 0)};
  if (lua_isnone(L, 1))
    take_entropy(halves);
  else
    halves[0] = check_seed(L);
  seed(current_state(), halves);
  lua_pushinteger(L, halves[0]);
  lua_pushinteger(L, halves[1]);
  return 2;
}

void library_patch_math(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}

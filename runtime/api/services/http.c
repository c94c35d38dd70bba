// HttpService: JSON through jansson, and GUIDs.
//
// No Lua error may unwind through jansson or past a tree of its making. So each conversion runs in a protected call
// with its tree in a Conversion, and jansson's callbacks look at the budget in protected calls of their own.
#include "api/api.h"
#include "base/bytes.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "lua/library.h"
#include <jansson.h>
#include <math.h>

enum { JSON_SIZE_LIMIT = 1 << 20, JSON_DEPTH_LIMIT = 100 };

typedef struct {
  lua_State *L;
  json_t *tree;
  Reader input;
  Bytes output;
  size_t least_size; // of the text of what has been encoded so far
  int digits;        // that its floats need in order to be read back unchanged
} Conversion;

static int check_budget(lua_State *L) {
  budget_check(L);
  return 0;
}

static bool within_budget(lua_State *L) {
  if (!budget_alarm) return true;
  lua_pushcfunction(L, check_budget);
  return lua_pcall(L, 0, 0, 0) == LUA_OK;
}

static int refuse_size(lua_State *L) { return luaL_error(L, "the JSON is longer than the limit of 1 MB"); }

static void descend(lua_State *L, int depth) {
  if (depth >= JSON_DEPTH_LIMIT)
    luaL_error(L, "tables are nested more than %d deep, or one contains itself", JSON_DEPTH_LIMIT);
  luaL_checkstack(L, 4, NULL);
}

static void count_size(Conversion *conversion, size_t bytes) {
  budget_check(conversion->L);
  conversion->least_size += bytes;
  if (conversion->least_size > JSON_SIZE_LIMIT) refuse_size(conversion->L);
}

static bool survives(double number, int digits) {
  char text[32];
  snprintf(text, sizeof text, "%.*g", digits, number);
  return strtod(text, NULL) == number;
}

static json_t *new_number(Conversion *conversion) {
  int is_whole;
  lua_Integer whole = lua_tointegerx(conversion->L, -1, &is_whole);
  if (is_whole) return json_integer(whole);
  double number = lua_tonumber(conversion->L, -1);
  if (!isfinite(number)) luaL_error(conversion->L, "JSON cannot hold infinity or NaN");
  while (conversion->digits < 17 && !survives(number, conversion->digits)) conversion->digits++;
  return json_real(number);
}

static json_t *new_string(Conversion *conversion) {
  size_t length;
  const char *text = lua_tolstring(conversion->L, -1, &length);
  count_size(conversion, length);
  json_t *string = json_stringn(text, length);
  if (!string) luaL_error(conversion->L, "JSON cannot hold a string that is not UTF-8");
  return string;
}

// Whether the keys of the table on top are 1 to n. The only other kind that JSON can hold has strings for keys.
static bool is_list(Conversion *conversion) {
  lua_State *L = conversion->L;
  frozen_open(L, -1); // for fill_node too
  lua_Unsigned length = lua_rawlen(L, -1), places = 0, names = 0, keys = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), keys++) {
    count_size(conversion, 1);
    names += lua_type(L, -2) == LUA_TSTRING;
    places += lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < length;
  }
  if (places == keys && keys == length) return true;
  if (names != keys) luaL_error(L, "JSON needs a table to be a list without gaps, or to have only strings for keys");
  return false;
}

// Converts the value on top. A table becomes an empty node, for fill_node to fill.
static json_t *new_node(Conversion *conversion) {
  lua_State *L = conversion->L;
  switch (lua_type(L, -1)) {
  case LUA_TNIL: return json_null();
  case LUA_TBOOLEAN: return json_boolean(lua_toboolean(L, -1));
  case LUA_TNUMBER: return new_number(conversion);
  case LUA_TSTRING: return new_string(conversion);
  case LUA_TTABLE: return is_list(conversion) ? json_array() : json_object();
  default: break;
  }
  bool is_named = luaL_getmetafield(L, -1, "__name") == LUA_TSTRING;
  luaL_error(L, "JSON cannot hold a value of type %s", is_named ? lua_tostring(L, -1) : luaL_typename(L, -1));
  return NULL;
}

// Adds the value on top, under the key below it.
static json_t *add_member(Conversion *conversion, json_t *object) {
  size_t length;
  const char *key = lua_tolstring(conversion->L, -2, &length);
  count_size(conversion, length);
  if (strlen(key) != length || json_object_set_new(object, key, new_node(conversion)) != 0)
    luaL_error(conversion->L, "JSON cannot hold a key that is not UTF-8, or has a zero byte");
  return json_object_get(object, key);
}

// Fills a node from the value on top. Each child joins the tree before anything else can raise.
static void fill_node(Conversion *conversion, json_t *node, int depth) {
  lua_State *L = conversion->L;
  if (!lua_istable(L, -1)) return;
  descend(L, depth);
  if (json_is_object(node)) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) fill_node(conversion, add_member(conversion, node), depth + 1);
    return;
  }
  for (size_t i = 0, length = lua_rawlen(L, -1); i < length; i++, lua_pop(L, 1)) {
    count_size(conversion, 1);
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    json_array_append_new(node, new_node(conversion));
    fill_node(conversion, json_array_get(node, i), depth + 1);
  }
}

static int write_piece(const char *piece, size_t length, void *context) {
  Conversion *conversion = context;
  bytes_put(&conversion->output, piece, length);
  return conversion->output.length <= JSON_SIZE_LIMIT && within_budget(conversion->L) ? 0 : -1;
}

static int encode(lua_State *L) {
  Conversion *conversion = lua_touserdata(L, 1);
  conversion->digits = 15;
  conversion->tree = new_node(conversion);
  fill_node(conversion, conversion->tree, 0);
  size_t flags = JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(conversion->digits);
  if (json_dump_callback(conversion->tree, write_piece, conversion, flags) != 0) return refuse_size(L);
  lua_pushlstring(L, (const char *)conversion->output.data, conversion->output.length);
  return 1;
}

static void push_node(lua_State *L, json_t *node, int depth);

static void push_table(lua_State *L, json_t *node, int depth) {
  descend(L, depth);
  lua_createtable(L, (int)json_array_size(node), (int)json_object_size(node));
  for (size_t i = 0; i < json_array_size(node); i++) {
    push_node(L, json_array_get(node, i), depth + 1);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  for (void *member = json_object_iter(node); member; member = json_object_iter_next(node, member)) {
    push_node(L, json_object_iter_value(member), depth + 1);
    lua_setfield(L, -2, json_object_iter_key(member));
  }
}

static void push_node(lua_State *L, json_t *node, int depth) {
  budget_check(L);
  switch (json_typeof(node)) {
  case JSON_NULL: lua_pushnil(L); break;
  case JSON_TRUE:
  case JSON_FALSE: lua_pushboolean(L, json_is_true(node)); break;
  case JSON_INTEGER: lua_pushinteger(L, json_integer_value(node)); break;
  case JSON_REAL: lua_pushnumber(L, json_real_value(node)); break;
  case JSON_STRING: lua_pushlstring(L, json_string_value(node), json_string_length(node)); break;
  default: push_table(L, node, depth);
  }
}

static size_t read_piece(void *piece, size_t room, void *context) {
  Conversion *conversion = context;
  if (!within_budget(conversion->L)) return (size_t)-1;
  size_t left = reader_length(conversion->input), length = left < room ? left : room;
  reader_copy(&conversion->input, piece, length);
  return length;
}

static int decode(lua_State *L) {
  Conversion *conversion = lua_touserdata(L, 1);
  size_t length;
  const char *text = lua_tolstring(L, 2, &length);
  if (length > JSON_SIZE_LIMIT) return refuse_size(L);
  conversion->input = reader_of(text, length);
  if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) reader_take(&conversion->input, 3);
  json_error_t error;
  size_t numbers = dialect_of_caller(L) == DIALECT_ROBLOX ? JSON_DECODE_INT_AS_REAL : 0;
  conversion->tree = json_load_callback(read_piece, conversion, JSON_DECODE_ANY | JSON_ALLOW_NUL | numbers, &error);
  if (!conversion->tree)
    return luaL_error(L, "bad JSON at line %d, column %d: %s", error.line, error.column, error.text);
  push_node(L, conversion->tree, 0);
  return 1;
}

// Calls `work` with a Conversion and argument 2.
static int convert(lua_State *L, lua_CFunction work) {
  Conversion conversion = {.L = L};
  lua_pushcfunction(L, work);
  lua_pushlightuserdata(L, &conversion);
  lua_pushvalue(L, 2);
  int status = lua_pcall(L, 2, 1, 0);
  json_decref(conversion.tree);
  bytes_free(&conversion.output);
  budget_check(L);
  return status == LUA_OK ? 1 : luaL_error(L, "%s", lua_tostring(L, -1));
}

static int json_encode(lua_State *L) {
  api_self(L, CLASS_HTTP_SERVICE);
  luaL_checkany(L, 2);
  return convert(L, encode);
}

static int json_decode(lua_State *L) {
  api_self(L, CLASS_HTTP_SERVICE);
  dialect_check_text(L, 2, NULL);
  return convert(L, decode);
}

static int generate_guid(lua_State *L) {
  api_self(L, CLASS_HTTP_SERVICE);
  bool braced = lua_isnoneornil(L, 2) || lua_toboolean(L, 2);
  unsigned long long high = library_entropy(), low = library_entropy();
  char text[40];
  snprintf(text, sizeof text, "%08llX-%04llX-4%03llX-%04llX-%012llX", high >> 32, high >> 16 & 0xFFFF, high & 0xFFF,
           low >> 50 | 0x8000, low & 0xFFFFFFFFFFFF);
  lua_pushfstring(L, braced ? "{%s}" : "%s", text);
  return 1;
}

static const ApiMember METHODS[] = {
    {"JSONEncode", json_encode, "(value: any): string",
     "JSON with sorted keys, up to 1 MB. Whatever JSON cannot hold is an error, never left out."},
    {"JSONDecode", json_decode, "(text: string): any", "The value of up to 1 MB of JSON. A null becomes nil."},
    {"GenerateGUID", generate_guid, "(braces: boolean?): string", "A random UUID, in braces unless told otherwise."},
    {0},
};

const ApiType api_http_service = {.name = "HttpService", .methods = METHODS};

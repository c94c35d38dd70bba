#include "api/values/datatype.h"
#include "math/color.h"

static Color3 check(lua_State *L, int index) {
  return ((LuaColor *)api_check_tagged(L, index, VALUE_COLOR3, "Color3"))->color;
}

static int give(lua_State *L, Color3 color) {
  ((LuaColor *)datatype_new(L, VALUE_COLOR3, sizeof(LuaColor)))->color = color;
  return 1;
}

static int give_scaled(lua_State *L, float full) {
  Vec3 rgb = datatype_opt_floats(L, 1);
  return give(L, (Color3){rgb.x / full, rgb.y / full, rgb.z / full});
}

static int create(lua_State *L) { return give_scaled(L, 1); }
static int from_rgb(lua_State *L) { return give_scaled(L, 255); }
static int from_hsv(lua_State *L) { return give(L, color_from_hsv(datatype_opt_floats(L, 1))); }

static int from_hex(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  Color3 color;
  luaL_argcheck(L, color_from_hex(text, length, &color), 1, "3 or 6 hex digits expected, such as \"#ff8000\"");
  return give(L, color);
}

static int get_r(lua_State *L) { return give_number(L, check(L, 1).r); }
static int get_g(lua_State *L) { return give_number(L, check(L, 1).g); }
static int get_b(lua_State *L) { return give_number(L, check(L, 1).b); }

static int lerp(lua_State *L) {
  Color3 from = check(L, 1), to = check(L, 2);
  return give(L, color_lerp(from, to, luaL_checknumber(L, 3)));
}

static int to_hsv(lua_State *L) {
  Vec3 hsv = color_to_hsv(check(L, 1));
  return datatype_push_numbers(L, hsv.raw, 3);
}

static int to_hex(lua_State *L) {
  char hex[7];
  color_to_hex(check(L, 1), hex);
  return give_string(L, hex);
}

static int equal(lua_State *L) {
  const LuaColor *a = api_tagged(L, 1, VALUE_COLOR3), *b = api_tagged(L, 2, VALUE_COLOR3);
  return give_boolean(L, a && b && a->color.r == b->color.r && a->color.g == b->color.g && a->color.b == b->color.b);
}

static int as_text(lua_State *L) {
  Color3 color = check(L, 1);
  return datatype_push_text(L, (float[]){color.r, color.g, color.b}, 3);
}

static const ApiMember functions[] = {
    {"new", create, "(r?: number, g?: number, b?: number): Color3", "From channels of 0 to 1."},
    {"fromRGB", from_rgb, "(r?: number, g?: number, b?: number): Color3", "From channels of 0 to 255."},
    {"fromHSV", from_hsv, "(hue: number, saturation: number, value: number): Color3",
     "Each from 0 to 1; the hue wraps around."},
    {"fromHex", from_hex, "(hex: string): Color3", "From 3 or 6 hex digits, with or without a #."},
    {"toHSV", to_hsv, "(color: Color3): number, number, number", "An older form of ToHSV."},
    {0}};

static const ApiMember getters[] = {{"R", get_r, "number", "Red, from 0 to 1."},
                                    {"G", get_g, "number", "Green, from 0 to 1."},
                                    {"B", get_b, "number", "Blue, from 0 to 1."},
                                    {0}};

static const ApiMember methods[] = {
    {"Lerp", lerp, "(goal: Color3, alpha: number): Color3",
     "That fraction of the way to the goal, channel by channel."},
    {"ToHSV", to_hsv, "(): number, number, number", "Hue, saturation and value, each from 0 to 1."},
    {"ToHex", to_hex, "(): string", "Six lower-case hex digits, without a #."},
    {0}};

static const ApiMember operators[] = {{"__eq", equal, "(Color3): boolean", "Whether every channel is equal."},
                                      {"__tostring", as_text, "(): string", "The channels, with commas."},
                                      {0}};

const ApiType api_color3 = {"Color3",
                            "A colour as red, green and blue. It cannot be changed.",
                            .functions = functions,
                            .methods = methods,
                            .getters = getters,
                            .operators = operators};

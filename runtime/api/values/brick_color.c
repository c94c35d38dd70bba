// BrickColor, and the property of parts that has its name.
#include "api/api.h"
#include "api/values/datatype.h"
#include "math/palette.h"

static int give(lua_State *L, const Brick *brick) {
  values_push(L, &(Value){VALUE_BRICK_COLOR, .brick = brick_or_default(brick)->number});
  return 1;
}

static const Brick *check(lua_State *L, int index) {
  return brick_numbered(((LuaBrickColor *)api_check_tagged(L, index, VALUE_BRICK_COLOR, "BrickColor"))->number);
}

static int create(lua_State *L) {
  const LuaColor *color = api_tagged(L, 1, VALUE_COLOR3);
  if (color) return give(L, brick_nearest(color->color));
  if (lua_type(L, 1) == LUA_TSTRING) return give(L, brick_named(datatype_name(L, 1)));
  luaL_argexpected(L, lua_type(L, 1) == LUA_TNUMBER, 1, "name, number or Color3");
  if (lua_gettop(L) < 3) return give(L, brick_numbered(trunc(lua_tonumber(L, 1))));
  Vec3 channels = datatype_opt_floats(L, 1);
  return give(L, brick_nearest((Color3){channels.x, channels.y, channels.z}));
}

static int from_palette(lua_State *L) {
  lua_Integer place = datatype_check_whole(L, 1);
  luaL_argcheck(L, place >= 0 && place < PALETTE_SIZE, 1, "the palette's places are 0 to 127");
  return give(L, brick_in_palette((int)place));
}

// It draws from math.random, so that math.randomseed makes it repeat.
static int at_random(lua_State *L) {
  lua_getglobal(L, "math");
  lua_getfield(L, -1, "random");
  lua_call(L, 0, 1);
  return give(L, brick_in_palette((int)(lua_tonumber(L, -1) * PALETTE_SIZE)));
}

static int white(lua_State *L) { return give(L, brick_named("White")); }
static int gray(lua_State *L) { return give(L, brick_named("Medium stone grey")); }
static int dark_gray(lua_State *L) { return give(L, brick_named("Dark stone grey")); }
static int black(lua_State *L) { return give(L, brick_named("Black")); }
static int red(lua_State *L) { return give(L, brick_named("Bright red")); }
static int yellow(lua_State *L) { return give(L, brick_named("Bright yellow")); }
static int green(lua_State *L) { return give(L, brick_named("Dark green")); }
static int blue(lua_State *L) { return give(L, brick_named("Bright blue")); }

static Color3 color_at(lua_State *L, int index) { return color_from_packed(check(L, index)->rgb); }
static int get_name(lua_State *L) { return give_string(L, check(L, 1)->name); }
static int get_number(lua_State *L) { return give_integer(L, check(L, 1)->number); }
static int get_red(lua_State *L) { return give_number(L, color_at(L, 1).r); }
static int get_green(lua_State *L) { return give_number(L, color_at(L, 1).g); }
static int get_blue(lua_State *L) { return give_number(L, color_at(L, 1).b); }

static int get_color(lua_State *L) {
  Value color = value_color(color_at(L, 1));
  values_push(L, &color);
  return 1;
}

static int equal(lua_State *L) {
  const LuaBrickColor *a = api_tagged(L, 1, VALUE_BRICK_COLOR), *b = api_tagged(L, 2, VALUE_BRICK_COLOR);
  return give_boolean(L, a && b && a->number == b->number);
}

static int get_of_part(lua_State *L) {
  return give(L, brick_nearest(api_read(api_self(L, CLASS_BASE_PART), field_of(PROP_COLOR)).color));
}

static int set_of_part(lua_State *L) {
  Instance *part = api_self(L, CLASS_BASE_PART);
  if (!api_tagged(L, 3, VALUE_BRICK_COLOR))
    return luaL_error(L, "BrickColor must be of type BrickColor, as from BrickColor.new");
  api_write(L, part, field_of(PROP_COLOR), value_color(color_at(L, 3)));
  return 0;
}

// clang-format off
const ApiType api_brick_color = {
  "BrickColor", "One of Roblox's 208 named colours. It cannot be changed.",
  .functions = (const ApiMember[]){
    {"new", create, "(name: string|number|Color3): BrickColor\n(r: number, g: number, b: number): BrickColor",
     "The one of that name or number, or else Medium stone grey; or the nearest to a colour."},
    {"New", create, "(name: string|number|Color3): BrickColor", "An older name for new."},
    {"palette", from_palette, "(place: integer): BrickColor", "The one at that place of the palette, from 0 to 127."},
    {"random", at_random, "(): BrickColor", "Any of the palette."},
    {"Random", at_random, "(): BrickColor", "An older name for random."},
    {"White", white, "(): BrickColor", "White."},
    {"Gray", gray, "(): BrickColor", "Medium stone grey."},
    {"DarkGray", dark_gray, "(): BrickColor", "Dark stone grey."},
    {"Black", black, "(): BrickColor", "Black."},
    {"Red", red, "(): BrickColor", "Bright red."},
    {"Yellow", yellow, "(): BrickColor", "Bright yellow."},
    {"Green", green, "(): BrickColor", "Dark green."},
    {"Blue", blue, "(): BrickColor", "Bright blue."},
    {0}},
  .getters = (const ApiMember[]){
    {"Name", get_name, "string", "Its name."},
    {"Number", get_number, "integer", "Its number."},
    {"Color", get_color, "Color3", "Its colour."},
    {"r", get_red, "number", "Red, from 0 to 1."},
    {"g", get_green, "number", "Green, from 0 to 1."},
    {"b", get_blue, "number", "Blue, from 0 to 1."},
    {0}},
  .operators = (const ApiMember[]){
    {"__eq", equal, "(BrickColor): boolean", "Whether both have one number."},
    {"__tostring", get_name, "(): string", "Its name."},
    {0}},
};

#define PART_ROWS(function) \
  (const ApiMember[]){{"BrickColor", function, "BrickColor", "The named colour nearest to Color. Setting it sets Color."}, {0}}

const ApiType api_part_brick_color = {"BasePart", .getters = PART_ROWS(get_of_part), .setters = PART_ROWS(set_of_part)};
// clang-format on

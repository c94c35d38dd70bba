// Faces and Axes: sets of the items of Enum.NormalId and Enum.Axis.
#include "api/values/datatype.h"
#include "math/solid.h"

static const LuaSet *self(lua_State *L) {
  const LuaSet *axes = api_tagged(L, 1, VALUE_AXES);
  return axes ? axes : api_check_tagged(L, 1, VALUE_FACES, "Faces or Axes");
}

static EnumId enum_of(uint32_t tag) { return tag == VALUE_FACES ? ENUM_NORMAL_ID : ENUM_AXIS; }

// In an Axes, a face stands for its axis.
static uint32_t bit_of(uint32_t tag, int item) { return 1U << (tag == VALUE_FACES ? item : item % 3); }

static int create(lua_State *L, uint32_t tag) {
  uint32_t bits = 0;
  for (int i = lua_gettop(L); i > 0; i--) {
    const LuaEnumItem *item = api_tagged(L, i, VALUE_ENUM);
    if (item && (item->type == ENUM_NORMAL_ID || item->type == enum_of(tag))) bits |= bit_of(tag, item->item->value);
  }
  ((LuaSet *)datatype_new(L, tag, sizeof(LuaSet)))->bits = bits;
  return 1;
}

static int create_faces(lua_State *L) { return create(L, VALUE_FACES); }
static int create_axes(lua_State *L) { return create(L, VALUE_AXES); }

static int has(lua_State *L, Face face) { return give_boolean(L, self(L)->bits & bit_of(self(L)->tag, (int)face)); }
static int has_right(lua_State *L) { return has(L, FACE_RIGHT); }
static int has_top(lua_State *L) { return has(L, FACE_TOP); }
static int has_back(lua_State *L) { return has(L, FACE_BACK); }
static int has_left(lua_State *L) { return has(L, FACE_LEFT); }
static int has_bottom(lua_State *L) { return has(L, FACE_BOTTOM); }
static int has_front(lua_State *L) { return has(L, FACE_FRONT); }

static int equal(lua_State *L) {
  const LuaSet *a = lua_touserdata(L, 1), *b = api_tagged(L, 2, a->tag);
  return give_boolean(L, b && a->bits == b->bits);
}

static int as_text(lua_State *L) {
  const LuaSet *set = self(L);
  const EnumType *type = &enum_types[enum_of(set->tag)];
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (size_t i = 0; i < type->count; i++) {
    if (!(set->bits >> i & 1)) continue;
    if (luaL_bufflen(&buffer) > 0) luaL_addstring(&buffer, ", ");
    luaL_addstring(&buffer, type->items[i].name);
  }
  luaL_pushresult(&buffer);
  return 1;
}

// Faces has the rows from Right on.
static const ApiMember getters[] = {{"X", has_right, "boolean", "Whether it includes the X axis."},
                                    {"Y", has_top, "boolean", "Whether it includes the Y axis."},
                                    {"Z", has_back, "boolean", "Whether it includes the Z axis."},
                                    {"Right", has_right, "boolean", "Whether it includes the +X face."},
                                    {"Top", has_top, "boolean", "Whether it includes the +Y face."},
                                    {"Back", has_back, "boolean", "Whether it includes the +Z face."},
                                    {"Left", has_left, "boolean", "Whether it includes the -X face."},
                                    {"Bottom", has_bottom, "boolean", "Whether it includes the -Y face."},
                                    {"Front", has_front, "boolean", "Whether it includes the -Z face."},
                                    {0}};

static const ApiMember operators[] = {{"__eq", equal, "(any): boolean", "Whether both hold the same items."},
                                      {"__tostring", as_text, "(): string", "The names of its items, with commas."},
                                      {0}};

static const ApiMember faces_functions[] = {
    {"new", create_faces, "(...: Enum.NormalId): Faces", "Those faces. Other arguments are ignored."}, {0}};
static const ApiMember axes_functions[] = {{"new", create_axes, "(...: Enum.Axis|Enum.NormalId): Axes",
                                            "Those axes; a face stands for its axis. Other arguments are ignored."},
                                           {0}};

const ApiType api_faces = {"Faces", "A set of a box's faces. It cannot be changed.", .functions = faces_functions,
                           .getters = getters + 3, .operators = operators};
const ApiType api_axes = {"Axes", "A set of axes, each with its two faces. It cannot be changed.",
                          .functions = axes_functions, .getters = getters, .operators = operators};

// UDim, UDim2, Rect, NumberRange, the sequences with their keypoints, Font and PhysicalProperties. Each is a Value
// under a thin cover, so they share their code, and differ in their rows.
#include "api/values/datatype.h"
#include "world/matter.h"
#include "world/packed.h"
#include <string.h>

// It holds the Value's floats, or the bytes of its text.
typedef struct {
  uint32_t tag, length;
  char bytes[];
} LuaCompound;

static const ApiType *const types[VALUE_TYPE_COUNT] = {
    [VALUE_UDIM] = &api_udim,
    [VALUE_UDIM2] = &api_udim2,
    [VALUE_RECT] = &api_rect,
    [VALUE_NUMBER_RANGE] = &api_number_range,
    [VALUE_NUMBER_KEYPOINT] = &api_number_keypoint,
    [VALUE_COLOR_KEYPOINT] = &api_color_keypoint,
    [VALUE_NUMBER_SEQUENCE] = &api_number_sequence,
    [VALUE_COLOR_SEQUENCE] = &api_color_sequence,
    [VALUE_FONT] = &api_font,
    [VALUE_MATTER] = &api_matter,
};

bool compound_to(const void *block, Value *value) {
  const LuaCompound *compound = block;
  if (compound->tag >= VALUE_TYPE_COUNT || !types[compound->tag]) return false;
  *value = (Value){.type = compound->tag};
  if (value_is_packed(value))
    value->text = value_bytes(compound->bytes, compound->length).text;
  else
    memcpy(value->floats, compound->bytes, compound->length);
  return true;
}

static void fill(LuaCompound *compound, const Value *value) {
  compound->length = value_is_packed(value) ? value->text->length : value_types[value->type].size;
  memcpy(compound->bytes, value_is_packed(value) ? (const void *)value->text->bytes : value->floats, compound->length);
}

bool compound_push(lua_State *L, const Value *value) {
  if (!types[value->type]) return false;
  size_t room = value_is_packed(value) ? value->text->length : sizeof value->floats;
  if (value->type == VALUE_FONT) room = FONT_FAMILY_LIMIT + 2; // A script can change a Font's family.
  fill(api_new_tagged(L, types[value->type], value->type, sizeof(LuaCompound) + room, 0), value);
  return true;
}

static int give(lua_State *L, Value value) {
  values_push(L, &value);
  return 1;
}

static Value check(lua_State *L, int index, ValueType type) {
  Value value;
  api_check_tagged(L, index, type, value_type_name(type));
  values_to(L, index, &value);
  return value;
}

static Value self(lua_State *L) {
  Value value;
  luaL_argexpected(L, values_to(L, 1, &value), 1, "value");
  return value;
}

// Offsets are whole pixels, as in Roblox.
static int give_dims(lua_State *L, Value value) {
  for (int i = 1; i < 4; i += 2) value.floats[i] = isfinite(value.floats[i]) ? truncf(value.floats[i]) + 0.0F : 0;
  return give(L, value);
}

// Roblox's constructors of these take anything that is not a number as 0.
static Value from_arguments(lua_State *L, ValueType type) {
  Value value = {.type = type};
  for (int i = 0; i < value_types[type].floats; i++) value.floats[i] = (float)lua_tonumber(L, i + 1);
  return value;
}

static Value from_halves(lua_State *L, ValueType type, ValueType half) {
  if (!api_tagged(L, 1, half)) return from_arguments(L, type);
  Value a = check(L, 1, half), b = check(L, 2, half);
  return (Value){type, .floats = {a.floats[0], a.floats[1], b.floats[0], b.floats[1]}};
}

static int new_udim(lua_State *L) { return give_dims(L, from_arguments(L, VALUE_UDIM)); }
static int new_udim2(lua_State *L) { return give_dims(L, from_halves(L, VALUE_UDIM2, VALUE_UDIM)); }

static int from_scale(lua_State *L) {
  return give(L, (Value){VALUE_UDIM2, .floats = {datatype_opt_float(L, 1), 0, datatype_opt_float(L, 2), 0}});
}

static int from_offset(lua_State *L) {
  return give_dims(L, (Value){VALUE_UDIM2, .floats = {0, datatype_opt_float(L, 1), 0, datatype_opt_float(L, 2)}});
}

static int new_rect(lua_State *L) {
  Value given = from_halves(L, VALUE_RECT, VALUE_VECTOR2);
  const float *n = given.floats;
  return give(
      L, (Value){VALUE_RECT, .floats = {fminf(n[0], n[2]), fminf(n[1], n[3]), fmaxf(n[0], n[2]), fmaxf(n[1], n[3])}});
}

static int new_range(lua_State *L) {
  float least = datatype_check_float(L, 1), most = (float)luaL_optnumber(L, 2, least);
  luaL_argcheck(L, !(most < least), 2, "a NumberRange's maximum cannot be less than its minimum");
  return give(L, (Value){VALUE_NUMBER_RANGE, .floats = {least, most}});
}

static int new_matter(lua_State *L) {
  if (!lua_isnumber(L, 1)) return give(L, value_matter(matter_of_material(api_check_enum(L, 1, ENUM_MATERIAL))));
  Value given = {VALUE_MATTER, .floats = {0, 0, 0, 1, 1}};
  for (int i = 0; i < 5; i++) {
    if (i < 3 || !lua_isnoneornil(L, i + 1)) given.floats[i] = datatype_check_float(L, i + 1);
    luaL_argcheck(L, !isnan(given.floats[i]), i + 1, "it is not a number");
  }
  return give(L, value_matter(matter_of_value(&given)));
}

static int give_sum(lua_State *L, Value a, double a_times, Value b, double b_times) {
  for (int i = 0; i < 4; i++) a.floats[i] = (float)(a.floats[i] * a_times + b.floats[i] * b_times);
  return give_dims(L, a);
}

static int add_times(lua_State *L, double times) {
  Value a = check(L, 1, api_tagged(L, 1, VALUE_UDIM) ? VALUE_UDIM : VALUE_UDIM2);
  return give_sum(L, a, 1, check(L, 2, a.type), times);
}

static int add(lua_State *L) { return add_times(L, 1); }
static int subtract(lua_State *L) { return add_times(L, -1); }
static int negate(lua_State *L) { return give_sum(L, self(L), -1, self(L), 0); }

static int lerp(lua_State *L) {
  double alpha = luaL_checknumber(L, 3);
  return give_sum(L, check(L, 1, VALUE_UDIM2), 1 - alpha, check(L, 2, VALUE_UDIM2), alpha);
}

// Defines a getter that gives some of the floats, from `first` on, as a value of that type.
#define PART(name, type, first)                                                                                        \
  static int name(lua_State *L) { return give_part(L, VALUE_##type, first); }

static int give_part(lua_State *L, ValueType type, int first) {
  Value whole = self(L), part = {.type = type};
  if (type == VALUE_NUMBER) return give_number(L, whole.floats[first]);
  memcpy(part.floats, whole.floats + first, value_types[type].size);
  return give(L, part);
}

PART(get_first, NUMBER, 0)
PART(get_second, NUMBER, 1)
PART(get_third, NUMBER, 2)
PART(get_fourth, NUMBER, 3)
PART(get_fifth, NUMBER, 4)
PART(get_x, UDIM, 0)
PART(get_y, UDIM, 2)
PART(get_min, VECTOR2, 0)
PART(get_max, VECTOR2, 2)
PART(get_color, COLOR3, 1)

static int get_offset(lua_State *L) {
  float offset = self(L).floats[1];
  return fabsf(offset) < 0x1p62F ? give_integer(L, (lua_Integer)offset) : give_number(L, offset);
}

static int get_width(lua_State *L) { return give_number(L, self(L).floats[2] - self(L).floats[0]); }
static int get_height(lua_State *L) { return give_number(L, self(L).floats[3] - self(L).floats[1]); }

static ValueType keypoint_type(ValueType sequence) {
  return sequence == VALUE_COLOR_SEQUENCE ? VALUE_COLOR_KEYPOINT : VALUE_NUMBER_KEYPOINT;
}

static Keypoint check_point(lua_State *L, int index, ValueType sequence, float time) {
  if (sequence == VALUE_NUMBER_SEQUENCE) return (Keypoint){time, {datatype_check_float(L, index)}};
  Color3 color = check(L, index, VALUE_COLOR3).color;
  return (Keypoint){time, {color.r, color.g, color.b}};
}

static int give_keypoint(lua_State *L, ValueType sequence, Keypoint point) {
  return give(L,
              (Value){keypoint_type(sequence), .floats = {point.time, point.parts[0], point.parts[1], point.parts[2]}});
}

static int new_keypoint(lua_State *L, ValueType sequence) {
  Keypoint point = check_point(L, 2, sequence, datatype_check_float(L, 1));
  if (sequence == VALUE_NUMBER_SEQUENCE) point.parts[1] = datatype_opt_float(L, 3);
  return give_keypoint(L, sequence, point);
}

static Sequence check_keypoints(lua_State *L, ValueType type) {
  Sequence sequence = {0};
  for (; lua_geti(L, 1, sequence.count + 1) != LUA_TNIL; lua_pop(L, 1)) {
    if (++sequence.count > KEYPOINT_LIMIT) break;
    const LuaCompound *point = api_tagged(L, -1, keypoint_type(type));
    if (!point) luaL_error(L, "item %d of the list is not a %s", sequence.count, value_type_name(keypoint_type(type)));
    memcpy(&sequence.keypoints[sequence.count - 1], point->bytes, point->length);
  }
  return sequence;
}

static int new_sequence(lua_State *L, ValueType type) {
  Sequence sequence =
      lua_istable(L, 1)
          ? check_keypoints(L, type)
          : (Sequence){2, {check_point(L, 1, type, 0), check_point(L, lua_isnoneornil(L, 2) ? 1 : 2, type, 1)}};
  const char *flaw = sequence_flaw(&sequence);
  return flaw ? luaL_error(L, "a %s %s", value_type_name(type), flaw) : give(L, value_sequence(type, &sequence));
}

static int new_number_keypoint(lua_State *L) { return new_keypoint(L, VALUE_NUMBER_SEQUENCE); }
static int new_color_keypoint(lua_State *L) { return new_keypoint(L, VALUE_COLOR_SEQUENCE); }
static int new_number_sequence(lua_State *L) { return new_sequence(L, VALUE_NUMBER_SEQUENCE); }
static int new_color_sequence(lua_State *L) { return new_sequence(L, VALUE_COLOR_SEQUENCE); }

static int get_keypoints(lua_State *L) {
  Value value = self(L);
  Sequence sequence = sequence_of(&value);
  lua_createtable(L, sequence.count, 0);
  for (int i = 0; i < sequence.count; i++) {
    give_keypoint(L, value.type, sequence.keypoints[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static Value check_font(lua_State *L, Font font) {
  Value value = value_font(font);
  if (value.type == VALUE_NIL) luaL_error(L, "a Font's family can be at most %d bytes long", FONT_FAMILY_LIMIT);
  return value;
}

static int give_font(lua_State *L, const char *family_format) {
  int weight = lua_isnoneornil(L, 2) ? 400 : api_check_enum(L, 2, ENUM_FONT_WEIGHT);
  int style = lua_isnoneornil(L, 3) ? 0 : api_check_enum(L, 3, ENUM_FONT_STYLE);
  return give(L, check_font(L, (Font){weight, style, lua_pushfstring(L, family_format, luaL_checkstring(L, 1))}));
}

static int new_font(lua_State *L) { return give_font(L, "%s"); }
static int font_from_name(lua_State *L) { return give_font(L, "rbxasset://fonts/families/%s.json"); }

static int font_from_id(lua_State *L) {
  lua_pushinteger(L, datatype_check_whole(L, 1));
  lua_replace(L, 1);
  return give_font(L, "rbxassetid://%s");
}

static int font_from_enum(lua_State *L) {
  int item = api_check_enum(L, 1, ENUM_FONT);
  luaL_argcheck(L, item != UNKNOWN_FONT, 1, "Enum.Font.Unknown is no font");
  return give(L, value_font(font_of_enum(item)));
}

static Font self_font(lua_State *L) {
  Value value = check(L, 1, VALUE_FONT);
  return font_of(&value);
}

static int get_family(lua_State *L) { return give_string(L, self_font(L).family); }
static int get_weight(lua_State *L) { return give_enum(L, ENUM_FONT_WEIGHT, self_font(L).weight); }
static int get_style(lua_State *L) { return give_enum(L, ENUM_FONT_STYLE, self_font(L).style); }
static int get_bold(lua_State *L) { return give_boolean(L, self_font(L).weight >= 600); }

static int set_in_font(lua_State *L) {
  Font font = self_font(L);
  const char *member = datatype_name(L, 2);
  if (strcmp(member, "Family") == 0) font.family = luaL_checkstring(L, 3);
  if (strcmp(member, "Weight") == 0) font.weight = api_check_enum(L, 3, ENUM_FONT_WEIGHT);
  if (strcmp(member, "Style") == 0) font.style = api_check_enum(L, 3, ENUM_FONT_STYLE);
  if (strcmp(member, "Bold") == 0) font.weight = lua_toboolean(L, 3) ? 700 : 400;
  Value value = check_font(L, font);
  fill(lua_touserdata(L, 1), &value);
  return 0;
}

static int equal(lua_State *L) {
  Value a, b;
  if (!values_to(L, 1, &a) || !values_to(L, 2, &b) || a.type != b.type) return give_boolean(L, false);
  bool same = !value_is_packed(&a) || a.text == b.text;
  for (int i = 0; i < value_types[a.type].floats; i++) same &= a.floats[i] == b.floats[i];
  return give_boolean(L, same);
}

static int dims_as_text(lua_State *L) {
  Value value = self(L);
  if (value.type != VALUE_UDIM2) return datatype_push_text(L, value.floats, value_types[value.type].floats);
  datatype_push_text(L, value.floats, 2);
  datatype_push_text(L, value.floats + 2, 2);
  lua_pushfstring(L, "{%s}, {%s}", lua_tostring(L, -2), lua_tostring(L, -1));
  return 1;
}

// Roblox ends each number with a space, and gives a colour an envelope of 0.
static void add_numbers(luaL_Buffer *buffer, const float *numbers, ValueType type) {
  for (int i = 0; i < value_types[type].floats; i++) {
    datatype_push_text(buffer->L, numbers + i, 1);
    luaL_addvalue(buffer);
    luaL_addchar(buffer, ' ');
  }
  if (type == VALUE_COLOR_KEYPOINT) luaL_addstring(buffer, "0 ");
}

static int numbers_as_text(lua_State *L) {
  Value value = self(L);
  Sequence sequence = value_is_packed(&value) ? sequence_of(&value) : (Sequence){0};
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  add_numbers(&buffer, value.floats, value.type);
  for (int i = 0; i < sequence.count; i++)
    add_numbers(&buffer, (const float *)&sequence.keypoints[i], keypoint_type(value.type));
  luaL_pushresult(&buffer);
  return 1;
}

static int font_as_text(lua_State *L) {
  Font font = self_font(L);
  lua_pushfstring(L, "Font { Family = %s, Weight = %s, Style = %s }", font.family,
                  enum_item_valued(ENUM_FONT_WEIGHT, font.weight)->name,
                  enum_item_valued(ENUM_FONT_STYLE, font.style)->name);
  return 1;
}

// clang-format off
#define ROWS(...) (const ApiMember[]){__VA_ARGS__, {0}}
#define COMPARED_AND_SHOWN(as_text) \
  {"__eq", equal, "(any): boolean", "Whether all their parts are equal."}, \
  {"__tostring", as_text, "(): string", "Its parts."}
#define SUMS(type) \
  {"__add", add, "(" type "): " type, "Adds scales and offsets."}, \
  {"__sub", subtract, "(" type "): " type, "Subtracts scales and offsets."}, \
  {"__unm", negate, "(): " type, "Negates scales and offsets."}

const ApiType api_udim = {
  "UDim", "A length in a GUI: a fraction of the parent's, plus pixels. It cannot be changed.", .is_lazy = true,
  .functions = ROWS({"new", new_udim, "(scale?: number, offset?: number): UDim", "The offset loses its fraction."}),
  .getters = ROWS({"Scale", get_first, "number", "The fraction."}, {"Offset", get_offset, "integer", "The pixels."}),
  .operators = ROWS(SUMS("UDim"), COMPARED_AND_SHOWN(dims_as_text)),
};

const ApiType api_udim2 = {
  "UDim2", "A size or position in a GUI: a UDim for each axis. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_udim2,
     "(xScale?: number, xOffset?: number, yScale?: number, yOffset?: number): UDim2\n(x: UDim, y: UDim): UDim2",
     "The offsets lose their fractions."},
    {"fromScale", from_scale, "(x?: number, y?: number): UDim2", "With no offsets."},
    {"fromOffset", from_offset, "(x?: number, y?: number): UDim2", "With no scales."}),
  .getters = ROWS(
    {"X", get_x, "UDim", "Across."}, {"Y", get_y, "UDim", "Down."},
    {"Width", get_x, "UDim", "The same as X."}, {"Height", get_y, "UDim", "The same as Y."}),
  .methods = ROWS({"Lerp", lerp, "(goal: UDim2, alpha: number): UDim2", "That fraction of the way to the goal."}),
  .operators = ROWS(SUMS("UDim2"), COMPARED_AND_SHOWN(dims_as_text)),
};

const ApiType api_rect = {
  "Rect", "A rectangle. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_rect,
     "(minX?: number, minY?: number, maxX?: number, maxY?: number): Rect\n(min: Vector2, max: Vector2): Rect",
     "Between two corners."}),
  .getters = ROWS(
    {"Min", get_min, "Vector2", "Its top left corner."}, {"Max", get_max, "Vector2", "Its bottom right corner."},
    {"Width", get_width, "number", "Its width."}, {"Height", get_height, "number", "Its height."}),
  .operators = ROWS(COMPARED_AND_SHOWN(dims_as_text)),
};

const ApiType api_number_range = {
  "NumberRange", "The numbers from one to another. It cannot be changed.", .is_lazy = true,
  .functions = ROWS({"new", new_range, "(min: number, max?: number): NumberRange", "Without max, just that number."}),
  .getters = ROWS({"Min", get_first, "number", "The least."}, {"Max", get_second, "number", "The greatest."}),
  .operators = ROWS(COMPARED_AND_SHOWN(numbers_as_text)),
};

const ApiType api_matter = {
  "PhysicalProperties", "How heavy, rough and bouncy a part is. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_matter,
     "(density: number, friction: number, elasticity: number, frictionWeight?: number, elasticityWeight?: number): "
     "PhysicalProperties\n(material: Enum.Material): PhysicalProperties", "Each number is brought within its range."}),
  .getters = ROWS(
    {"Density", get_first, "number", "Mass for each cubic stud, from 0.0001 to 100."},
    {"Friction", get_second, "number", "From 0 to 2."}, {"Elasticity", get_third, "number", "From 0 to 1."},
    {"FrictionWeight", get_fourth, "number", "How much its Friction counts against another part's, from 0 to 100."},
    {"ElasticityWeight", get_fifth, "number", "The same for Elasticity."}),
  .operators = ROWS(COMPARED_AND_SHOWN(dims_as_text)),
};

const ApiType api_number_keypoint = {
  "NumberSequenceKeypoint", "One point of a NumberSequence. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_number_keypoint, "(time: number, value: number, envelope?: number): NumberSequenceKeypoint",
     "That value at that time."}),
  .getters = ROWS(
    {"Time", get_first, "number", "From 0 to 1."}, {"Value", get_second, "number", "The number at that time."},
    {"Envelope", get_third, "number", "How far the number may vary."}),
  .operators = ROWS(COMPARED_AND_SHOWN(numbers_as_text)),
};

const ApiType api_color_keypoint = {
  "ColorSequenceKeypoint", "One point of a ColorSequence. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_color_keypoint, "(time: number, color: Color3): ColorSequenceKeypoint", "That colour at that time."}),
  .getters = ROWS({"Time", get_first, "number", "From 0 to 1."}, {"Value", get_color, "Color3", "The colour at that time."}),
  .operators = ROWS(COMPARED_AND_SHOWN(numbers_as_text)),
};

const ApiType api_number_sequence = {
  "NumberSequence", "A number that varies from time 0 to time 1. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_number_sequence,
     "(first: number, last?: number): NumberSequence\n(keypoints: NumberSequenceKeypoint[]): NumberSequence",
     "A list has 2 to 20 keypoints, in order of time from 0 to 1."}),
  .getters = ROWS({"Keypoints", get_keypoints, "NumberSequenceKeypoint[]", "In order of time."}),
  .operators = ROWS(COMPARED_AND_SHOWN(numbers_as_text)),
};

const ApiType api_color_sequence = {
  "ColorSequence", "A colour that varies from time 0 to time 1. It cannot be changed.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_color_sequence,
     "(first: Color3, last?: Color3): ColorSequence\n(keypoints: ColorSequenceKeypoint[]): ColorSequence",
     "A list has 2 to 20 keypoints, in order of time from 0 to 1."}),
  .getters = ROWS({"Keypoints", get_keypoints, "ColorSequenceKeypoint[]", "In order of time."}),
  .operators = ROWS(COMPARED_AND_SHOWN(numbers_as_text)),
};

#define WEIGHT_AND_STYLE "weight?: Enum.FontWeight, style?: Enum.FontStyle): Font"

const ApiType api_font = {
  "Font", "A typeface, with a weight and a style. A property holds a copy of it.", .is_lazy = true,
  .functions = ROWS(
    {"new", new_font, "(family: string, " WEIGHT_AND_STYLE, "The family is an asset's address, of up to 200 bytes."},
    {"fromName", font_from_name, "(name: string, " WEIGHT_AND_STYLE, "One of Roblox's families, such as \"Arimo\"."},
    {"fromId", font_from_id, "(id: integer, " WEIGHT_AND_STYLE, "The family with that asset id."},
    {"fromEnum", font_from_enum, "(font: Enum.Font): Font", "The face that the item stands for."}),
  .getters = ROWS(
    {"Family", get_family, "string", "The address of its family."},
    {"Weight", get_weight, "Enum.FontWeight", "How thick it is."},
    {"Style", get_style, "Enum.FontStyle", "Normal or Italic."},
    {"Bold", get_bold, "boolean", "Whether it is SemiBold or thicker."}),
  .setters = ROWS(
    {"Family", set_in_font, "string", "The address of its family."},
    {"Weight", set_in_font, "Enum.FontWeight", "How thick it is."},
    {"Style", set_in_font, "Enum.FontStyle", "Normal or Italic."},
    {"Bold", set_in_font, "boolean", "Makes it Bold or Regular."}),
  .operators = ROWS(COMPARED_AND_SHOWN(font_as_text)),
};

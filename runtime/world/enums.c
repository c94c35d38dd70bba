#include "world/enums.h"
#include "base/memory.h"
#include <string.h>

// Each list is in order of value.
// clang-format off
static const EnumItem normal_ids[] = {
  {"Right", 0}, {"Top", 1}, {"Back", 2}, {"Left", 3}, {"Bottom", 4}, {"Front", 5},
};
static const EnumItem axes[] = {
  {"X", 0}, {"Y", 1}, {"Z", 2},
};
static const EnumItem part_types[] = {
  {"Ball", 0}, {"Block", 1}, {"Cylinder", 2}, {"Wedge", 3}, {"CornerWedge", 4},
};
static const EnumItem materials[] = {
  {"Plastic", 256}, {"SmoothPlastic", 272}, {"Neon", 288}, {"Wood", 512}, {"WoodPlanks", 528}, {"Marble", 784},
  {"Basalt", 788}, {"Slate", 800}, {"CrackedLava", 804}, {"Concrete", 816}, {"Limestone", 820}, {"Granite", 832},
  {"Pavement", 836}, {"Brick", 848}, {"Pebble", 864}, {"Cobblestone", 880}, {"Rock", 896}, {"Sandstone", 912},
  {"CorrodedMetal", 1040}, {"DiamondPlate", 1056}, {"Foil", 1072}, {"Metal", 1088}, {"Grass", 1280},
  {"LeafyGrass", 1284}, {"Sand", 1296}, {"Fabric", 1312}, {"Snow", 1328}, {"Mud", 1344}, {"Ground", 1360},
  {"Asphalt", 1376}, {"Salt", 1392}, {"Ice", 1536}, {"Glacier", 1552}, {"Glass", 1568}, {"ForceField", 1584},
  {"Air", 1792}, {"Water", 2048}, {"Cardboard", 2304}, {"Carpet", 2305}, {"CeramicTiles", 2306},
  {"ClayRoofTiles", 2307}, {"RoofShingles", 2308}, {"Leather", 2309}, {"Plaster", 2310}, {"Rubber", 2311},
};
static const EnumItem rotation_orders[] = {
  {"XYZ", 0}, {"XZY", 1}, {"YZX", 2}, {"YXZ", 3}, {"ZXY", 4}, {"ZYX", 5},
};
static const EnumItem filter_types[] = {
  {"Exclude", 0}, {"Include", 1},
};
static const EnumItem key_codes[] = {
  {"None", 0}, {"Backspace", 8}, {"Tab", 9}, {"Clear", 12}, {"Return", 13}, {"Pause", 19}, {"Escape", 27},
  {"Space", 32}, {"QuotedDouble", 34}, {"Hash", 35}, {"Dollar", 36}, {"Percent", 37}, {"Ampersand", 38}, {"Quote", 39},
  {"LeftParenthesis", 40}, {"RightParenthesis", 41}, {"Asterisk", 42}, {"Plus", 43}, {"Comma", 44}, {"Minus", 45},
  {"Period", 46}, {"Slash", 47}, {"Zero", 48}, {"One", 49}, {"Two", 50}, {"Three", 51}, {"Four", 52}, {"Five", 53},
  {"Six", 54}, {"Seven", 55}, {"Eight", 56}, {"Nine", 57}, {"Colon", 58}, {"Semicolon", 59}, {"LessThan", 60},
  {"Equals", 61}, {"GreaterThan", 62}, {"Question", 63}, {"At", 64}, {"LeftBracket", 91}, {"BackSlash", 92},
  {"RightBracket", 93}, {"Caret", 94}, {"Underscore", 95}, {"Backquote", 96}, {"A", 97}, {"B", 98}, {"C", 99},
  {"D", 100}, {"E", 101}, {"F", 102}, {"G", 103}, {"H", 104}, {"I", 105}, {"J", 106}, {"K", 107}, {"L", 108},
  {"M", 109}, {"N", 110}, {"O", 111}, {"P", 112}, {"Q", 113}, {"R", 114}, {"S", 115}, {"T", 116}, {"U", 117},
  {"V", 118}, {"W", 119}, {"X", 120}, {"Y", 121}, {"Z", 122}, {"LeftCurly", 123}, {"Pipe", 124}, {"RightCurly", 125},
  {"Tilde", 126}, {"Delete", 127}, {"KeypadZero", 256}, {"KeypadOne", 257}, {"KeypadTwo", 258}, {"KeypadThree", 259},
  {"KeypadFour", 260}, {"KeypadFive", 261}, {"KeypadSix", 262}, {"KeypadSeven", 263}, {"KeypadEight", 264},
  {"KeypadNine", 265}, {"KeypadPeriod", 266}, {"KeypadDivide", 267}, {"KeypadMultiply", 268}, {"KeypadMinus", 269},
  {"KeypadPlus", 270}, {"KeypadEnter", 271}, {"KeypadEquals", 272}, {"Up", 273}, {"Down", 274}, {"Right", 275},
  {"Left", 276}, {"Insert", 277}, {"Home", 278}, {"End", 279}, {"PageUp", 280}, {"PageDown", 281}, {"F1", 282},
  {"F2", 283}, {"F3", 284}, {"F4", 285}, {"F5", 286}, {"F6", 287}, {"F7", 288}, {"F8", 289}, {"F9", 290}, {"F10", 291},
  {"F11", 292}, {"F12", 293}, {"F13", 294}, {"F14", 295}, {"F15", 296}, {"NumLock", 300}, {"CapsLock", 301},
  {"ScrollLock", 302}, {"RightShift", 303}, {"LeftShift", 304}, {"RightControl", 305}, {"LeftControl", 306},
  {"RightAlt", 307}, {"LeftAlt", 308}, {"RightMeta", 309}, {"LeftMeta", 310}, {"LeftSuper", 311}, {"RightSuper", 312},
  {"Mode", 313}, {"Compose", 314}, {"Help", 315}, {"Print", 316}, {"SysReq", 317}, {"Break", 318}, {"Menu", 319},
  {"Power", 320}, {"Euro", 321}, {"Undo", 322},
};
static const EnumItem input_types[] = {
  {"MouseButton1", 0}, {"MouseButton2", 1}, {"MouseButton3", 2}, {"MouseWheel", 3}, {"MouseMovement", 4}, {"Touch", 7},
  {"Keyboard", 8}, {"Focus", 9}, {"TextInput", 20}, {"None", 22},
};
static const EnumItem input_states[] = {
  {"Begin", 0}, {"Change", 1}, {"End", 2}, {"Cancel", 3}, {"None", 4},
};
static const EnumItem easing_styles[] = {
  {"Linear", 0}, {"Sine", 1}, {"Back", 2}, {"Quad", 3}, {"Quart", 4}, {"Quint", 5}, {"Bounce", 6}, {"Elastic", 7},
  {"Exponential", 8}, {"Circular", 9}, {"Cubic", 10},
};
static const EnumItem easing_directions[] = {
  {"In", 0}, {"Out", 1}, {"InOut", 2},
};
static const EnumItem playback_states[] = {
  {"Begin", 0}, {"Delayed", 1}, {"Playing", 2}, {"Paused", 3}, {"Completed", 4}, {"Cancelled", 5},
};
static const EnumItem handles_styles[] = {
  {"Resize", 0}, {"Movement", 1},
};
static const EnumItem clock_modes[] = {
  {"RealTime", 0}, {"Synchronous", 1},
};
static const EnumItem mesh_types[] = {
  {"Head", 0}, {"Torso", 1}, {"Wedge", 2}, {"Sphere", 3}, {"Cylinder", 4}, {"FileMesh", 5}, {"Brick", 6}, {"Prism", 7},
  {"Pyramid", 8}, {"ParallelRamp", 9}, {"RightAngleRamp", 10}, {"CornerWedge", 11},
};
static const EnumItem styles[] = {
  {"AlternatingSupports", 0}, {"BridgeStyleSupports", 1}, {"NoSupports", 2},
};
static const EnumItem sort_orders[] = {
  {"Name", 0}, {"Custom", 1}, {"LayoutOrder", 2},
};
static const EnumItem z_index_behaviors[] = {
  {"Global", 0}, {"Sibling", 1},
};
static const EnumItem sizing_modes[] = {
  {"FixedSize", 0}, {"PixelsPerStud", 1},
};
static const EnumItem surface_types[] = {
  {"Smooth", 0}, {"Glue", 1}, {"Weld", 2}, {"Studs", 3}, {"Inlet", 4}, {"Universal", 5}, {"Hinge", 6}, {"Motor", 7},
  {"SteppingMotor", 8}, {"SmoothNoOutlines", 10},
};
static const EnumItem fonts[] = {
  {"Legacy", 0}, {"Arial", 1}, {"ArialBold", 2}, {"SourceSans", 3}, {"SourceSansBold", 4}, {"SourceSansLight", 5},
  {"SourceSansItalic", 6}, {"Bodoni", 7}, {"Garamond", 8}, {"Cartoon", 9}, {"Code", 10}, {"Highway", 11}, {"SciFi", 12},
  {"Arcade", 13}, {"Fantasy", 14}, {"Antique", 15}, {"SourceSansSemibold", 16}, {"Gotham", 17}, {"GothamMedium", 18},
  {"GothamBold", 19}, {"GothamBlack", 20}, {"AmaticSC", 21}, {"Bangers", 22}, {"Creepster", 23}, {"DenkOne", 24},
  {"Fondamento", 25}, {"FredokaOne", 26}, {"GrenzeGotisch", 27}, {"IndieFlower", 28}, {"JosefinSans", 29}, {"Jura", 30},
  {"Kalam", 31}, {"LuckiestGuy", 32}, {"Merriweather", 33}, {"Michroma", 34}, {"Nunito", 35}, {"Oswald", 36},
  {"PatrickHand", 37}, {"PermanentMarker", 38}, {"Roboto", 39}, {"RobotoCondensed", 40}, {"RobotoMono", 41},
  {"Sarpanch", 42}, {"SpecialElite", 43}, {"TitilliumWeb", 44}, {"Ubuntu", 45}, {"BuilderSans", 46},
  {"BuilderSansMedium", 47}, {"BuilderSansBold", 48}, {"BuilderSansExtraBold", 49}, {"Arimo", 50}, {"ArimoBold", 51},
  {"Unknown", 100},
};
// clang-format on

const EnumType enum_types[ENUM_COUNT] = {
    [ENUM_NORMAL_ID] = {"NormalId", normal_ids, COUNT_OF(normal_ids)},
    [ENUM_AXIS] = {"Axis", axes, COUNT_OF(axes)},
    [ENUM_PART_TYPE] = {"PartType", part_types, COUNT_OF(part_types)},
    [ENUM_MATERIAL] = {"Material", materials, COUNT_OF(materials)},
    [ENUM_ROTATION_ORDER] = {"RotationOrder", rotation_orders, COUNT_OF(rotation_orders)},
    [ENUM_RAYCAST_FILTER_TYPE] = {"RaycastFilterType", filter_types, COUNT_OF(filter_types)},
    [ENUM_KEY_CODE] = {"KeyCode", key_codes, COUNT_OF(key_codes)},
    [ENUM_USER_INPUT_TYPE] = {"UserInputType", input_types, COUNT_OF(input_types)},
    [ENUM_USER_INPUT_STATE] = {"UserInputState", input_states, COUNT_OF(input_states)},
    [ENUM_EASING_STYLE] = {"EasingStyle", easing_styles, COUNT_OF(easing_styles)},
    [ENUM_EASING_DIRECTION] = {"EasingDirection", easing_directions, COUNT_OF(easing_directions)},
    [ENUM_PLAYBACK_STATE] = {"PlaybackState", playback_states, COUNT_OF(playback_states)},
    [ENUM_HANDLES_STYLE] = {"HandlesStyle", handles_styles, COUNT_OF(handles_styles)},
    [ENUM_CLOCK_MODE] = {"ClockMode", clock_modes, COUNT_OF(clock_modes)},
    [ENUM_MESH_TYPE] = {"MeshType", mesh_types, COUNT_OF(mesh_types)},
    [ENUM_STYLE] = {"Style", styles, COUNT_OF(styles)},
    [ENUM_SORT_ORDER] = {"SortOrder", sort_orders, COUNT_OF(sort_orders)},
    [ENUM_Z_INDEX_BEHAVIOR] = {"ZIndexBehavior", z_index_behaviors, COUNT_OF(z_index_behaviors)},
    [ENUM_SIZING_MODE] = {"SurfaceGuiSizingMode", sizing_modes, COUNT_OF(sizing_modes)},
    [ENUM_SURFACE_TYPE] = {"SurfaceType", surface_types, COUNT_OF(surface_types)},
    [ENUM_FONT] = {"Font", fonts, COUNT_OF(fonts)},
};

// Names that Roblox has replaced, and that its older scripts still use.
static const struct {
  EnumId type;
  const char *name;
  uint16_t value;
} former_names[] = {{ENUM_KEY_CODE, "Unknown", 0},
                    {ENUM_RAYCAST_FILTER_TYPE, "Blacklist", 0},
                    {ENUM_RAYCAST_FILTER_TYPE, "Whitelist", 1}};

const EnumItem *enum_item_named(EnumId type, const char *name) {
  const EnumType *list = &enum_types[type];
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i].name, name) == 0) return &list->items[i];
  for (size_t i = 0; i < COUNT_OF(former_names); i++)
    if (former_names[i].type == type && strcmp(former_names[i].name, name) == 0)
      return enum_item_valued(type, former_names[i].value);
  return NULL;
}

const EnumItem *enum_item_valued(EnumId type, int64_t value) {
  const EnumType *list = &enum_types[type];
  for (size_t i = 0; i < list->count; i++)
    if (list->items[i].value == value) return &list->items[i];
  return NULL;
}

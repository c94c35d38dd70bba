// The methods of GuiObjects and of their services. Those that tween, and the older names of properties, are in gui.lua.
#include "play/gui/gui.h"
#include "api/api.h"
#include "api/globals.h"

enum { CORE_ALL = 4, NOTIFICATION_TEXT_LIMIT = 1000 };

static int call(lua_State *L, const char *function) {
  api_self(L, CLASS_GUI_OBJECT);
  return api_call_builtin(L, "runtime/api/instances/gui.lua", function);
}

static int l_tween_position(lua_State *L) { return call(L, "tweenPosition"); }
static int l_tween_size(lua_State *L) { return call(L, "tweenSize"); }
static int l_tween_size_and_position(lua_State *L) { return call(L, "tweenSizeAndPosition"); }
static int l_get_older(lua_State *L) { return call(L, "getOlder"); }
static int l_set_older(lua_State *L) { return call(L, "setOlder"); }

static Player *check_player(lua_State *L, ClassId class, const char *method) {
  api_self(L, class);
  Player *player = player_of(process_current());
  if (!player) luaL_error(L, "%s works only in a LocalScript, which has a player", method);
  return player;
}

static int l_capture_focus(lua_State *L) {
  gui_set_focus(check_player(L, CLASS_TEXT_BOX, "CaptureFocus"), api_to_instance(L, 1), true, false);
  return 0;
}

static int l_release_focus(lua_State *L) {
  gui_set_focus(check_player(L, CLASS_TEXT_BOX, "ReleaseFocus"), api_to_instance(L, 1), false, lua_toboolean(L, 2));
  return 0;
}

static int l_is_focused(lua_State *L) {
  const Instance *box = api_self(L, CLASS_TEXT_BOX);
  return give_boolean(L, player_of(process_current()) && gui_focus(player_of(process_current())) == box);
}

static int l_get_focused_text_box(lua_State *L) {
  api_push_instance(L, gui_focus(check_player(L, CLASS_USER_INPUT_SERVICE, "GetFocusedTextBox")));
  return 1;
}

static unsigned check_core_bits(lua_State *L) {
  int type = api_check_enum(L, 2, ENUM_CORE_GUI_TYPE);
  return type == CORE_ALL ? ~0U : 1U << type;
}

// A server's Script has no player, and for it Roblox does nothing either. Nor does this for a tool.
static int l_set_core_gui_enabled(lua_State *L) {
  api_self(L, CLASS_STARTER_GUI);
  unsigned bits = check_core_bits(L);
  if (!process_is_local(process_current())) return 0;
  Player *player = player_of(process_current());
  gui_hide_core(player, lua_toboolean(L, 3) ? gui_hidden_core(player) & ~bits : gui_hidden_core(player) | bits);
  return 0;
}

static int l_get_core_gui_enabled(lua_State *L) {
  api_self(L, CLASS_STARTER_GUI);
  const Player *player = player_of(process_current());
  unsigned bits = check_core_bits(L);
  return give_boolean(L, !player || !(gui_hidden_core(player) & bits));
}

static const char *notification_text(lua_State *L, const char *key, const char *otherwise) {
  if (lua_getfield(L, 3, key) == LUA_TNIL && otherwise) return otherwise;
  if (!lua_isstring(L, -1)) luaL_error(L, "SendNotification's %s must be a string, not %s", key, luaL_typename(L, -1));
  size_t length;
  const char *text = dialect_to_text(L, -1, &length);
  if (length > NOTIFICATION_TEXT_LIMIT)
    luaL_error(L, "SendNotification's %s is longer than %d bytes", key, NOTIFICATION_TEXT_LIMIT);
  return text;
}

static int l_set_core(lua_State *L) {
  Player *player = check_player(L, CLASS_STARTER_GUI, "SetCore");
  if (strcmp(luaL_checkstring(L, 2), "SendNotification") != 0) return 0;
  luaL_checktype(L, 3, LUA_TTABLE);
  const char *title = notification_text(L, "Title", NULL), *text = notification_text(L, "Text", "");
  const char *icon = notification_text(L, "Icon", "");
  double seconds = lua_getfield(L, 3, "Duration") == LUA_TNUMBER ? lua_tonumber(L, -1) : 5;
  gui_notify(player, title, text, icon, fmin(fmax(seconds, 0.5), 60));
  return 0;
}

static int l_get_gui_inset(lua_State *L) {
  api_self(L, CLASS_GUI_SERVICE);
  api_push_value(L, &(Value){VALUE_VECTOR2, .floats = {0, gui_inset()}});
  api_push_value(L, &(Value){.type = VALUE_VECTOR2});
  return 2;
}

static int l_is_ten_foot(lua_State *L) { return give_boolean(L, false); }

static int l_set_topbar_transparency(lua_State *L) {
  api_self(L, CLASS_PLAYER_GUI);
  return 0;
}

// clang-format off
#define TWEEN "direction: Enum.EasingDirection?, style: Enum.EasingStyle?, seconds: number?, override: boolean?, callback: function?): boolean"
#define OLDER_BOX(function) \
    {"BackgroundColor", function, "BrickColor", "BackgroundColor3, by its older name."}, \
    {"BorderColor", function, "BrickColor", "BorderColor3, by its older name."}, \
    {"Transparency", function, "number", "BackgroundTransparency, by its older name. Setting it also sets TextTransparency."}, {0}
#define OLDER_TEXT(function) \
    {"FontSize", function, "Enum.FontSize", "TextSize, by its older name."}, \
    {"TextColor", function, "BrickColor", "TextColor3, by its older name."}, \
    {"TextWrap", function, "boolean", "TextWrapped, by its older name."}, {0}

static const ApiMember TEXT_GETTERS[] = {OLDER_TEXT(l_get_older)}, TEXT_SETTERS[] = {OLDER_TEXT(l_set_older)};

const ApiType api_gui_object = {
    .name = "GuiObject",
    .methods = (const ApiMember[]){
        {"TweenPosition", l_tween_position, "(position: UDim2, " TWEEN, "Moves it smoothly. False if such a tween is playing, and `override` is not true."},
        {"TweenSize", l_tween_size, "(size: UDim2, " TWEEN, "The same for its Size."},
        {"TweenSizeAndPosition", l_tween_size_and_position, "(size: UDim2, position: UDim2, " TWEEN, "The same for both."},
        {0}},
    .getters = (const ApiMember[]){OLDER_BOX(l_get_older)},
    .setters = (const ApiMember[]){OLDER_BOX(l_set_older)},
};

const ApiType api_text_label = {.name = "TextLabel", .getters = TEXT_GETTERS, .setters = TEXT_SETTERS};
const ApiType api_text_button = {.name = "TextButton", .getters = TEXT_GETTERS, .setters = TEXT_SETTERS};

const ApiType api_text_box = {
    .name = "TextBox",
    .methods = (const ApiMember[]){
        {"CaptureFocus", l_capture_focus, "()", "Has the player type in it, if it can be seen."},
        {"ReleaseFocus", l_release_focus, "(submitted: boolean?)", "Ends that. FocusLost passes on `submitted`."},
        {"IsFocused", l_is_focused, "(): boolean", "Whether the player is typing in it."},
        {0}},
    .getters = TEXT_GETTERS,
    .setters = TEXT_SETTERS,
};

const ApiType api_text_input = {
    .name = "UserInputService",
    .methods = (const ApiMember[]){{"GetFocusedTextBox", l_get_focused_text_box, "(): TextBox?", "The box that the player is typing in."}, {0}},
};

const ApiType api_starter_gui = {
    .name = "StarterGui",
    .methods = (const ApiMember[]){
        {"SetCoreGuiEnabled", l_set_core_gui_enabled, "(kind: Enum.CoreGuiType, enabled: boolean)", "In a LocalScript, hides or shows the player list, health bar, hotbar or chat. The host's own bar always stays."},
        {"GetCoreGuiEnabled", l_get_core_gui_enabled, "(kind: Enum.CoreGuiType): boolean", "Whether that is shown."},
        {"SetCore", l_set_core, "(name: string, value: any)", "SendNotification shows a table's Title, Text and Icon for its Duration. Other names do nothing."},
        {0}},
};

const ApiType api_player_gui = {
    .name = "PlayerGui",
    .methods = (const ApiMember[]){{"SetTopbarTransparency", l_set_topbar_transparency, "(transparency: number)", "Does nothing, as in today's Roblox."}, {0}},
};

const ApiType api_gui_service = {
    .name = "GuiService",
    .methods = (const ApiMember[]){
        {"GetGuiInset", l_get_gui_inset, "(): Vector2, Vector2", "The pixels that ScreenGuis leave at the top left, and at the bottom right."},
        {"IsTenFootInterface", l_is_ten_foot, "(): boolean", "Always false."},
        {0}},
};
// clang-format on

// A tool's Mouse, and UserInputService.
#include "api/api.h"
#include "api/values/datatype.h"
#include "play/drag.h"
#include "play/keys.h"
#include "play/pointer.h"
#include "play/selection.h"

static Player *check_aimer(lua_State *L) {
  if (api_self(L, CLASS_MOUSE) != process_current()->play) luaL_error(L, "that Mouse is another script's");
  return player_of(process_current());
}

static Pointer check_pointer(lua_State *L) {
  Player *player = check_aimer(L);
  return pointer_cast(player, instance_referent(process_current()->play, PROP_TARGET_FILTER));
}

static int push_looking_along(lua_State *L, Vec3 position, Vec3 direction) {
  CFrame frame = cframe_look_along(position, direction, vec3_of(0, 1, 0));
  api_push_cframe(L, &frame);
  return 1;
}

static int mouse_target(lua_State *L) {
  api_push_instance(L, check_pointer(L).target);
  return 1;
}

static int mouse_hit(lua_State *L) {
  Pointer pointer = check_pointer(L);
  return push_looking_along(L, pointer.position, pointer.direction);
}

static int mouse_origin(lua_State *L) {
  Pointer pointer = pointer_ray(check_aimer(L));
  return push_looking_along(L, pointer.origin, pointer.direction);
}

static int mouse_unit_ray(lua_State *L) {
  Pointer pointer = pointer_ray(check_aimer(L));
  api_push_ray(L, pointer.origin, pointer.direction);
  return 1;
}

static int mouse_target_surface(lua_State *L) {
  api_push_enum(L, ENUM_NORMAL_ID, check_pointer(L).face);
  return 1;
}

static int mouse_normal(lua_State *L) {
  api_push_vector(L, check_pointer(L).normal);
  return 1;
}

static int mouse_selectable(lua_State *L) {
  api_push_instance(L, world_find(selection_under_pointer(check_aimer(L))));
  return 1;
}

static int mouse_selects(lua_State *L) {
  lua_pushboolean(L, drag_mouse_selects(check_aimer(L), process_current()->play));
  return 1;
}

static int mouse_set_selects(lua_State *L) {
  Player *player = check_aimer(L);
  if (!lua_isboolean(L, 3)) luaL_error(L, "Selects expects a boolean, got %s", luaL_typename(L, 3));
  drag_set_mouse_selects(player, process_current()->play, lua_toboolean(L, 3));
  return 0;
}

static int mouse_capture(lua_State *L) {
  lua_pushboolean(L, drag_capture(check_aimer(L), process_current()->play));
  return 1;
}

static const Player *check_own_player(lua_State *L) {
  api_self(L, CLASS_USER_INPUT_SERVICE);
  if (!player_of(process_current())) luaL_error(L, "UserInputService is for tools, which have a player");
  return player_of(process_current());
}

static int input_is_key_down(lua_State *L) {
  const Player *player = check_own_player(L);
  lua_pushboolean(L, player_holds_key(player, api_check_enum(L, 2, ENUM_KEY_CODE)));
  return 1;
}

static int input_is_button_pressed(lua_State *L) {
  const Player *player = check_own_player(L);
  lua_pushboolean(L, player_holds_button(player, api_check_enum(L, 2, ENUM_USER_INPUT_TYPE) + 1));
  return 1;
}

const ApiType api_mouse = {
    "Mouse",
    .methods =
        (const ApiMember[]){
            {"Capture", mouse_capture, "(): boolean",
             "In a DragBegan handler, takes the drag, so that it draws no box and turns no camera. False at any other "
             "time, or if another tool has taken it."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Target", mouse_target, "BasePart?", "The part under the pointer, within 1,000 studs."},
            {"Hit", mouse_hit, "CFrame", "Where the ray hits or ends, looking along it."},
            {"TargetSurface", mouse_target_surface, "Enum.NormalId", "The face of the target, in its own frame."},
            {"Normal", mouse_normal, "Vector3", "The unit normal of the target's true surface, in world space."},
            {"Origin", mouse_origin, "CFrame", "Where the ray starts, looking along it."},
            {"UnitRay", mouse_unit_ray, "Ray", "The ray under the pointer."},
            {"Selectable", mouse_selectable, "PVInstance?", "The part or model that a click would select."},
            {"Selects", mouse_selects, "boolean",
             "While it is false, clicks, boxes and Escape leave the selection alone."},
            {0},
        },
    .setters =
        (const ApiMember[]){
            {"Selects", mouse_set_selects, "boolean", "Set it to false while the player picks something."},
            {0},
        },
};

// An InputObject is a plain table, made by the play layer. These rows are only for the reference and editors.
const ApiType api_input_object = {
    "InputObject",
    "What UserInputService's signals pass.",
    .getters =
        (const ApiMember[]){
            {"KeyCode", NULL, "Enum.KeyCode", "The key, if it was one."},
            {"UserInputType", NULL, "Enum.UserInputType", "Keyboard, MouseButton1, MouseButton2 or MouseMovement."},
            {"UserInputState", NULL, "Enum.UserInputState", "Begin, Change or End."},
            {0},
        },
};

const ApiType api_user_input = {
    "UserInputService",
    .methods =
        (const ApiMember[]){
            {"IsKeyDown", input_is_key_down, "(key: Enum.KeyCode): boolean", "Whether the player is holding that key."},
            {"IsMouseButtonPressed", input_is_button_pressed, "(button: Enum.UserInputType): boolean",
             "Whether the player is holding that button."},
            {0},
        },
};

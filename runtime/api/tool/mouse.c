// The Mouse of a tool or of a player's LocalScripts, and UserInputService.
#include "api/controls/calls.h"
#include "api/values/datatype.h"
#include "play/controls/camera.h"
#include "play/controls/user_input.h"
#include "play/drag.h"
#include "play/gui/gui.h"
#include "play/keys.h"
#include "play/pointer.h"
#include "play/selection.h"

static Player *check_builder(lua_State *L) {
  if (api_self(L, CLASS_MOUSE) != process_current()->play) luaL_error(L, "that Mouse is another script's");
  return player_of(process_current());
}

static Player *check_aimer(lua_State *L) {
  const Instance *mouse = api_self(L, CLASS_MOUSE);
  Player *player = player_of(process_current());
  return mouse->local && player && mouse->owner == player->editor.id ? player : check_builder(L);
}

static Pointer check_pointer(lua_State *L) {
  Player *player = check_aimer(L);
  return pointer_cast(player, instance_referent(api_to_instance(L, 1), PROP_TARGET_FILTER));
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
  lua_pushboolean(L, drag_mouse_selects(check_builder(L), process_current()->play));
  return 1;
}

static int mouse_set_selects(lua_State *L) {
  Player *player = check_builder(L);
  if (!lua_isboolean(L, 3)) luaL_error(L, "Selects expects a boolean, got %s", luaL_typename(L, 3));
  drag_set_mouse_selects(player, process_current()->play, lua_toboolean(L, 3));
  return 0;
}

static int mouse_capture(lua_State *L) {
  lua_pushboolean(L, drag_capture(check_builder(L), process_current()->play));
  return 1;
}

static int mouse_x(lua_State *L) { return give_number(L, user_input_devices(check_aimer(L))->position.x); }
static int mouse_y(lua_State *L) {
  return give_number(L, user_input_devices(check_aimer(L))->position.y - gui_inset());
}
static int mouse_view_x(lua_State *L) { return give_number(L, camera_viewport(check_aimer(L)).size.x); }
static int mouse_view_y(lua_State *L) { return give_number(L, camera_viewport(check_aimer(L)).size.y - gui_inset()); }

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

static int input_keys_pressed(lua_State *L) {
  const Player *player = check_own_player(L);
  lua_newtable(L);
  for (int code = 1; code < KEY_CODE_LIMIT; code++) {
    if (!player_holds_key(player, code)) continue;
    Value input = user_input_object(player, &(UserInput){TYPE_KEYBOARD, STATE_BEGIN, .key = code});
    api_push_value(L, &input);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

// A script that has no player, such as one in a shared module, reads the values of a desktop.
static const Devices *devices(lua_State *L) {
  static const Devices none = {.last_type = TYPE_KEYBOARD};
  api_self(L, CLASS_USER_INPUT_SERVICE);
  return player_of(process_current()) ? user_input_devices(player_of(process_current())) : &none;
}

static int give_vector2(lua_State *L, Vec2 vector) {
  api_push_value(L, &(Value){VALUE_VECTOR2, .vector2 = vector});
  return 1;
}

static int input_location(lua_State *L) { return give_vector2(L, devices(L)->position); }
static int input_delta(lua_State *L) { return give_vector2(L, devices(L)->delta); }
static int input_last_type(lua_State *L) { return give_enum(L, ENUM_USER_INPUT_TYPE, devices(L)->last_type); }
static int input_has_touch(lua_State *L) { return give_boolean(L, devices(L)->is_touch); }
static int input_has_mouse(lua_State *L) { return give_boolean(L, !devices(L)->is_touch); }
static int input_is_lacking(lua_State *L) { return give_boolean(L, false); }
static int input_preferred(lua_State *L) { return give_enum(L, ENUM_PREFERRED_INPUT, devices(L)->is_touch ? 2 : 0); }
static int input_behavior(lua_State *L) { return give_enum(L, ENUM_MOUSE_BEHAVIOR, devices(L)->mouse_behavior); }
static int input_shows_pointer(lua_State *L) { return give_boolean(L, !devices(L)->hides_pointer); }

static int input_set_behavior(lua_State *L) {
  Player *player = check_local_player(L, "Setting MouseBehavior");
  user_input_set_mouse_behavior(player, api_check_enum(L, 3, ENUM_MOUSE_BEHAVIOR));
  return 0;
}

static int input_set_shows_pointer(lua_State *L) {
  user_input_hide_pointer(check_local_player(L, "Setting MouseIconEnabled"), !lua_toboolean(L, 3));
  return 0;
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
            {"X", mouse_x, "number", "Pixels from the left of the screen."},
            {"Y", mouse_y, "number", "Pixels from the top of the GUIs' area, which lies below the top bar."},
            {"ViewSizeX", mouse_view_x, "number", "The width of that area."},
            {"ViewSizeY", mouse_view_y, "number", "Its height."},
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
            {"UserInputType", NULL, "Enum.UserInputType",
             "Keyboard, MouseButton1, MouseButton2, MouseWheel or MouseMovement. Only an action's touch button gives "
             "Touch."},
            {"UserInputState", NULL, "Enum.UserInputState", "Begin, Change or End; for an action, Cancel too."},
            {"Position", NULL, "Vector3", "The pointer's place, as the Mouse's X and Y. Z is 1 or -1 for the wheel."},
            {"Delta", NULL, "Vector3",
             "How far a locked mouse, or a drag that turns the camera, has moved, in pixels."},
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
            {"GetKeysPressed", input_keys_pressed, "(): InputObject[]", "The keys that the player is holding."},
            {"GetMouseLocation", input_location, "(): Vector2", "Pixels from the top left of the screen."},
            {"GetMouseDelta", input_delta, "(): Vector2",
             "The sum of the inputs' Delta between the last two render steps."},
            {"GetLastInputType", input_last_type, "(): Enum.UserInputType", "What the player last used."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"TouchEnabled", input_has_touch, "boolean", "Whether the player's main pointer is a finger."},
            {"MouseEnabled", input_has_mouse, "boolean", "The opposite of TouchEnabled."},
            {"KeyboardEnabled", input_has_mouse, "boolean", "The opposite of TouchEnabled."},
            {"PreferredInput", input_preferred, "Enum.PreferredInput", "Touch or KeyboardAndMouse."},
            {"GamepadEnabled", input_is_lacking, "boolean", "False: the page reads no gamepad."},
            {"AccelerometerEnabled", input_is_lacking, "boolean", "False."},
            {"GyroscopeEnabled", input_is_lacking, "boolean", "False."},
            {"VREnabled", input_is_lacking, "boolean", "False."},
            {"MouseBehavior", input_behavior, "Enum.MouseBehavior",
             "Anything but Default locks the mouse to the middle of the screen, until the player presses Escape."},
            {"MouseIconEnabled", input_shows_pointer, "boolean", "Whether the pointer shows over the world."},
            {0},
        },
    .setters =
        (const ApiMember[]){
            {"MouseBehavior", input_set_behavior, "Enum.MouseBehavior", "For LocalScripts."},
            {"MouseIconEnabled", input_set_shows_pointer, "boolean", "For LocalScripts."},
            {0},
        },
};

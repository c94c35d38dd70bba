// Camera, workspace.CurrentCamera, and RunService's render steps. The Camera's geometry is in camera.lua.
#include "play/controls/camera.h"
#include "api/controls/calls.h"
#include "api/globals.h"
#include "play/controls/controls.h"
#include "play/gui/gui.h"
#include "process/signal.h"

// A script that has no player gets a Camera of its own, which shows nothing.
static int get_current_camera(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  Process *process = process_current();
  if (process_is_local(process)) {
    api_push_instance(L, camera_of(player_of(process)));
    camera_in_use(player_of(process));
    return 1;
  }
  return api_call_builtin(L, "runtime/api/controls/camera.lua", "unseen");
}

static int set_current_camera(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  Instance *camera = api_check_instance(L, 3, CLASS_CAMERA);
  Player *player = check_local_player(L, "Setting CurrentCamera");
  if (!camera->local) luaL_error(L, "CurrentCamera must be a Camera that a LocalScript has made");
  camera_replace(player, camera);
  return 0;
}

// The function gets the Camera, the viewport's widening and lowering, the inset, and the other arguments.
static int project(lua_State *L, const char *function, double inset) {
  api_self(L, CLASS_CAMERA);
  Player *player = player_of(process_current());
  Viewport viewport = player ? camera_viewport(player) : controls_screen.viewport;
  lua_pushnumber(L, viewport.widening);
  lua_pushnumber(L, viewport.lowering);
  lua_pushnumber(L, inset);
  lua_rotate(L, 2, 3);
  return api_call_builtin(L, "runtime/api/controls/camera.lua", function);
}

static int to_ray(lua_State *L, double inset) {
  luaL_checknumber(L, 2);
  luaL_checknumber(L, 3);
  luaL_optnumber(L, 4, 0);
  return project(L, "toRay", inset);
}

static int to_point(lua_State *L, double inset) {
  api_check_vector(L, 2);
  return project(L, "toPoint", inset);
}

static int l_viewport_to_ray(lua_State *L) { return to_ray(L, 0); }
static int l_screen_to_ray(lua_State *L) { return to_ray(L, gui_inset()); }
static int l_world_to_viewport(lua_State *L) { return to_point(L, 0); }
static int l_world_to_screen(lua_State *L) { return to_point(L, gui_inset()); }

static int get_frame(lua_State *L) {
  Value frame = api_read(api_self(L, CLASS_CAMERA), field_of(PROP_CAMERA_CFRAME));
  api_push_value(L, &frame);
  return 1;
}

static int set_frame(lua_State *L) {
  api_write(L, api_self(L, CLASS_CAMERA), field_of(PROP_CAMERA_CFRAME), value_frame(*api_check_cframe(L, 3)));
  return 0;
}

static int get_fade(lua_State *L) {
  return give_number(L, api_read(api_self(L, CLASS_BASE_PART), field_of(PROP_LOCAL_FADE)).number);
}

static int set_fade(lua_State *L) {
  Instance *part = api_self(L, CLASS_BASE_PART);
  Value fade = value_number(luaL_checknumber(L, 3));
  if (process_is_local(process_current())) api_write(L, part, field_of(PROP_LOCAL_FADE), fade);
  return 0;
}

static int l_bind_to_render_step(lua_State *L) {
  Signal signal = signal_of(api_self(L, CLASS_RUN_SERVICE), EVENT_RENDER_STEPPED);
  Player *player = check_local_player(L, "BindToRenderStep");
  Binding binding = {signal.event, api_check_text(L, 2), .priority = luaL_checknumber(L, 3)};
  luaL_checktype(L, 4, LUA_TFUNCTION);
  lua_settop(L, 4);
  binding.connection = signal_connect(L, signal, false);
  if (!bindings_add(player, binding)) raise_too_many_bindings(L);
  return 0;
}

static int l_unbind_from_render_step(lua_State *L) {
  api_self(L, CLASS_RUN_SERVICE);
  bindings_remove(check_local_player(L, "UnbindFromRenderStep"), EVENT_RENDER_STEPPED, api_check_text(L, 2));
  return 0;
}

// clang-format off
#define TO_RAY "(x: number, y: number, depth: number?): Ray"
#define TO_POINT "(point: Vector3): Vector3, boolean"

const ApiType api_camera = {
    .name = "Camera",
    .methods = (const ApiMember[]){
        {"ViewportPointToRay", l_viewport_to_ray, TO_RAY, "The unit ray through a pixel. It starts `depth` studs in front of the camera."},
        {"ScreenPointToRay", l_screen_to_ray, TO_RAY, "The same, in the pixels of GUIs, which start below the top bar."},
        {"WorldToViewportPoint", l_world_to_viewport, TO_POINT, "The point's pixel, with its depth in studs as Z, and whether it is on the screen."},
        {"WorldToScreenPoint", l_world_to_screen, TO_POINT, "The same, in the pixels of GUIs."},
        {"GetRenderCFrame", get_frame, "(): CFrame", "Its CFrame."},
        {0}},
    .getters = (const ApiMember[]){{"CoordinateFrame", get_frame, "CFrame", "An older name for CFrame."}, {0}},
    .setters = (const ApiMember[]){{"CoordinateFrame", set_frame, "CFrame", "An older name for CFrame."}, {0}},
};

const ApiType api_workspace_camera = {
    .name = "Workspace",
    .getters = (const ApiMember[]){{"CurrentCamera", get_current_camera, "Camera", "In a LocalScript, the player's Camera. Elsewhere, one that shows nothing."}, {0}},
    .setters = (const ApiMember[]){{"CurrentCamera", set_current_camera, "Camera", "A LocalScript can put a Camera of its own making in its place."}, {0}},
};

const ApiType api_part_fade = {
    .name = "BasePart",
    .getters = (const ApiMember[]){{"LocalTransparencyModifier", get_fade, "number", "From 0 to 1: makes it more transparent for one player."}, {0}},
    .setters = (const ApiMember[]){{"LocalTransparencyModifier", set_fade, "number", "It has no effect outside a LocalScript."}, {0}},
};

const ApiType api_render_steps = {
    .name = "RunService",
    .methods = (const ApiMember[]){
        {"BindToRenderStep", l_bind_to_render_step, "(name: string, priority: number, step: fun(seconds: number))", "Calls the function before each frame, lowest priority first, and before RenderStepped. For LocalScripts."},
        {"UnbindFromRenderStep", l_unbind_from_render_step, "(name: string)", "Ends the player's render steps of that name."},
        {0}},
};
// clang-format on

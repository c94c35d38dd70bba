// ContextActionService: calls the methods in actions.lua, and gives that file the primitives that ActionHost describes.
#include "api/controls/calls.h"
#include "api/globals.h"
#include "play/controls/user_input.h"
#include "process/signal.h"

static const char ACTIONS[] = "runtime/api/controls/actions.lua";

enum { DEFAULT_PRIORITY = 2000 };

static Player *own_player(void) { return player_of(process_current()); }

static int l_connect(lua_State *L) {
  Binding binding = {EVENT_ACTION_OFFERED, api_check_text(L, 1), lua_tonumber(L, 2),
                     .gui = instance_id(api_to_instance(L, 3))};
  binding.connection = signal_connect(L, (Signal){CLASS_CONTEXT_ACTION_SERVICE, binding.event, NULL}, false);
  if (!bindings_add(own_player(), binding)) raise_too_many_bindings(L);
  return 0;
}

static int l_disconnect(lua_State *L) {
  bindings_remove(own_player(), EVENT_ACTION_OFFERED, lua_isnil(L, 1) ? NULL : api_check_text(L, 1));
  return 0;
}

static int l_gui_of(lua_State *L) {
  const Binding *binding = bindings_find(own_player(), EVENT_ACTION_OFFERED, api_check_text(L, 1));
  api_push_instance(L, binding ? world_find(binding->gui) : NULL);
  return 1;
}

static int l_sink(lua_State *L) {
  return give_boolean(L, user_input_sink(own_player(), lua_tointeger(L, 1), lua_toboolean(L, 2)));
}

static const luaL_Reg PRIMITIVES[] = {
    {"connect", l_connect}, {"disconnect", l_disconnect}, {"guiOf", l_gui_of}, {"sink", l_sink}, {NULL, NULL}};

// The function gets the arguments after self.
static int call(lua_State *L, const char *function) {
  api_self(L, CLASS_CONTEXT_ACTION_SERVICE);
  check_local_player(L, "ContextActionService");
  lua_remove(L, 1);
  api_push_builtin(L, ACTIONS, PRIMITIVES);
  lua_pop(L, 1);
  return api_call_builtin(L, ACTIONS, function);
}

static int call_for_name(lua_State *L, const char *function) {
  luaL_checkstring(L, 2);
  return call(L, function);
}

static int l_bind_at_priority(lua_State *L) {
  luaL_checktype(L, 3, LUA_TFUNCTION);
  luaL_checknumber(L, 5);
  return call_for_name(L, "bind");
}

static int l_bind(lua_State *L) {
  if (lua_gettop(L) < 4) lua_settop(L, 4);
  lua_pushinteger(L, DEFAULT_PRIORITY);
  lua_insert(L, 5);
  return l_bind_at_priority(L);
}

static int l_unbind(lua_State *L) { return call_for_name(L, "unbind"); }
static int l_unbind_all(lua_State *L) { return call(L, "unbindAll"); }
static int l_get_button(lua_State *L) { return call_for_name(L, "button"); }
static int l_set_title(lua_State *L) { return call_for_name(L, "setTitle"); }
static int l_set_description(lua_State *L) { return call_for_name(L, "setDescription"); }
static int l_set_image(lua_State *L) { return call_for_name(L, "setImage"); }
static int l_set_position(lua_State *L) { return call_for_name(L, "setPosition"); }

// clang-format off
#define BOUND "(name: string, handler: fun(name: string, state: Enum.UserInputState, input: InputObject): Enum.ContextActionResult?, touchButton: boolean, "
#define INPUTS "...: Enum.KeyCode|Enum.UserInputType|Enum.PlayerActions)"

const ApiType api_context_actions = {
    .name = "ContextActionService",
    .methods = (const ApiMember[]){
        {"BindAction", l_bind, BOUND INPUTS, "Calls the handler for those inputs, in place of any action of that name. Unless it returns Pass, nothing else acts on the input."},
        {"BindActionAtPriority", l_bind_at_priority, BOUND "priority: number, " INPUTS, "The same. The highest priority is asked first, then the newest. BindAction's is 2000."},
        {"BindActionToInputTypes", l_bind, BOUND INPUTS, "An older name for BindAction."},
        {"UnbindAction", l_unbind, "(name: string)", "Ends the action, and removes its button."},
        {"UnbindAllActions", l_unbind_all, "()", "Ends all of the player's actions."},
        {"GetButton", l_get_button, "(name: string): ImageButton?", "Its touch button; nil without a touch screen."},
        {"SetTitle", l_set_title, "(name: string, title: string)", "The text on its touch button."},
        {"SetDescription", l_set_description, "(name: string, description: string)", "Kept as the attribute Description of its touch button."},
        {"SetImage", l_set_image, "(name: string, image: string)", "The picture on its touch button."},
        {"SetPosition", l_set_position, "(name: string, position: UDim2)", "Where its touch button is, within the lower right of the screen."},
        {0}},
};
// clang-format on

// Roblox's Tool, and the Humanoid's methods for it.
#include "play/controls/held.h"
#include "api/controls/calls.h"
#include "api/globals.h"
#include "play/controls/hotbar.h"

// A LocalScript acts as its player would, so the server hears of it too. Returns NULL for a script on the server.
static Player *check_actor(lua_State *L, const char *method) {
  return process_is_tool(process_current()) ? check_local_player(L, method) : NULL;
}

static int activate(lua_State *L, bool down) {
  const Instance *tool = api_self(L, CLASS_HELD_TOOL);
  Player *player = check_actor(L, down ? "Activate" : "Deactivate");
  held_catch_up();
  if (player)
    hotbar_activate(player, tool, down);
  else
    held_activate(tool, down);
  return 0;
}

static int l_activate(lua_State *L) { return activate(L, true); }
static int l_deactivate(lua_State *L) { return activate(L, false); }

static void equip_as(Player *player, const Instance *humanoid, const Instance *tool) {
  if (hotbar_player_of(humanoid->parent) == player) hotbar_do(player, &(Deed){DEED_EQUIP, .tool = instance_id(tool)});
}

static int l_equip_tool(lua_State *L) {
  const Instance *humanoid = api_self(L, CLASS_HUMANOID);
  Instance *tool = api_check_instance(L, 2, CLASS_HELD_TOOL);
  Player *player = check_actor(L, "EquipTool");
  if (player)
    equip_as(player, humanoid, tool);
  else if (humanoid->parent && tool->parent != humanoid->parent)
    api_write(L, tool, field_of(PROP_PARENT), value_instance(humanoid->parent->id));
  held_catch_up();
  return 0;
}

// A character with no player has no Backpack, so its Tool is left with no parent.
static int l_unequip_tools(lua_State *L) {
  const Instance *humanoid = api_self(L, CLASS_HUMANOID);
  Player *player = check_actor(L, "UnequipTools"), *holder = hotbar_player_of(humanoid->parent);
  if (player)
    equip_as(player, humanoid, NULL);
  else if (holder)
    hotbar_put_away(holder, NULL);
  else if (humanoid->parent && humanoid->parent->class == CLASS_MODEL)
    for (Instance *tool; (tool = held_tool(humanoid->parent));) api_write(L, tool, field_of(PROP_PARENT), NIL);
  held_catch_up();
  return 0;
}

static CFrame check_grip(lua_State *L) { return api_read(api_self(L, CLASS_HELD_TOOL), field_of(PROP_GRIP)).frame; }

static int get_position(lua_State *L) { return give_vector(L, check_grip(L).position); }
static int get_right(lua_State *L) { return give_vector(L, check_grip(L).rotation.col[0]); }
static int get_up(lua_State *L) { return give_vector(L, check_grip(L).rotation.col[1]); }
static int get_forward(lua_State *L) { return give_vector(L, glms_vec3_negate(check_grip(L).rotation.col[2])); }

static int set_grip(lua_State *L) {
  api_self(L, CLASS_HELD_TOOL);
  api_check_vector(L, 3);
  return api_call_builtin(L, "runtime/api/controls/grip.lua", "set");
}

// clang-format off
const ApiType api_held_tool = {
    .name = "Tool",
    .methods = (const ApiMember[]){
        {"Activate", l_activate, "()", "Fires Activated, if it is equipped and Enabled. From a LocalScript, it fires on the server too."},
        {"Deactivate", l_deactivate, "()", "The same for Deactivated."},
        {0}},
    .getters = (const ApiMember[]){
        {"GripPos", get_position, "Vector3", "The Position of Grip."},
        {"GripRight", get_right, "Vector3", "The RightVector of Grip."},
        {"GripUp", get_up, "Vector3", "The UpVector of Grip."},
        {"GripForward", get_forward, "Vector3", "The LookVector of Grip."},
        {0}},
    .setters = (const ApiMember[]){
        {"GripPos", set_grip, "Vector3", "Moves the Grip."},
        {"GripRight", set_grip, "Vector3", "Turns the Grip."},
        {"GripUp", set_grip, "Vector3", "Turns the Grip."},
        {"GripForward", set_grip, "Vector3", "Turns the Grip."},
        {0}},
};

const ApiType api_humanoid_tools = {
    .name = "Humanoid",
    .methods = (const ApiMember[]){
        {"EquipTool", l_equip_tool, "(tool: Tool)", "Puts the Tool in its hand. A LocalScript can only take one from its own player's Backpack."},
        {"UnequipTools", l_unequip_tools, "()", "Puts the Tool in its hand back in its player's Backpack."},
        {0}},
};
// clang-format on

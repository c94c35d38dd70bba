// PlotService, and what the rules of claiming need to know of players and spawns.
#include "api/api.h"
#include "api/services/players.h"
#include "api/tool/tool.h"
#include "edit/plot_rights.h"
#include "lua/budget.h"
#include "play/tool.h"
#include "world/people.h"
#include "world/spawns.h"

enum { OTHERS_LISTED = 1000 };

// Reads a position, a width and a depth.
static Area check_area(lua_State *L, int index, double least, double most) {
  Value position = value_vector(api_check_vector(L, index));
  luaL_argcheck(L, value_is_finite(&position), index, "it holds NaN or infinity");
  for (int side = index + 1; side <= index + 2; side++)
    if (!(luaL_checknumber(L, side) >= least && lua_tonumber(L, side) <= most))
      luaL_argerror(L, side, lua_pushfstring(L, "a side must be from %d to %d", (int)least, (int)most));
  return area_around(position.vector, (float)lua_tonumber(L, index + 1), (float)lua_tonumber(L, index + 2));
}

static Area check_searched_area(lua_State *L) {
  api_self(L, CLASS_PLOT_SERVICE);
  budget_check(L);
  return check_area(L, 2, 0, 1e6);
}

// The list is static, so that it does not leak if Lua runs out of memory.
static Instances found;

static int give_found(lua_State *L) {
  lua_createtable(L, (int)found.count, 0);
  for (size_t i = 0; i < found.count; i++) {
    api_push_instance(L, found.items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  array_free(&found);
  return 1;
}

static bool note_plot(const Instance *plot, Area area, void *context) {
  (void)area;
  (void)context;
  array_push(&found, (Instance *)plot);
  return false;
}

static int get_plots_in(lua_State *L) {
  array_free(&found);
  plots_find(check_searched_area(L), note_plot, NULL);
  return give_found(L);
}

static int get_occupants(lua_State *L) {
  array_free(&found);
  found = plot_rights_list_occupants(check_searched_area(L), OTHERS_LISTED);
  return give_found(L);
}

// The actor whose changes history puts down to the Player at index 2.
static Actor check_claimant(lua_State *L, const char *method) {
  api_self(L, CLASS_PLOT_SERVICE);
  if (process_is_tool(process_current())) luaL_error(L, "a tool cannot call %s; ask a service with tool:Send", method);
  return actor_on_behalf_of((Author){api_check_player(L, 2)->editor.id, actor->author.pack});
}

static int claim(lua_State *L) {
  Actor claimant = check_claimant(L, "Claim");
  check_area(L, 3, properties[PROP_PLOT_WIDTH].least, properties[PROP_PLOT_WIDTH].most);
  Vec3 position = api_check_vector(L, 3);
  const Actor *before = actor_switch(&claimant);
  Instance *plot = world_create(CLASS_PLOT);
  world_set_property(plot, PROP_OWNER, value_integer(claimant.author.player));
  world_set_property(plot, PROP_PLOT_POSITION, value_vector(position));
  world_set_property(plot, PROP_PLOT_WIDTH, value_number(lua_tonumber(L, 4)));
  world_set_property(plot, PROP_PLOT_DEPTH, value_number(lua_tonumber(L, 5)));
  world_set_parent(plot, world_service(CLASS_PLOT_SERVICE));
  actor_switch(before);
  api_push_instance(L, plot);
  return 1;
}

static int give_up(lua_State *L) {
  Actor claimant = check_claimant(L, "GiveUp");
  Instance *plot = api_check_instance(L, 3, CLASS_PLOT);
  const Actor *before = actor_switch(&claimant);
  if (!plot->destroyed) world_destroy(plot);
  actor_switch(before);
  return 0;
}

static int get_mode(lua_State *L) { return give_string(L, plots_modes[(int)edit_limits.plots]); }

static int get_limits(lua_State *L) {
  api_push_limits(L);
  return 1;
}

const ApiType api_plot_service = {
    "PlotService",
    .methods =
        (const ApiMember[]){
            {"GetPlotsIn", get_plots_in, "(position: Vector3, width: number, depth: number): Plot[]",
             "The plots that overlap the area around that position, in no set order."},
            {"GetOccupants", get_occupants, "(position: Vector3, width: number, depth: number): BasePart[]",
             "One part of each player whose work reaches into the area, and up to 1,000 parts there that no player "
             "owns. Characters are left out."},
            {"Claim", claim, "(player: Player, position: Vector3, width: number, depth: number): Plot",
             "Makes a saved plot that the player owns, as that player's change. It checks no rule. Not for tools."},
            {"GiveUp", give_up, "(player: Player, plot: Plot)",
             "Destroys the plot, as that player's change. Not for tools."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Mode", get_mode, "string", "The setting `plots`: \"off\", \"allowed\" or \"required\"."},
            {"Limits", get_limits, "table<string, number>", "The same as a tool's Limits, which include the plots'."},
            {0},
        },
};

// A page is told the rights of its own player alone.
static const Player *check_known_player(lua_State *L) {
  const Player *own = player_of(process_current());
  if (own && api_self(L, CLASS_PLAYER) != own->instance) luaL_error(L, "a tool can ask that only of its own player");
  return api_check_player(L, 1);
}

static int is_trusted_by(lua_State *L) {
  const Player *player = check_known_player(L);
  lua_Integer owner = luaL_checkinteger(L, 2);
  return give_boolean(L, owner == (UserId)owner && people_trusts((UserId)owner, player->editor.id));
}

static int can_build(lua_State *L) {
  const Player *player = check_known_player(L);
  return give_boolean(L, player_has_tools(player) && !player->editor.locked);
}

const ApiType api_player_rights = {
    "Player",
    .methods = (const ApiMember[]){{"IsTrustedBy", is_trusted_by, "(userId: integer): boolean",
                                    "Whether that player trusts this one. A tool can ask only of its own player."},
                                   {0}},
    .getters = (const ApiMember[]){{"CanBuild", can_build, "boolean",
                                    "False while ToolsEnabled is off, or an admin has locked building. A tool can ask "
                                    "only of its own player."},
                                   {0}},
};

static int get_spawns(lua_State *L) {
  api_self(L, CLASS_WORKSPACE);
  const Instance *spawns[SPAWNS_IN_USE];
  array_free(&found);
  for (size_t i = 0, count = spawns_find(spawns); i < count; i++) array_push(&found, (Instance *)spawns[i]);
  return give_found(L);
}

const ApiType api_workspace_spawns = {
    "Workspace",
    .methods = (const ApiMember[]){{"GetSpawns", get_spawns, "(): SpawnLocation[]",
                                    "The enabled spawns on which characters appear: at most the first 64."},
                                   {0}},
};

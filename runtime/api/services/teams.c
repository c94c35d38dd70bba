// Teams, Team, and the properties of a Player that name its side.
#include "play/teams.h"
#include "api/api.h"

static void append(lua_State *L, const Instance *instance) {
  api_push_instance(L, instance);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int get_teams(lua_State *L) {
  const Instance *teams = api_self(L, CLASS_TEAMS);
  lua_newtable(L);
  instance_each_child (team, teams)
    if (team->class == CLASS_TEAM) append(L, team);
  return 1;
}

static int get_players(lua_State *L) {
  const Instance *team = api_self(L, CLASS_TEAM);
  lua_newtable(L);
  instance_each_child (player, world_service(CLASS_PLAYERS))
    if (player->class == CLASS_PLAYER && instance_referent(player, PROP_PLAYER_TEAM) == team) append(L, player);
  return 1;
}

// Writes the assigned value, which checks it, and returns it as the property holds it.
static Value assign(lua_State *L, Instance *player, PropertyId property) {
  api_write(L, player, field_of(property), api_check_value(L, 3));
  return api_read(player, field_of(property));
}

static int write_allegiance(lua_State *L, Instance *player, Allegiance allegiance) {
  api_write(L, player, field_of(PROP_PLAYER_TEAM_COLOR), allegiance.color);
  api_write(L, player, field_of(PROP_PLAYER_NEUTRAL), value_boolean(allegiance.is_neutral));
  api_write(L, player, field_of(PROP_PLAYER_TEAM), value_instance(instance_id(allegiance.team)));
  return 0;
}

static int set_team(lua_State *L) {
  Instance *player = api_self(L, CLASS_PLAYER);
  Value team = assign(L, player, PROP_PLAYER_TEAM);
  return write_allegiance(L, player, teams_of_team(player, team.type == VALUE_INSTANCE ? world_find(team.id) : NULL));
}

static int set_team_color(lua_State *L) {
  Instance *player = api_self(L, CLASS_PLAYER);
  Allegiance allegiance = teams_of_color(assign(L, player, PROP_PLAYER_TEAM_COLOR), false);
  if (!allegiance.team) allegiance.is_neutral = api_read(player, field_of(PROP_PLAYER_NEUTRAL)).boolean;
  return write_allegiance(L, player, allegiance);
}

static int set_neutral(lua_State *L) {
  Instance *player = api_self(L, CLASS_PLAYER);
  bool was_neutral = api_read(player, field_of(PROP_PLAYER_NEUTRAL)).boolean;
  bool is_neutral = assign(L, player, PROP_PLAYER_NEUTRAL).boolean;
  if (is_neutral == was_neutral) return 0;
  return write_allegiance(L, player, teams_of_color(api_read(player, field_of(PROP_PLAYER_TEAM_COLOR)), is_neutral));
}

// clang-format off
const ApiType api_teams = {
    .name = "Teams",
    .methods = (const ApiMember[]){{"GetTeams", get_teams, "(): Team[]", "The Teams among its children."}, {0}},
};

const ApiType api_team = {
    .name = "Team",
    .methods = (const ApiMember[]){{"GetPlayers", get_players, "(): Player[]", "The players who are on it."}, {0}},
};

const ApiType api_player_team = {
    .name = "Player",
    .setters = (const ApiMember[]){
        {"Team", set_team, "Team?", ""},
        {"TeamColor", set_team_color, "BrickColor", ""},
        {"Neutral", set_neutral, "boolean", ""},
        {0}},
};
// clang-format on

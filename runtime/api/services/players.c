#include "api/services/players.h"
#include "api/api.h"
#include "api/task.h"
#include "play/character.h"
#include "play/controls/user_input.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "world/people.h"

Player *api_check_player(lua_State *L, int index) {
  const Instance *instance = api_check_instance(L, index, CLASS_PLAYER);
  Player *player = player_for(instance);
  if (!player) luaL_error(L, "%s has left the game", instance->name->bytes);
  return player;
}

// These read instances, as a page has no Player struct for the other players.
#define each_player(player)                                                                                            \
  instance_each_child (player, world_service(CLASS_PLAYERS))                                                           \
    if (player->class == CLASS_PLAYER)

static int push_player_with(lua_State *L, PropertyId property, Value wanted) {
  const Instance *found = NULL;
  each_player(player) {
    Value value = instance_property(player, property);
    if (wanted.type != VALUE_NIL && value_equal(&value, &wanted)) found = player;
  }
  api_push_instance(L, found);
  return 1;
}

static int players_list(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  lua_newtable(L);
  each_player(player) {
    api_push_instance(L, player);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

static int players_by_user_id(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  return push_player_with(L, PROP_USER_ID, value_integer(dialect_check_integer(L, 2)));
}

static int players_count(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  int count = 0;
  each_player(player) count++;
  return give_integer(L, count);
}

static int players_user_id_from_name(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  const Instance *person = people_named(luaL_checkstring(L, 2));
  if (!person) return luaL_error(L, "this world knows no player named %s", api_excerpt(L, 2));
  return give_integer(L, people_id(person));
}

static int players_name_from_user_id(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  lua_Integer id = dialect_check_integer(L, 2);
  const Instance *person = id > 0 && id == (UserId)id ? people_find((UserId)id) : NULL;
  if (!person) return luaL_error(L, "this world knows no player with the UserId %I", id);
  lua_pushstring(L, person->name->bytes);
  return 1;
}

static int players_from_character(lua_State *L) {
  api_self(L, CLASS_PLAYERS);
  Id character = lua_isnoneornil(L, 2) ? 0 : api_check_instance(L, 2, CLASS_INSTANCE)->id;
  return push_player_with(L, PROP_CHARACTER, value_instance(character));
}

static int players_local(lua_State *L) {
  const Player *player = player_of(process_current());
  api_push_instance(L, player ? player->instance : NULL);
  return 1;
}

static int player_display_name(lua_State *L) {
  lua_pushstring(L, api_self(L, CLASS_PLAYER)->name->bytes);
  return 1;
}

static int player_get_admin(lua_State *L) {
  lua_pushboolean(L, player_is_admin(api_self(L, CLASS_PLAYER)));
  return 1;
}

static int player_distance(lua_State *L) {
  const Instance *root = character_root(api_self(L, CLASS_PLAYER));
  Vec3 point = api_check_vector(L, 2);
  lua_pushnumber(L, root ? glms_vec3_distance(instance_solid(root)->frame.position, point) : 0);
  return 1;
}

static int player_get_mouse(lua_State *L) {
  Player *own = player_of(process_current());
  if (!own || api_self(L, CLASS_PLAYER) != own->instance)
    luaL_error(L, "only a player's own tools can get that player's Mouse");
  api_push_instance(L, process_is_local(process_current()) ? user_input_mouse(own) : tool_mouse(process_current()));
  return 1;
}

// For the methods that a tool may not call. Returns NULL if the player has left.
static Player *check_managed(lua_State *L, const char *method) {
  Player *player = player_for(api_self(L, CLASS_PLAYER));
  if (process_is_tool(process_current())) luaL_error(L, "a tool cannot call %s; ask a service with tool:Send", method);
  return player;
}

static int player_kick_out(lua_State *L) {
  Player *player = check_managed(L, "Kick");
  const char *reason = luaL_optstring(L, 2, "You were removed from the game.");
  if (player) player_kick_soon(player, reason);
  return 0;
}

static int player_load_character(lua_State *L) {
  Player *player = check_managed(L, "LoadCharacter");
  if (player) character_respawn(player);
  return scheduler_wait_settled(L, true, 0, api_return_nothing);
}

const ApiType api_players = {
    "Players",
    .methods =
        (const ApiMember[]){
            {"GetPlayers", players_list, "(): Player[]", "The connected players, in order of joining."},
            {"GetPlayerByUserId", players_by_user_id, "(id: integer): Player?", "Nil unless the player is connected."},
            {"GetNameFromUserIdAsync", players_name_from_user_id, "(id: integer): string",
             "The name of a player, connected or not. It does not yield, and raises an error if there is none."},
            {"GetUserIdFromNameAsync", players_user_id_from_name, "(name: string): integer", "The reverse of that."},
            {"GetPlayerFromCharacter", players_from_character, "(character: Instance?): Player?",
             "The player whose body that Model is."},
            {0},
        },
    .getters = (const ApiMember[]){{"NumPlayers", players_count, "integer", "How many players are connected."},
                                   {"LocalPlayer", players_local, "Player?", "A tool's player; nil elsewhere."},
                                   {0}},
};

const ApiType api_player = {
    "Player",
    .methods =
        (const ApiMember[]){
            {"DistanceFromCharacter", player_distance, "(point: Vector3): number",
             "In studs; 0 if the player has no body."},
            {"GetMouse", player_get_mouse, "(): Mouse",
             "The one Mouse of the player's LocalScripts. In a building tool, the same as tool.Mouse."},
            {"Kick", player_kick_out, "(reason: string?)", "Disconnects the player at the next tick. Not for tools."},
            {"LoadCharacter", player_load_character, "()", "Yields until the player has a new body. Not for tools."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"DisplayName", player_display_name, "string", "The same as Name."},
            {"IsAdmin", player_get_admin, "boolean", "Whether the player is an admin of this world."},
            {0},
        },
};

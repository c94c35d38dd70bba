#include "cli/console/people_bindings.h"
#include "cli/console/answer.h"
#include "lua/own_lua.h"
#include "play/session.h"
#include "server/admission.h"
#include "server/browsers.h"
#include "server/client.h"
#include "server/profile.h"
#include "server/site.h"

static const char *const rule_names[] = {[RULE_CLOSED] = "closed", [RULE_LOCKED] = "locked", NULL};

static UserId check_id(lua_State *L, int index) { return (UserId)luaL_checkinteger(L, index); }

static Instance *check_person(lua_State *L, int index) {
  Instance *person = people_find(check_id(L, index));
  luaL_argcheck(L, person, index, "no such person");
  return person;
}

static Player *check_player(lua_State *L) {
  Player *player = player_find(check_id(L, 1));
  luaL_argcheck(L, player, 1, "not connected");
  return player;
}

static int l_people(lua_State *L) {
  lua_newtable(L);
  people_each (person) {
    lua_pushinteger(L, people_id(person));
    own_lua_append(L);
  }
  return 1;
}

static int l_players(lua_State *L) {
  lua_newtable(L);
  array_each (player, &players) {
    lua_pushinteger(L, (*player)->editor.id);
    own_lua_append(L);
  }
  return 1;
}

static int l_id_of(lua_State *L) {
  const Instance *person = people_named(luaL_checkstring(L, 1));
  if (person) lua_pushinteger(L, people_id(person));
  return person != NULL;
}

static int l_person(lua_State *L) {
  const Instance *person = check_person(L, 1);
  const Player *player = player_find(people_id(person));
  lua_createtable(L, 0, 11);
  own_lua_set_integer(L, "id", people_id(person));
  own_lua_set_string(L, "name", person->name->bytes);
  own_lua_set_string(L, "peer", player ? client_peer(player) : NULL);
  own_lua_set_boolean(L, "admin", player && player->editor.admin);
  own_lua_set_boolean(L, "banned", instance_is_on(person, PROP_BANNED));
  own_lua_set_boolean(L, "muted", instance_is_on(person, PROP_MUTED));
  own_lua_set_boolean(L, "alias", instance_is_on(person, PROP_ALIAS));
  own_lua_set_boolean(L, "linked", instance_property(person, PROP_LINKED_HASHES).text->length > 0);
  own_lua_set_boolean(L, "released", browsers_is_released(person));
  own_lua_set_integer(L, "owned", (lua_Integer)people_owned_count(people_id(person)));
  lua_Integer saved = 0;
  instance_each_child (item, person) saved += item->class == CLASS_SAVED_ITEM;
  own_lua_set_integer(L, "saved", saved);
  own_lua_set_integer(L, "idle_seconds", time(NULL) - people_last_active(person));
  return 1;
}

static int l_set_flag(lua_State *L) {
  static const char *const names[] = {"banned", "muted", "alias", NULL};
  static const PropertyId flags[] = {PROP_BANNED, PROP_MUTED, PROP_ALIAS};
  world_set_property(check_person(L, 1), flags[luaL_checkoption(L, 2, NULL, names)],
                     value_boolean(lua_toboolean(L, 3)));
  return 0;
}

static int l_share_browser(lua_State *L) {
  lua_pushboolean(L, browsers_share_first(check_person(L, 1), check_person(L, 2)));
  return 1;
}

static int l_visits_from(lua_State *L) {
  lua_pushboolean(L, browsers_visits_from(check_person(L, 1), check_person(L, 2)));
  return 1;
}

static int l_rename(lua_State *L) {
  Problem problem;
  return profile_rename(check_person(L, 1), luaL_checkstring(L, 2), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_release(lua_State *L) {
  browsers_release(check_person(L, 1));
  return 0;
}

static int l_forget(lua_State *L) {
  admission_forget(check_person(L, 1));
  player_mark(NULL, DIRTY_PLAYERS);
  return 0;
}

static int l_kick(lua_State *L) {
  player_kick(check_player(L), luaL_checkstring(L, 2));
  return 0;
}

static int l_tell(lua_State *L) {
  player_tell(lua_isnil(L, 1) ? NULL : check_player(L), luaL_checkstring(L, 2));
  return 0;
}

static int l_revoke_admin(lua_State *L) {
  player_set_admin(check_player(L), false);
  admission_apply_lock();
  return 0;
}

static int l_send_profile(lua_State *L) {
  profile_send(check_player(L));
  return 0;
}

static int l_rule(lua_State *L) {
  lua_pushboolean(L, admission_rule(luaL_checkoption(L, 1, NULL, rule_names)));
  return 1;
}

static int l_set_rule(lua_State *L) {
  admission_set_rule(luaL_checkoption(L, 1, NULL, rule_names), lua_toboolean(L, 2));
  return 0;
}

static int l_show_links(lua_State *L) {
  console_show_links(check_id(L, 1));
  return 0;
}

static int l_personal_link(lua_State *L) {
  if (!console_is_private(check_id(L, 1))) return 0;
  lua_pushfstring(L, "%s#%s", site_address(), browsers_link_fragment(check_person(L, 2))->bytes);
  return 1;
}

static int l_replace_secret(lua_State *L) {
  const char *const names[] = {secret_names[SECRET_INVITE], secret_names[SECRET_ADMIN], secret_names[SECRET_METRICS],
                               NULL};
  Problem problem;
  if (!links_replace(luaL_checkoption(L, 1, NULL, names), &problem)) return own_lua_raise(L, &problem);
  lua_pushstring(L, links_path());
  return 1;
}

const luaL_Reg console_people_bindings[] = {
    {"people", l_people},
    {"players", l_players},
    {"id_of", l_id_of},
    {"person", l_person},
    {"set_flag", l_set_flag},
    {"share_browser", l_share_browser},
    {"visits_from", l_visits_from},
    {"rename", l_rename},
    {"release", l_release},
    {"forget", l_forget},
    {"kick", l_kick},
    {"tell", l_tell},
    {"revoke_admin", l_revoke_admin},
    {"send_profile", l_send_profile},
    {"rule", l_rule},
    {"set_rule", l_set_rule},
    {"show_links", l_show_links},
    {"personal_link", l_personal_link},
    {"replace_secret", l_replace_secret},
    {0},
};

// PhysicsService, which keeps the collision groups.
#include "api/api.h"
#include "world/collision_groups.h"

static const char *check_name(lua_State *L, int index) {
  api_self(L, CLASS_PHYSICS_SERVICE);
  size_t length;
  const char *name = luaL_checklstring(L, index, &length);
  luaL_argcheck(L, length > 0 && length <= GROUP_NAME_LIMIT, index, "a collision group's name has 1 to 100 bytes");
  return name;
}

static int check_group(lua_State *L, int index) {
  int group = collision_group_named(check_name(L, index));
  if (group == NO_GROUP) luaL_error(L, "the collision group '%s' is not registered", check_name(L, index));
  return group;
}

static int save(lua_State *L, const CollisionGroups *groups) {
  if (process_is_tool(process_current())) return luaL_error(L, "only the server can change collision groups");
  api_write(L, world_service(CLASS_WORKSPACE), field_of(PROP_COLLISION_GROUPS), collision_groups_value(groups));
  return 0;
}

static void set_pair(CollisionGroups *groups, int a, int b, bool collide) {
  groups->masks[a] = (groups->masks[a] & ~(1U << b)) | (uint32_t)collide << b;
  groups->masks[b] = (groups->masks[b] & ~(1U << a)) | (uint32_t)collide << a;
}

static int register_group(lua_State *L) {
  if (collision_group_named(check_name(L, 2)) != NO_GROUP) return 0;
  CollisionGroups groups = *collision_groups();
  int group = DEFAULT_GROUP;
  while (group < COLLISION_GROUP_LIMIT && groups.names[group][0]) group++;
  if (group == COLLISION_GROUP_LIMIT) return luaL_error(L, "there can be at most %d collision groups", group);
  snprintf(groups.names[group], sizeof groups.names[group], "%s", check_name(L, 2));
  for (int other = 0; other < COLLISION_GROUP_LIMIT; other++) set_pair(&groups, group, other, true);
  return save(L, &groups);
}

static int unregister_group(lua_State *L) {
  int group = collision_group_named(check_name(L, 2));
  luaL_argcheck(L, group != DEFAULT_GROUP, 2, "the default collision group cannot be removed");
  CollisionGroups groups = *collision_groups();
  if (group != NO_GROUP) groups.names[group][0] = '\0';
  return save(L, &groups);
}

static int set_collidable(lua_State *L) {
  luaL_checktype(L, 4, LUA_TBOOLEAN);
  CollisionGroups groups = *collision_groups();
  set_pair(&groups, check_group(L, 2), check_group(L, 3), lua_toboolean(L, 4));
  return save(L, &groups);
}

static int are_collidable(lua_State *L) {
  int a = collision_group_named(check_name(L, 2)), b = collision_group_named(check_name(L, 3));
  return give_boolean(L, a == NO_GROUP || b == NO_GROUP || collision_groups_collide(a, b));
}

static int is_registered(lua_State *L) { return give_boolean(L, collision_group_named(check_name(L, 2)) != NO_GROUP); }
static int get_limit(lua_State *L) { return give_integer(L, COLLISION_GROUP_LIMIT); }

static int get_groups(lua_State *L) {
  lua_newtable(L);
  for (int group = 0; group < COLLISION_GROUP_LIMIT; group++) {
    if (!collision_groups()->names[group][0]) continue;
    lua_newtable(L);
    lua_pushstring(L, collision_groups()->names[group]);
    lua_setfield(L, -2, "name");
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

static int set_part_group(lua_State *L) {
  Value name = value_string(check_name(L, 3));
  api_write(L, api_check_instance(L, 2, CLASS_BASE_PART), field_of(PROP_COLLISION_GROUP), name);
  return 0;
}

// clang-format off
const ApiType api_physics_service = {
  "PhysicsService",
  .methods = (const ApiMember[]){
    {"RegisterCollisionGroup", register_group, "(name: string)", "Adds a group, which collides with all. Only on the server."},
    {"UnregisterCollisionGroup", unregister_group, "(name: string)", "Its parts then count as Default."},
    {"CollisionGroupSetCollidable", set_collidable, "(a: string, b: string, collide: boolean)", "Whether parts of one group stop loose parts, players and rays of the other."},
    {"CollisionGroupsAreCollidable", are_collidable, "(a: string, b: string): boolean", "True if either is not registered."},
    {"IsCollisionGroupRegistered", is_registered, "(name: string): boolean", "Default always is."},
    {"GetRegisteredCollisionGroups", get_groups, "(): { name: string }[]", "Default comes first."},
    {"GetMaxCollisionGroups", get_limit, "(): integer", "32."},
    {"CreateCollisionGroup", register_group, "(name: string)", "An older name for RegisterCollisionGroup."},
    {"SetPartCollisionGroup", set_part_group, "(part: BasePart, name: string)", "An older way to set CollisionGroup."},
    {0}},
};
// clang-format on

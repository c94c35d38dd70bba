// A params object keeps each of its lists as a user value: a table with the instances at 1..n, and true at minus each
// one's Id. So testing a part costs one lookup per ancestor, however long the list.
#include "api/instances/query_params.h"
#include "api/api.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "world/collision_groups.h"

typedef enum { LIST_FILTER = 1, LIST_EXCLUDE, LIST_INCLUDE } List;
enum { GROUP_NAME = LIST_INCLUDE + 1 }; // the last user value
enum { FILTER_EXCLUDE, FILTER_INCLUDE };

static const float TOLERANCE_LIMIT = 0.05F;

typedef struct {
  uint32_t tag;
  int filter_type;
  bool respect_can_collide, ignore_water;
  float tolerance;
  lua_Integer most_parts;
} Params;

static const ApiType *type_of(uint32_t tag) {
  return tag == TAG_RAYCAST_PARAMS ? &api_raycast_params : &api_overlap_params;
}

static Params *self(lua_State *L) {
  Params *params = api_tagged(L, 1, TAG_OVERLAP_PARAMS);
  return params ? params : api_check_tagged(L, 1, TAG_RAYCAST_PARAMS, "RaycastParams or OverlapParams");
}

static bool list_has(lua_State *L, int list, const Instance *instance) {
  bool found = lua_rawgeti(L, list, -(lua_Integer)instance->id) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

static bool list_covers(lua_State *L, int list, const Instance *instance) {
  while (instance && !list_has(L, list, instance)) instance = instance->parent;
  return instance != NULL;
}

static bool filter_accepts(const Instance *part, void *context) {
  const QueryFilter *filter = context;
  for (int i = 0; i < 2; i++) {
    if (filter->excluded[i] && list_covers(filter->L, filter->excluded[i], part)) return false;
    if (filter->included[i] && !list_covers(filter->L, filter->included[i], part)) return false;
  }
  return part != filter->skipped &&
         (filter->group == NO_GROUP || collision_groups_collide(filter->group, collision_group_of(part)));
}

// Pushes the list, and returns its slot, or 0 if it is nil.
static int push_list(lua_State *L, int params, List list) {
  return lua_getiuservalue(L, params, (int)list) == LUA_TNIL ? 0 : lua_gettop(L);
}

// Returns NO_GROUP if the query meets every group, as it does in most worlds.
static int group_of_query(lua_State *L, int index) {
  int group = NO_GROUP;
  if (lua_isuserdata(L, index)) {
    if (lua_getiuservalue(L, index, GROUP_NAME) == LUA_TSTRING) group = collision_group_named(lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  if (group == NO_GROUP) group = DEFAULT_GROUP;
  return collision_groups()->masks[group] == UINT32_MAX ? NO_GROUP : group;
}

void query_filter_open(lua_State *L, int index, uint32_t tag, const Instance *skipped, QueryFilter *filter) {
  int group = group_of_query(L, index);
  Query plain = {.accept = skipped || group != NO_GROUP ? filter_accepts : NULL, .context = filter};
  *filter = (QueryFilter){.query = plain, .skipped = skipped, .group = group, .L = L};
  if (lua_isnoneornil(L, index)) return;
  const Params *params = api_check_tagged(L, index, tag, type_of(tag)->name);
  filter->query = (Query){.solid_only = params->respect_can_collide,
                          .accept = filter_accepts,
                          .context = filter,
                          .tolerance = params->tolerance};
  filter->most_parts = (size_t)params->most_parts;
  filter->excluded[0] = push_list(L, index, LIST_EXCLUDE);
  filter->included[0] = push_list(L, index, LIST_INCLUDE);
  (params->filter_type == FILTER_INCLUDE ? filter->included : filter->excluded)[1] = push_list(L, index, LIST_FILTER);
}

static int create(lua_State *L, uint32_t tag) {
  *(Params *)api_new_tagged(L, type_of(tag), tag, sizeof(Params), GROUP_NAME) = (Params){.tag = tag};
  lua_newtable(L);
  lua_setiuservalue(L, -2, LIST_FILTER);
  return 1;
}

static int create_raycast(lua_State *L) { return create(L, TAG_RAYCAST_PARAMS); }
static int create_overlap(lua_State *L) { return create(L, TAG_OVERLAP_PARAMS); }

// Pops an instance into the list that lies under it.
static void append(lua_State *L, const Instance *instance) {
  if (list_has(L, -2, instance)) {
    lua_pop(L, 1);
    return;
  }
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pushboolean(L, true);
  lua_rawseti(L, -2, -(lua_Integer)instance->id);
}

// Adds a script's table of instances to the list on top. Nils are passed over, as in { player.Character, part }.
static void append_all(lua_State *L, int source, const char *member) {
  if (!lua_istable(L, source))
    luaL_error(L, "%s takes a table of instances, not a %s", member, luaL_typename(L, source));
  frozen_open(L, source);
  for (lua_pushnil(L); lua_next(L, source);) {
    budget_check(L);
    const Instance *instance = api_to_instance(L, -1);
    if (!instance)
      luaL_error(L, "%s takes a table of instances, but this one holds a %s", member, luaL_typename(L, -1));
    lua_pushvalue(L, -3);
    lua_insert(L, -2);
    append(L, instance);
    lua_pop(L, 1);
  }
}

static int add_to_filter(lua_State *L) {
  self(L);
  lua_settop(L, 2);
  push_list(L, 1, LIST_FILTER);
  if (lua_istable(L, 2)) {
    append_all(L, 2, "AddToFilter");
    return 0;
  }
  const Instance *instance = api_check_instance(L, 2, CLASS_INSTANCE);
  lua_pushvalue(L, 2);
  append(L, instance);
  return 0;
}

static int set_list(lua_State *L, List list) {
  if (list == LIST_FILTER || !lua_isnil(L, 3)) {
    lua_newtable(L);
    append_all(L, 3, lua_tostring(L, 2));
  }
  lua_setiuservalue(L, 1, (int)list);
  return 0;
}

// Pushes a copy of the list, so that a script that changes it does not change the params.
static int get_list(lua_State *L, List list) {
  int kept = push_list(L, 1, list);
  if (!kept) return 1;
  lua_newtable(L);
  for (lua_Integer i = 1; lua_rawgeti(L, kept, i) != LUA_TNIL; i++) {
    budget_check(L);
    lua_rawseti(L, -2, i);
  }
  lua_pop(L, 1);
  return 1;
}

static int get_filter(lua_State *L) { return get_list(L, LIST_FILTER); }
static int get_excluded(lua_State *L) { return get_list(L, LIST_EXCLUDE); }
static int get_included(lua_State *L) { return get_list(L, LIST_INCLUDE); }
static int get_filter_type(lua_State *L) { return give_enum(L, ENUM_RAYCAST_FILTER_TYPE, self(L)->filter_type); }
static int get_respect(lua_State *L) { return give_boolean(L, self(L)->respect_can_collide); }
static int get_ignore_water(lua_State *L) { return give_boolean(L, self(L)->ignore_water); }
static int get_most_parts(lua_State *L) { return give_integer(L, self(L)->most_parts); }
static int get_tolerance(lua_State *L) { return give_number(L, self(L)->tolerance); }

static int set_filter(lua_State *L) { return set_list(L, LIST_FILTER); }
static int set_excluded(lua_State *L) { return set_list(L, LIST_EXCLUDE); }
static int set_included(lua_State *L) { return set_list(L, LIST_INCLUDE); }

static int get_group(lua_State *L) {
  self(L);
  return lua_getiuservalue(L, 1, GROUP_NAME) == LUA_TNIL ? give_string(L, "Default") : 1;
}

static int set_group(lua_State *L) {
  self(L);
  luaL_checktype(L, 3, LUA_TSTRING);
  lua_setiuservalue(L, 1, GROUP_NAME);
  return 0;
}

static int set_filter_type(lua_State *L) {
  self(L)->filter_type = api_check_enum(L, 3, ENUM_RAYCAST_FILTER_TYPE);
  return 0;
}

static int set_switch(lua_State *L, bool *member) {
  if (!lua_isboolean(L, 3))
    return luaL_error(L, "%s takes a boolean, not a %s", lua_tostring(L, 2), luaL_typename(L, 3));
  *member = lua_toboolean(L, 3);
  return 0;
}

static int set_respect(lua_State *L) { return set_switch(L, &self(L)->respect_can_collide); }
static int set_ignore_water(lua_State *L) { return set_switch(L, &self(L)->ignore_water); }

static int set_most_parts(lua_State *L) {
  lua_Integer count = lua_tonumber(L, 3) == HUGE_VAL ? 0 : datatype_check_whole(L, 3);
  if (count < 0) return luaL_error(L, "MaxParts must be 0 (no limit) or more, not %I", count);
  self(L)->most_parts = count;
  return 0;
}

static int set_tolerance(lua_State *L) {
  self(L)->tolerance = fminf(fmaxf(datatype_check_float(L, 3), 0), TOLERANCE_LIMIT);
  return 0;
}

// `verb` is get or set.
// clang-format off
#define SHARED_MEMBERS(verb) \
  {"FilterDescendantsInstances", verb##_filter, "Instance[]", "What FilterType applies to, with their descendants."}, \
  {"FilterType", verb##_filter_type, "Enum.RaycastFilterType", "Exclude (the default) or Include."}, \
  {"ExcludeInstances", verb##_excluded, "Instance[]?", "These and their descendants are left out, come what may."}, \
  {"IncludeInstances", verb##_included, "Instance[]?", "If not nil, only these and their descendants count."}, \
  {"CollisionGroup", verb##_group, "string", "Only parts whose group collides with this one count."}, \
  {"RespectCanCollide", verb##_respect, "boolean", "Whether only parts with CanCollide count."}
#define RAYCAST_MEMBERS(verb) (const ApiMember[]){ \
  SHARED_MEMBERS(verb), \
  {"IgnoreWater", verb##_ignore_water, "boolean", "Kept for Roblox scripts; there is no terrain."}, {0}}
#define OVERLAP_MEMBERS(verb) (const ApiMember[]){ \
  SHARED_MEMBERS(verb), \
  {"MaxParts", verb##_most_parts, "integer", "The most parts to return; 0 for no limit."}, \
  {"Tolerance", verb##_tolerance, "number", "Studs, up to 0.05, that a part may reach in without counting."}, {0}}

static const ApiMember methods[] = {
  {"AddToFilter", add_to_filter, "(instances: Instance|Instance[])", "Adds to FilterDescendantsInstances."}, {0}};

const ApiType api_raycast_params = {
  "RaycastParams", "Which parts a ray can hit.",
  .functions = (const ApiMember[]){{"new", create_raycast, "(): RaycastParams", "Leaves nothing out."}, {0}},
  .methods = methods, .getters = RAYCAST_MEMBERS(get), .setters = RAYCAST_MEMBERS(set),
};

const ApiType api_overlap_params = {
  "OverlapParams", "Which parts an overlap query returns.",
  .functions = (const ApiMember[]){{"new", create_overlap, "(): OverlapParams", "Leaves nothing out."}, {0}},
  .methods = methods, .getters = OVERLAP_MEMBERS(get), .setters = OVERLAP_MEMBERS(set),
};

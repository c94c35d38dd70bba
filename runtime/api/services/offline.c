#include "api/services/offline.h"
#include "api/api.h"
#include "api/globals.h"
#include "play/shortfall.h"

static const char ASSET[] = "runtime/api/services/offline.lua";

static int l_tell(lua_State *L) {
  shortfall_tell(luaL_checkstring(L, 1), luaL_checkstring(L, 2));
  return 0;
}

static Signal check_topic(lua_State *L) {
  enum { TOPIC_LIMIT = 80 };
  if (process_is_tool(process_current())) luaL_error(L, "MessagingService can only be used on the server");
  Text *name = api_check_text(L, 1);
  if (name->length == 0 || name->length > TOPIC_LIMIT) luaL_error(L, "a topic must be 1 to %d bytes long", TOPIC_LIMIT);
  return (Signal){CLASS_DATA_MODEL, EVENT_PUBLISHED, name};
}

static int l_topic(lua_State *L) {
  api_push_signal(L, check_topic(L));
  return 1;
}

static int l_publish(lua_State *L) {
  Signal topic = check_topic(L);
  Value message = api_check_value(L, 2);
  signal_fire(topic, &message, 1);
  return 0;
}

static void push_module(lua_State *L) {
  static const luaL_Reg primitives[] = {{"tell", l_tell}, {"topic", l_topic}, {"publish", l_publish}, {NULL, NULL}};
  api_push_builtin(L, ASSET, primitives);
}

static bool push_found(lua_State *L, const char *finder, const char *name) {
  push_module(L);
  lua_getfield(L, -1, finder);
  lua_remove(L, -2);
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
  if (!lua_isnil(L, -1)) return true;
  lua_pop(L, 1);
  return false;
}

bool offline_push_service(lua_State *L, const char *class_name) { return push_found(L, "service", class_name); }

bool offline_push_member(lua_State *L, const Instance *instance, const char *name) {
  if (instance->class == CLASS_DATA_MODEL) return offline_push_service(L, name);
  bool is_terrain = instance_id(instance->parent) == CLASS_WORKSPACE && strcmp(instance->name->bytes, "Terrain") == 0;
  return is_terrain && push_found(L, "terrainMethod", name);
}

int offline_load_library(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  return push_found(L, "library", name) ? 1 : luaL_error(L, "LoadLibrary has only RbxUtility");
}

static int call_member(lua_State *L, const char *name) {
  api_self(L, CLASS_INSTANCE);
  push_module(L);
  lua_settop(L, 0);
  lua_pushstring(L, name);
  return api_call_builtin(L, ASSET, "member");
}

// A getter is called with its name at index 2.
static int get(lua_State *L) {
  char name[32];
  snprintf(name, sizeof name, "%s", lua_tostring(L, 2));
  return call_member(L, name);
}

// clang-format off
#define METHOD(name) static int l_##name(lua_State *L) { return call_member(L, #name); }
METHOD(GetAsync) METHOD(IsInGroup) METHOD(GetRankInGroup) METHOD(GetRoleInGroup) METHOD(GetJoinData)
METHOD(GetFriendsAsync) METHOD(GetUserThumbnailAsync)

const ApiType api_offline_game = {
    "DataModel",
    .getters = (const ApiMember[]){
        {"PlaceId", get, "integer", "0, as in a place that was never published."},
        {"PlaceVersion", get, "integer", "0."},
        {"GameId", get, "integer", "0."},
        {"CreatorId", get, "integer", "0."},
        {"CreatorType", get, "Enum.CreatorType", "User."},
        {"JobId", get, "string", "Empty."},
        {"PrivateServerId", get, "string", "Empty."},
        {"PrivateServerOwnerId", get, "integer", "0."},
        {0}},
};

const ApiType api_offline_http = {
    "HttpService",
    .getters = (const ApiMember[]){{"HttpEnabled", get, "boolean", "False."}, {0}},
    .methods = (const ApiMember[]){
        {"GetAsync", l_GetAsync, "(url: string, ...: any): string", "Raises an error: scripts have no network."},
        {"PostAsync", l_GetAsync, "(url: string, ...: any): string", "The same."},
        {"RequestAsync", l_GetAsync, "(request: table): table", "The same."},
        {0}},
};

const ApiType api_offline_players = {
    "Players",
    .methods = (const ApiMember[]){
        {"GetUserThumbnailAsync", l_GetUserThumbnailAsync, "(id: integer, ...: any): string, boolean", "An empty image, and true."},
        {"GetFriendsAsync", l_GetFriendsAsync, "(id: integer): table", "One empty page."},
        {0}},
};

#define TWICE(name, function, signature, doc) {name, function, signature, doc}, {name "Async", function, signature, "The same."}

const ApiType api_offline_player = {
    "Player",
    .getters = (const ApiMember[]){
        {"AccountAge", get, "integer", "0: players have no Roblox accounts."},
        {"MembershipType", get, "Enum.MembershipType", "None."},
        {0}},
    .methods = (const ApiMember[]){
        TWICE("IsInGroup", l_IsInGroup, "(group: integer): boolean", "False."),
        TWICE("GetRankInGroup", l_GetRankInGroup, "(group: integer): integer", "0."),
        TWICE("GetRoleInGroup", l_GetRoleInGroup, "(group: integer): string", "Guest."),
        TWICE("IsFriendsWith", l_IsInGroup, "(id: integer): boolean", "False."),
        {"GetJoinData", l_GetJoinData, "(): table", "An empty table."},
        {0}},
};
// clang-format on

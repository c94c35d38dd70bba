#include "api/services/collection.h"
#include "api/api.h"
#include "lua/budget.h"
#include "process/options.h"
#include "world/tags.h"

static void fire(TagEvent event, Text *tag, const Instance *instance) {
  static const EventId SIGNALS[] = {
      [TAGS_MEMBER_ADDED] = EVENT_TAGGED,
      [TAGS_MEMBER_REMOVED] = EVENT_UNTAGGED,
      [TAGS_CAME_INTO_USE] = EVENT_TAG_ADDED,
      [TAGS_WENT_OUT_OF_USE] = EVENT_TAG_REMOVED,
  };
  bool of_member = event == TAGS_MEMBER_ADDED || event == TAGS_MEMBER_REMOVED;
  Value argument = of_member ? value_instance(instance->id) : value_text(tag);
  signal_fire((Signal){CLASS_COLLECTION_SERVICE, SIGNALS[event], of_member ? tag : NULL}, &argument, 1);
}

static void fire_if_player_tagged(const Change *change) {
  bool tagged = change->kind == CHANGE_SET && change->field.kind == FIELD_TAG && change->after.type != VALUE_NIL;
  // A page does not know who made the server's changes, so it hears this from the server, even for its own commits.
  if (!tagged || !change->in_game || change->author.player <= 0 || script_side() == SIDE_PAGE) return;
  Value argument = value_instance(change->instance->id);
  signal_fire((Signal){CLASS_COLLECTION_SERVICE, EVENT_PLAYER_TAGGED, change->field.name}, &argument, 1);
}

// The order of these observers puts GetPlayerTaggedSignal ahead of GetInstanceAddedSignal.
void collection_open(void) {
  world_observe_for(fire_if_player_tagged, ROUTINE_NAMED);
  tags_open(fire);
}

void collection_close(void) {
  tags_close();
  world_unobserve(fire_if_player_tagged);
}

static int get_tagged(lua_State *L) {
  api_self(L, CLASS_COLLECTION_SERVICE);
  const Link *members = tags_members(api_check_text(L, 2));
  lua_newtable(L);
  lua_Integer count = 0;
  list_each (const TagMember, member, members, link) {
    budget_check(L);
    if (!process_sees(process_current(), member->instance)) continue;
    api_push_instance(L, member->instance);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static void list_tag(const Text *tag, bool in_use, void *context) {
  lua_State *L = context;
  budget_check(L);
  if (!in_use && process_is_tool(process_current())) return;
  lua_pushlstring(L, tag->bytes, tag->length);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int get_all_tags(lua_State *L) {
  api_self(L, CLASS_COLLECTION_SERVICE);
  lua_newtable(L);
  tags_each(list_tag, L);
  return 1;
}

static int push_tag_signal(lua_State *L, EventId event) {
  Id service = api_self(L, CLASS_COLLECTION_SERVICE)->id;
  api_push_signal(L, (Signal){service, event, api_check_text(L, 2)});
  return 1;
}

static int get_added_signal(lua_State *L) { return push_tag_signal(L, EVENT_TAGGED); }
static int get_removed_signal(lua_State *L) { return push_tag_signal(L, EVENT_UNTAGGED); }
static int get_player_tagged_signal(lua_State *L) { return push_tag_signal(L, EVENT_PLAYER_TAGGED); }

// The service is an Instance too, so `service:AddTag(part, tag)` hides the method that `part:AddTag(tag)` names.
static int as_method_of_argument(lua_State *L, const char *name) {
  api_self(L, CLASS_COLLECTION_SERVICE);
  const Instance *instance = api_check_instance(L, 2, CLASS_INSTANCE);
  luaL_argcheck(L, instance->class != CLASS_COLLECTION_SERVICE, 2, "CollectionService itself has no tags");
  lua_getfield(L, 2, name);
  lua_replace(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

static int add_tag(lua_State *L) { return as_method_of_argument(L, "AddTag"); }
static int remove_tag(lua_State *L) { return as_method_of_argument(L, "RemoveTag"); }

// A walk over `game` asks the service about itself, as it asks every other instance.
static int has_tag(lua_State *L) {
  bool of_itself = lua_gettop(L) == 2 && lua_type(L, 2) == LUA_TSTRING;
  return of_itself ? give_boolean(L, false) : as_method_of_argument(L, "HasTag");
}

static int get_tags(lua_State *L) {
  if (lua_gettop(L) != 1) return as_method_of_argument(L, "GetTags");
  lua_newtable(L);
  return 1;
}

static const ApiMember METHODS[] = {
    {"AddTag", add_tag, "(instance: Instance, tag: string)", "The same as instance:AddTag(tag)."},
    {"RemoveTag", remove_tag, "(instance: Instance, tag: string)", "The same as instance:RemoveTag(tag)."},
    {"HasTag", has_tag, "(instance: Instance, tag: string): boolean", "The same as instance:HasTag(tag)."},
    {"GetTags", get_tags, "(instance: Instance): string[]", "The same as instance:GetTags()."},
    {"GetTagged", get_tagged, "(tag: string): Instance[]", "The instances under `game` that carry the tag."},
    {"GetAllTags", get_all_tags, "(): string[]", "The tags that instances under `game` carry."},
    {"GetInstanceAddedSignal", get_added_signal, "(tag: string): RBXScriptSignal",
     "Fires with each instance under `game` that gains the tag, or comes there with it."},
    {"GetInstanceRemovedSignal", get_removed_signal, "(tag: string): RBXScriptSignal",
     "Fires with each instance under `game` that loses the tag, or leaves with it."},
    {"GetPlayerTaggedSignal", get_player_tagged_signal, "(tag: string): RBXScriptSignal",
     "Fires with each instance under `game` to which a player's commit adds the tag, before GetInstanceAddedSignal."},
    {0},
};

const ApiType api_collection_service = {.name = "CollectionService", .methods = METHODS};

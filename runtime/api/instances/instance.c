// Instance: making, finding, copying and destroying.
#include "api/api.h"
#include "api/services/offline.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "edit/copies.h"
#include "lua/budget.h"
#include "lua/dialect.h"
#include "process/keeper.h"
#include "process/scheduler.h"
#include "process/side.h"
#include "world/lacking.h"
#include "world/local.h"
#include "world/record.h"
#include "world/saved_text.h"
#include <string.h>

enum { PATIENCE_SECONDS = 5 };

static ClassId check_class_with(lua_State *L, int index, unsigned flags, const char *kind) {
  Suggestion suggestion = {.typed = luaL_checkstring(L, index)};
  ClassId class = class_named(suggestion.typed);
  if (class && class_has(class, flags)) return class;
  for (ClassId other = 1; other < CLASS_LIMIT && !class; other++)
    if (classes[other].name && class_has(other, flags) && !class_has(other, CLASS_INTERNAL))
      suggestion_offer(&suggestion, classes[other].name);
  luaL_error(L, "\"%s\" is not %s%s", api_excerpt(L, index), kind,
             lacking_hint(flags == CLASS_FIXED ? LACKING_SERVICES : LACKING_CLASSES, &suggestion));
  return CLASS_NONE;
}

static bool is_building_tool(void) {
  return process_is_tool(process_current()) && !process_is_local(process_current());
}

static bool may_make(ClassId class) { return !is_building_tool() || !class_is_a(class, CLASS_SOURCE_CONTAINER); }

static int l_new(lua_State *L) {
  value_drop_temporaries();
  api_collect_garbage();
  ClassId class = check_class_with(L, 1, CLASS_CREATABLE, "a class that Instance.new can make");
  if (!may_make(class)) return luaL_error(L, "only trusted code can make a %s; a tool cannot", classes[class].name);
  const Instance *parent = lua_isnoneornil(L, 2) ? NULL : api_check_instance(L, 2, CLASS_INSTANCE);
  Instance *instance = world_create(class);
  process_adopt(process_current(), instance);
  if (instance->is_part && dialect_of_caller(L) == DIALECT_ROBLOX)
    record_store(instance, field_of(PROP_ANCHORED), value_boolean(false));
  api_push_instance(L, instance);
  if (parent) api_write(L, instance, field_of(PROP_PARENT), value_instance(parent->id));
  return 1;
}

static bool admit_to_clone(const Instance *original, void *L) {
  budget_check(L);
  return class_has(original->class, CLASS_CREATABLE) && may_make(original->class) &&
         process_sees(process_current(), original);
}

static void fit_for_tool(const Instance *original, Instance *copy) {
  if (!is_building_tool()) return;
  Request request = process_request(process_current());
  copies_fit_clone(&request, original, copy);
}

static int l_clone(lua_State *L) {
  const Instance *original = api_self(L, CLASS_INSTANCE);
  if (!admit_to_clone(original, L)) return luaL_error(L, "%s cannot be cloned", original->name->bytes);
  api_collect_garbage();
  Instance *copy = model_clone(original, api_lens(), admit_to_clone, L);
  if (copy) fit_for_tool(original, copy);
  if (copy) process_adopt(process_current(), copy);
  api_push_instance(L, copy);
  return 1;
}

static int l_destroy(lua_State *L) {
  api_destroy(L, api_self(L, CLASS_INSTANCE));
  return 0;
}

// Roblox's own templates put back what they have cleared, so for Roblox code the Parents are not locked.
static void clear_child(lua_State *L, Instance *child) {
  lua_newtable(L);
  if (dialect_of_caller(L) == DIALECT_ROBLOX && !is_building_tool())
    for (const Instance *item = child; item; item = api_next(item, child, true)) {
      api_push_instance(L, item);
      lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
  api_destroy(L, child);
  for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
    Instance *item = api_to_instance(L, -1);
    if (item->transient && class_has(item->class, CLASS_CREATABLE)) side_unlock(process_current()->editor, item);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
}

static int l_clear_all_children(lua_State *L) {
  const Instance *parent = api_self(L, CLASS_INSTANCE);
  for (Instance *child = api_next(parent, parent, false), *next; child; child = next) {
    budget_check(L);
    next = api_next(child, parent, false);
    if (class_has(child->class, CLASS_CREATABLE)) clear_child(L, child);
  }
  return 0;
}

static int l_keep(lua_State *L) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  if (process_is_tool(process_current())) return luaL_error(L, "a tool has no Keep: what it commits is kept");
  instance_each_within (item, instance)
    if (item->transient && (!class_has(item->class, CLASS_CREATABLE) || !item->maker))
      return luaL_error(L, "%s belongs to the host, and cannot be kept", item->name->bytes);
  Problem problem;
  if (!saved_text_allows_keep(instance, &problem)) return luaL_error(L, "%s", problem.message);
  world_keep(instance);
  return 0;
}

// Steps through the children or the descendants that the process can see.
static const Instance *next_seen(lua_State *L, const Instance *at, const Instance *root, bool deep) {
  budget_check(L);
  return api_next(at, root, deep);
}

static int push_list(lua_State *L, bool deep) {
  const Instance *root = api_self(L, CLASS_INSTANCE);
  lua_Integer count = 0;
  lua_newtable(L);
  for (const Instance *at = root; (at = next_seen(L, at, root, deep));) {
    api_push_instance(L, at);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int l_get_children(lua_State *L) { return push_list(L, false); }
static int l_get_descendants(lua_State *L) { return push_list(L, true); }

typedef struct {
  const Text *name;
  ClassId class, bases[2];
} Wanted;

static bool is_wanted(const Instance *instance, Wanted wanted) {
  return instance->name == wanted.name || instance->class == wanted.class ||
         (wanted.bases[0] && instance_is_a(instance, wanted.bases[0])) ||
         (wanted.bases[1] && instance_is_a(instance, wanted.bases[1]));
}

static Wanted by_name(lua_State *L) { return (Wanted){.name = api_check_text(L, 2)}; }
static Wanted by_class(lua_State *L) { return (Wanted){.class = class_named(luaL_checkstring(L, 2))}; }

// Roblox's superclasses that the class table lacks, or has with fewer classes under them.
static const struct {
  const char *name;
  ClassId bases[2];
} superclasses[] = {
    {"Object", {CLASS_INSTANCE}},
    {"Script", {CLASS_SCRIPT, CLASS_LOCAL_SCRIPT}},
    {"FormFactorPart", {CLASS_PART, CLASS_WEDGE_PART}},
    {"WorldRoot", {CLASS_WORKSPACE}},
    {"ServiceProvider", {CLASS_DATA_MODEL}},
    {"BevelMesh", {CLASS_BLOCK_MESH, CLASS_CYLINDER_MESH}},
    {"GuiBase", {CLASS_ADORNMENT, CLASS_GUI_BASE_2D}},
    {"UIBase", {CLASS_UI_COMPONENT}},
    {"UILayout", {CLASS_UI_LAYOUT}},
    {"SurfaceGuiBase", {CLASS_SURFACE_GUI}},
    {"GuiLabel", {CLASS_TEXT_LABEL, CLASS_IMAGE_LABEL}},
    {"GuiBase3d", {CLASS_ADORNMENT}},
    {"InstanceAdornment", {CLASS_SELECTION_BOX}},
    {"PartAdornment", {CLASS_HANDLES, CLASS_ARC_HANDLES}},
    {"HandlesBase", {CLASS_HANDLES, CLASS_ARC_HANDLES}},
};

static Wanted by_base(lua_State *L) {
  const char *name = luaL_checkstring(L, 2);
  ClassId class = class_named(name);
  for (size_t i = 0; i < COUNT_OF(superclasses) && (!class || class == CLASS_SCRIPT); i++)
    if (strcmp(superclasses[i].name, name) == 0)
      return (Wanted){.bases = {superclasses[i].bases[0], superclasses[i].bases[1]}};
  return (Wanted){.bases = {class}};
}

static int find_below(lua_State *L, Wanted (*read)(lua_State *), bool deep) {
  const Instance *root = api_self(L, CLASS_INSTANCE), *at = root;
  Wanted wanted = read(L);
  do at = next_seen(L, at, root, deep);
  while (at && !is_wanted(at, wanted));
  api_push_instance(L, at);
  return 1;
}

static int find_above(lua_State *L, Wanted (*read)(lua_State *)) {
  const Instance *at = api_parent(api_self(L, CLASS_INSTANCE));
  Wanted wanted = read(L);
  while (at && !is_wanted(at, wanted)) at = api_parent(at);
  api_push_instance(L, at);
  return 1;
}

static bool push_named_child(lua_State *L) {
  Instance *parent = api_self(L, CLASS_INSTANCE);
  size_t length;
  const char *name = dialect_check_text(L, 2, &length);
  api_push_instance(L, api_find_child(parent, name, length));
  return !lua_isnil(L, -1);
}

static int l_find_first_child(lua_State *L) {
  bool deep = lua_toboolean(L, 3);
  return push_named_child(L) || !deep ? 1 : find_below(L, by_name, true);
}

static int l_find_first_descendant(lua_State *L) { return find_below(L, by_name, true); }
static int l_find_first_child_of_class(lua_State *L) { return find_below(L, by_class, false); }
static int l_find_first_child_which_is_a(lua_State *L) { return find_below(L, by_base, lua_toboolean(L, 3)); }
static int l_find_first_ancestor(lua_State *L) { return find_above(L, by_name); }
static int l_find_first_ancestor_of_class(lua_State *L) { return find_above(L, by_class); }
static int l_find_first_ancestor_which_is_a(lua_State *L) { return find_above(L, by_base); }

static int await_child(lua_State *L, double seconds);

static int after_waiting(lua_State *L, int status, lua_KContext context) {
  (void)status;
  (void)context;
  if (lua_gettop(L) > 3 || push_named_child(L) || !lua_isnil(L, 3)) return 1;
  const char *warning = lua_pushfstring(L, "Infinite yield possible on %s:WaitForChild(\"%s\")",
                                        instance_full_name(api_to_instance(L, 1))->bytes, lua_tostring(L, 2));
  process_print(process_current(), warning, strlen(warning), true);
  return await_child(L, INFINITY);
}

static int await_child(lua_State *L, double seconds) {
  lua_settop(L, 3);
  Signal arrival = {api_to_instance(L, 1)->id, EVENT_CHILD_NAMED, api_check_text(L, 2)};
  signal_await(arrival, scheduler_park(L, seconds));
  return lua_yieldk(L, 0, 0, after_waiting);
}

static int l_wait_for_child(lua_State *L) {
  lua_settop(L, 3);
  return push_named_child(L) ? 1 : await_child(L, luaL_optnumber(L, 3, PATIENCE_SECONDS));
}

static int l_is_a(lua_State *L) {
  const Instance *instance = api_self(L, CLASS_INSTANCE);
  lua_pushboolean(L, is_wanted(instance, by_base(L)));
  return 1;
}

static int push_is_under(lua_State *L, const Instance *inner, const Instance *outer) {
  lua_pushboolean(L, inner && outer && local_is_within(actor->side, api_parent(inner), outer));
  return 1;
}

static const Instance *optional_instance(lua_State *L, int index) {
  return lua_isnil(L, index) ? NULL : api_check_instance(L, index, CLASS_INSTANCE);
}

static int l_is_descendant_of(lua_State *L) {
  const Instance *instance = api_self(L, CLASS_INSTANCE);
  return push_is_under(L, instance, optional_instance(L, 2));
}

static int l_is_ancestor_of(lua_State *L) {
  const Instance *instance = api_self(L, CLASS_INSTANCE);
  return push_is_under(L, optional_instance(L, 2), instance);
}

static int l_get_full_name(lua_State *L) {
  const Text *name = instance_full_name(api_self(L, CLASS_INSTANCE));
  lua_pushlstring(L, name->bytes, name->length);
  return 1;
}

static int get_class_name(lua_State *L) {
  lua_pushstring(L, classes[api_self(L, CLASS_INSTANCE)->class].name);
  return 1;
}

// clang-format off
const ApiType api_instance = {
    .name = "Instance",
    .functions = (const ApiMember[]){
        {"new", l_new, "(className: string, parent: Instance?): Instance", "Makes an instance of that class."},
        {0}},
    .getters = (const ApiMember[]){{"ClassName", get_class_name, "string", "The name of its class."}, {0}},
    .methods = (const ApiMember[]){
        {"Clone", l_clone, "(): self", "A deep copy with no parent, or nil if it is not Archivable. References within it move to the copies. A tool's copy of something in the workspace is not Locked, and lacks what the tool could not commit."},
        {"Destroy", l_destroy, "()", "Removes it and its descendants for good. Properties stay readable."},
        {"ClearAllChildren", l_clear_all_children, "()", "Destroys its children. Roblox code may give the unsaved ones a Parent again."},
        {"Keep", l_keep, "()", "Saves it and its descendants with the world, and lets them outlive the service that made them."},
        {"GetChildren", l_get_children, "(): Instance[]", "Its children, in the order in which they came."},
        {"GetDescendants", l_get_descendants, "(): Instance[]", "All that is under it, parents first."},
        {"FindFirstChild", l_find_first_child, "(name: string, recursive: boolean?): Instance?", "The first child of that name."},
        {"FindFirstDescendant", l_find_first_descendant, "(name: string): Instance?", "The first descendant of that name."},
        {"FindFirstChildOfClass", l_find_first_child_of_class, "(className: string): Instance?", "The first child of exactly that class."},
        {"FindFirstChildWhichIsA", l_find_first_child_which_is_a, "(className: string, recursive: boolean?): Instance?", "The first child of that class or one derived from it."},
        {"FindFirstAncestor", l_find_first_ancestor, "(name: string): Instance?", "The nearest ancestor of that name."},
        {"FindFirstAncestorOfClass", l_find_first_ancestor_of_class, "(className: string): Instance?", "The nearest ancestor of exactly that class."},
        {"FindFirstAncestorWhichIsA", l_find_first_ancestor_which_is_a, "(className: string): Instance?", "The nearest ancestor of that class or one derived from it."},
        {"WaitForChild", l_wait_for_child, "(name: string): Instance\n(name: string, timeout: number): Instance?", "The child of that name, waiting for one if need be. Without a timeout it warns after 5 seconds."},
        {"IsA", l_is_a, "(className: string): boolean", "Whether it is of that class or one derived from it."},
        {"IsDescendantOf", l_is_descendant_of, "(ancestor: Instance): boolean", "Whether it is under that instance."},
        {"IsAncestorOf", l_is_ancestor_of, "(descendant: Instance): boolean", "Whether that instance is under it."},
        {"GetFullName", l_get_full_name, "(): string", "Its ancestors' names and its own, joined by dots."},
        {0}},
};
// clang-format on

static int l_get_service(lua_State *L) {
  Instance *game = api_self(L, CLASS_DATA_MODEL);
  const char *name = luaL_checkstring(L, 2);
  if (!class_named(name) && offline_push_service(L, name)) return 1;
  // A place has Folders that stand in for the services that Blockyard lacks.
  const Instance *service = class_named(name) ? NULL : instance_find_child(game, name, strlen(name));
  if (!service) service = world_service(check_class_with(L, 2, CLASS_FIXED, "a service"));
  if (!process_sees(process_current(), service))
    return luaL_error(L, "a tool cannot see %s", classes[service->class].name);
  api_push_instance(L, service);
  return 1;
}

static int l_find_service(lua_State *L) {
  api_self(L, CLASS_DATA_MODEL);
  ClassId class = class_named(luaL_checkstring(L, 2));
  if (class && class_has(class, CLASS_FIXED))
    api_push_instance(L, world_service(class));
  else
    push_named_child(L);
  return 1;
}

static int l_is_loaded(lua_State *L) {
  api_self(L, CLASS_DATA_MODEL);
  const Process *keeper = process_is_local(process_current()) ? keeper_of(process_current()) : NULL;
  return give_boolean(L, !keeper || keeper->has_loaded);
}

static int l_remove_loading_screen(lua_State *L) {
  api_self(L, CLASS_REPLICATED_FIRST);
  return 0;
}

const ApiType api_replicated_first = {
    .name = "ReplicatedFirst",
    .methods =
        (const ApiMember[]){{"RemoveDefaultLoadingScreen", l_remove_loading_screen, "()",
                             "Does nothing: the page's own loading screen has gone before any LocalScript starts."},
                            {0}},
};

const ApiType api_data_model = {
    .name = "DataModel",
    .methods =
        (const ApiMember[]){
            {"GetService", l_get_service, "(className: string): Instance", "The service of that class."},
            {"IsLoaded", l_is_loaded, "(): boolean",
             "False only in ReplicatedFirst's LocalScripts, until Loaded fires."},
            {"FindService", l_find_service, "(className: string): Instance?", "The same, or nil if there is none."},
            {0}},
};

// Reading instances. Every write goes through world.h. An Instance pointer is good until the next world_collect,
// unless the instance is in the game or held; anything longer-lived keeps an Id.
#pragma once
#include "base/actor.h"
#include "index/index.h"
#include "world/field.h"

// Where an instance is, which decides who can see it. From ZONE_WORKSPACE on it is in the game.
typedef enum {
  ZONE_DETACHED,
  ZONE_GUI,       // under a tool's Gui
  ZONE_WORKSPACE, // seen by all, and its parts are indexed
  ZONE_SHARED,    // seen by tools: game, Players, ReplicatedStorage, Lighting and the other services
  ZONE_SERVER,    // ServerStorage and ServerScriptService
  ZONE_RECORDS,   // Persons and the packs' saved folders
} Zone;

enum { TREE_DEPTH_LIMIT = 200, HOLD_BITS = 19, MOST_HOLDS = (1 << HOLD_BITS) - 1 };

typedef struct Instance {
  Id id;
  struct Instance *parent, *first_child, *next_sibling;
  struct Instance *previous_sibling; // the first child's is the last child
  struct Instance *next_in_bucket;
  Text *name;
  struct Extras *extras; // every field that has no place below
  UserId owner;
  MakerId maker; // 0 once a player has committed it
  uint32_t rank; // in a page: counts up in the order in which the server has placed instances
  uint32_t holds : HOLD_BITS, zone : 3, depth : 8;
  uint32_t local : 1;    // a LocalScript made it, and only its `owner` has it: see local.h
  uint32_t personal : 1; // it is, or last was, a PlayerGui or a PlayerScripts or inside one. It is not `public`
  uint16_t class;
  uint16_t switches : 10; // the common boolean properties: see instance_is_on
  uint16_t is_part : 1;
  uint16_t destroyed : 1;
  uint16_t transient : 1; // it is not saved, and goes when its maker stops
  uint16_t public : 1;    // where it is in the game, or last was, tools can see it
  uint16_t watched : 1;   // a script has connected to one of its signals
  uint16_t is_queued : 1; // it may be garbage, and waits for world_collect
} Instance;

typedef struct {
  Instance instance;
  IndexEntry entry; // CFrame, Size and Shape
  float transparency;
  uint16_t material;
  uint8_t color[3];
} Part;

static inline bool instance_is_a(const Instance *instance, ClassId base) { return class_is_a(instance->class, base); }
static inline bool instance_is_group(const Instance *instance) {
  return instance->class == CLASS_MODEL || instance->class == CLASS_FOLDER;
}
static inline bool instance_in_game(const Instance *instance) { return instance->zone >= ZONE_WORKSPACE; }
static inline bool instance_is_saved(const Instance *instance) {
  return instance_in_game(instance) && !instance->transient;
}
static inline Id instance_id(const Instance *instance) { return instance ? instance->id : 0; }
// The instance itself or its closest ancestor that is not transient, or NULL.
static inline const Instance *instance_nearest_saved(const Instance *instance) {
  while (instance && instance->transient) instance = instance->parent;
  return instance;
}

// For an instance that `is_part`.
static inline const Solid *instance_solid(const Instance *part) { return &((const Part *)part)->entry.solid; }
static inline Instance *instance_of_entry(const IndexEntry *entry) {
  return (Instance *)((const char *)entry - offsetof(Part, entry));
}

// The field's value, or its default. A property must be one of the instance's class; it may be a view.
Value instance_get(const Instance *instance, Field field);
static inline Value instance_property(const Instance *instance, PropertyId id) {
  return instance_get(instance, field_of(id));
}
bool instance_is_on(const Instance *instance, PropertyId property);
// What an INSTANCE property points at, if that still exists.
Instance *instance_referent(const Instance *instance, PropertyId property);

// Visits every stored field that differs from its default, and a part's CFrame and Size, but not Parent.
// Attributes and tags come in the order in which they were first set. The visitor must not change the instance.
typedef void (*FieldVisitor)(Field field, const Value *value, void *context);
void instance_each_field(const Instance *instance, FieldVisitor visit, void *context);
// False once it has FIELDS_PER_INSTANCE attributes, tags and timers, and this would be one more.
bool instance_has_room_for(const Instance *instance, Field field);
int instance_room(const Instance *instance);
// The field_weight of all its fields.
size_t instance_weight(const Instance *instance);

// The next instance of the subtree at `root`, parents first, or NULL. `instance_after` skips the descendants.
Instance *instance_next(const Instance *instance, const Instance *root);
Instance *instance_after(const Instance *instance, const Instance *root);

// The bodies must not move or destroy what they walk. `instance_each_within` starts with the root itself.
#define instance_each_child(child, parent)                                                                             \
  for (Instance *child = (parent)->first_child; child; child = child->next_sibling)
#define instance_each_within(item, root)                                                                               \
  for (Instance *item = (Instance *)(root); item; item = instance_next(item, root))

// These two change the order of children, and tell no observer. They are for a replica. Sorting keeps ties in order.
void instance_move_last(Instance *child);
void instance_sort_children(Instance *parent, uint32_t (*order_of)(const Instance *child));

// How many levels of descendants it has.
int instance_height(const Instance *root);
// Whether `instance` is `root` or under it.
bool instance_is_within(const Instance *instance, const Instance *root);
Instance *instance_find_child(Instance *parent, const char *name, size_t length);
Instance *instance_find_child_of_class(const Instance *parent, ClassId class);
// The Player that the instance is, or is under; else NULL.
Instance *instance_player(const Instance *instance);
// Whether the page of that Player is sent the instance, or was while the instance was in the game.
bool instance_reaches(const Instance *instance, const Instance *player);
// The Model with a Humanoid that the instance is, or is in; else NULL.
Instance *instance_character(const Instance *instance);
// The same, but only a body that is in play: an unsaved figure, as each player's is, or a creature's. A name tag or a
// statue that came in a file is none.
Instance *instance_living_body(const Instance *instance);
// The dotted path without `game`, as a temporary.
Text *instance_full_name(const Instance *instance);

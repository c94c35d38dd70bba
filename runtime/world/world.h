// The one world of this process: making, changing and destroying instances, and telling observers of each change.
// Nothing here asks who may do what. That is the ladder's job, and the bindings'.
#pragma once
#include "world/instance.h"

// Ids below this are those of the fixed instances, the same in every world.
enum { FIRST_SERIAL = 256 };

typedef enum {
  CHANGE_SET,     // `field` went from `before` to `after`. For Parent, it follows any REMOVEs and precedes any ADDs
  CHANGE_ADD,     // the instance has entered the game; one change per instance, parents first
  CHANGE_REMOVE,  // it is about to leave the game, still whole; one per instance, in the reverse order of ADDs
  CHANGE_KEEP,    // it was transient and now is not; one per instance, parents first
  CHANGE_DESTROY, // it is about to be destroyed; one per instance, before any other change that this causes.
  // Also when a `watched` instance is collected, and then it is `destroyed` already
} ChangeKind;

typedef struct {
  ChangeKind kind;
  Instance *instance;
  Author author;
  bool in_game;      // false for what happens outside the game, and for a SET of Parent that enters or leaves it
  bool is_motion;    // a SET of a moving pose, which is neither saved nor sent exactly: see motion.h
  bool is_simulated; // physics has set a part's CFrame or BuiltCFrame: no history is written, and no signal fires
  Field field;
  Value before, after;
  Zone zone_before; // for a SET of Parent
} Change;

// Called inside each change, in the order of registering. An observer must not change the world.
typedef void (*WorldObserver)(const Change *change);
void world_observe(WorldObserver observer);

// Most changes are of a few routine kinds, which few observers care about. A block is a part of a class that does
// nothing but stand there: a Part, a WedgePart, a CornerWedgePart or a TrussPart.
enum {
  ROUTINE_NONE = 0,
  ROUTINE_NAMED = 1,     // a SET of an attribute, a tag or a timer, of any instance in the game
  ROUTINE_POSE = 2,      // a SET of the CFrame of a block in the game
  ROUTINE_PROPERTY = 4,  // a SET of any other of its properties, except Parent
  ROUTINE_PARENT = 8,    // a SET of a block's Parent, in the game or not
  ROUTINE_PRESENCE = 16, // a block's ADD, REMOVE, KEEP or DESTROY
  ROUTINE_OUTSIDE = 32,  // any other SET, of a block that is not in the game
  ROUTINE_ALL = 63,
};
// As world_observe, but of the routine changes it is told only those kinds.
void world_observe_for(WorldObserver observer, unsigned routines);
void world_unobserve(WorldObserver observer);

// Opens a world that holds only the fixed instances. Closing frees all, silently; serial numbers go on growing.
void world_open(void);
void world_close(void);
// Adds what a fresh world holds: the baseplate and the spawn.
void world_furnish(void);

Instance *world_find(Id id);
// `game`, the workspace or a service, by its CLASS_FIXED class.
static inline Instance *world_service(ClassId class) { return world_find(class); }
Id world_next_id(void);
void world_skip_ids_below(Id next);
size_t world_instance_count(void);

// A new detached instance of the actor's making, with default fields, no owner, and `transient` off. Unless it is
// parented or held by the next world_collect, that frees it.
Instance *world_create(ClassId class);
// The same under a given serial number, for loading and undo. It takes the place of a destroyed or detached instance
// with that number; NULL if there is one in the game.
Instance *world_recreate(Id id, ClassId class);

// Stores a value of the field's own type as it is, unless it is already there. Not for Parent or a view.
void world_set(Instance *instance, Field field, Value value);
static inline void world_set_property(Instance *instance, PropertyId id, Value value) {
  world_set(instance, field_of(id), value);
}

// For motion.c: as world_set, for the CFrame or BuiltCFrame of a part in the workspace, but the change `is_simulated`.
void world_set_simulated(Instance *part, PropertyId property, const CFrame *pose);

// Fails if the value is an instance of a class that the field cannot refer to.
bool world_can_refer(Field field, const Value *value, Problem *problem);

// Fails for a cycle, too deep a tree, and a fixed or destroyed instance. `parent` may be NULL.
bool world_can_parent(const Instance *instance, const Instance *parent, Problem *problem);
// Makes it the last child. The move must be one that world_can_parent allows.
void world_set_parent(Instance *instance, Instance *parent);

// Detaches the subtree and takes it apart. Fields stay readable for as long as something holds the instance.
void world_destroy(Instance *root);
// The same, but the subtree stays in one piece, so that a handler which runs later can still look inside it.
void world_destroy_whole(Instance *root);
// Makes every instance of the subtree saved.
void world_keep(Instance *root);
// Makes that actor the instance's maker, and charges it for the instance. NULL is the host. The host pays for the
// fields that the instance has by now.
void world_give_to(Instance *instance, const Actor *maker);

// A detached tree lives while any of its instances is held. A count that reaches MOST_HOLDS stays there, so that it
// cannot wrap round to 0, and that instance is kept until the world closes.
static inline void world_hold(Instance *instance) {
  if (instance->holds < MOST_HOLDS) instance->holds++;
}
void world_release(Instance *instance);
// Frees the detached trees that nothing holds. world_garbage says how many might be.
void world_collect(void);
size_t world_garbage(void);

// A request, sorted out into what it would do. The rungs read it, and plan_apply carries it out.
#pragma once
#include "edit/ladder.h"
#include "world/joints.h"

typedef struct {
  const Edit *edit;
  Instance *instance;
  Instance *parent; // for a move: the one asked for, or the folder that it is filed under
  int depth;        // for a move: where it ends up, or past TREE_DEPTH_LIMIT for a cycle
  size_t order;
} Step;

typedef Array(Step) Steps;
typedef InstanceArray Instances;

typedef struct Plan {
  const Request *request;
  Steps sets;            // every field but Parent
  Steps moves;           // new Parents, for new instances too
  Steps removals;        // Parent set to nil
  Instances targets;     // instances of the world that it changes, moves, destroys or adds to
  Instances descendants; // of the removals, with which they go
  Instances created;     // every instance that it brings into the world
  Instances settled;     // parts that physics had moved, and that count as placed where they end up: see built.h
  Id gone;               // a target or a parent that is not in the world
  size_t touched;        // how many different instances it edits
} Plan;

Plan plan_request(const Request *request);
void plan_free(Plan *plan);

// Whether the instance is the requester's own, not yet in the world.
bool plan_is_own(const Request *request, const Instance *instance);
// Whether it is in the game, where tools can see it. Takes NULL too.
bool plan_is_present(const Instance *instance);
// The parent that a change record would name: the nearest ancestor that is saved.
Id plan_saved_parent(const Instance *instance);
// Whether parenting to it means "at the top", where the host files a block under its owner's folder.
bool plan_is_top_level(const Instance *parent);
// Whether it stands by itself, as parts, models and folders do. A sign or a light is an extra of its parent's.
bool plan_is_block(const Instance *instance);
// The folder for a player's block that has lost its parent, made if it is missing. NULL for any other instance.
Instance *plan_home_for(const Instance *instance);
// Whether a script put it into a player's new instance, with which it then goes when that is taken back. `is_later`
// says whether it was made after that one.
bool plan_is_script_extra(const Instance *instance, bool is_later);

void plan_apply(Plan *plan);

// From undo.c: the changes made between these two calls become a step of the editor's history.
void undo_begin_step(Editor *editor);
void undo_end_step(const Plan *plan);

// Tells motion from edits. A part is moving once one script has set its CFrame at two moments close together, and rests
// when that stops. Its changes in between are marked `is_motion`, and count as one when the motion ends. A model's
// WorldPivot is treated alike, as PivotTo sets it too. Only a server turns this on. What physics moves is motion
// everywhere.
#pragma once
#include "base/list.h"
#include "world/world.h"

#define MOTION_REST_SECONDS 0.3

typedef struct {
  Link by_time;
  Instance *instance;
  Author author;
  double began_at, moved_at; // when it had the pose `from`, and when it got its latest
  double jumped_at;          // when it last made a step so long that it counts as a teleport
  float step;                // the length of the latest, in studs
  bool is_moving;            // false while it has been set only once
  bool is_simulated;         // physics has moved it, so the motion is nobody's, and no history
  double looked_at;
  bool is_trespassing; // this and `looked_at` are for physics/fallen.c to use
  bool has_checkpoint; // the store has written a pose other than `from`
  uint64_t version;    // motion_version at its latest move
  size_t slot;         // for the hooks to use
  CFrame from;         // the last pose that was not motion
} Mover;

typedef struct {
  double (*now)(void); // seconds, which stand still within a tick
  // These two are called inside a change, and must not change the world.
  void (*began)(Mover *mover), (*ended)(Mover *mover);
} MotionHooks;

// Sets the clock of what physics moves, for when there are no hooks.
void motion_use_clock(double (*clock)(void));

void motion_open(const MotionHooks *hooks);
// Ends all motion first.
void motion_close(void);

// The store sets this. It is called as a motion ends, before the change that ends it is made.
extern void (*motion_on_end)(const Mover *mover);

// Moves a part of the workspace as physics does: it is motion from the first step, and never history. The part
// remembers in BuiltCFrame where it was last put. The pose must be finite. Do not call this from an observer.
void motion_simulate(Instance *part, const CFrame *pose);

// Ends the motion of all that has come to rest. Call it at the end of each tick, before the changes are saved.
void motion_tick(void);
// When motion_tick next has work; INFINITY if nothing moves.
double motion_next_work(void);
void motion_end_by(const Text *pack);

bool motion_is_moving(const Instance *instance);
// Grows with each move.
uint64_t motion_version(void);
// The list of Movers, with the one that has stood longest first.
extern Link movers;

static inline Field motion_field(const Instance *instance) {
  return field_of(instance->is_part ? PROP_CFRAME : PROP_WORLD_PIVOT);
}

// For world.c, which calls the first before it sets a pose in the game, and learns whether that is motion.
extern const MotionHooks *motion_hooks;
bool motion_note(const Change *change);
// Called after a part's CFrame is set. A pose that a script gives it is its new built pose.
void motion_placed(Instance *part);
void motion_end(const Instance *instance);

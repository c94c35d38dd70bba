// What physics knows of one part. Only a part that is awake, is to wake, is held or is near an awake one has a Piece.
#pragma once
#include "base/list.h"
#include "base/memory.h"
#include "physics/engine.h"
#include "world/matter.h"
#include "world/simulation.h"

typedef struct {
  Vec3 centre, half;
} Box;

// A stranger's part that was put inside a piece, and how far in it may be without pushing. That may be INFINITY.
typedef struct {
  Id part;
  float depth;
} Intruder;

typedef struct Piece {
  Instance *part;
  struct Assembly *assembly; // while it is awake
  EngineBody *scenery;       // while it is not, but is near something that is
  CFrame offset;             // from the first piece of its assembly
  Matter matter;             // these six are read when it enters the engine
  uint32_t group_mask;
  uint8_t group;
  bool is_solid, is_driven;
  bool is_loose; // as simulation_takes says
  bool stays;    // it could not wake, and a passing body does not try again
  int holds;
  uint64_t entered_at;       // the step at which it entered the engine
  uint64_t needed_at;        // the last step at which it was near something awake
  Array(Intruder) intruders; // while it is awake

  // What it is to wake with.
  Twist velocity;
  bool has_set_linear, has_set_angular; // a script chose that, so it goes for the whole assembly
  Vec3 impulse, turning_impulse;        // at its centre
  Vec3 central_impulse;                 // at its assembly's centre of mass

  Link in_queue; // of those that are to wake
  Link by_need;  // of all that are not awake, the longest unneeded first
} Piece;

// Counts the engine's steps.
extern uint64_t physics_step;

Piece *piece_find(const Instance *part);
// Makes one if the part has none.
Piece *piece_for(Instance *part);
// It must not be awake.
void piece_free(Piece *piece);

// Takes it out of the scenery, and reads its part again, for an assembly's body.
EngineShape piece_take_shape(Piece *piece);
// Says that its assembly has ended.
void piece_stop(Piece *piece);

void piece_forget_motion(Piece *piece);
// About how far its centre of mass is from its nearest face.
float piece_inner_radius(const Piece *piece);

// Puts a piece that is not awake into the engine, or keeps it there for a while longer.
void piece_need_as_scenery(Piece *piece);
// After its part has moved.
void piece_move_scenery(Piece *piece);
void piece_drop_scenery(Piece *piece);

// Frees those that have had no use for a while, or for any time at all.
void pieces_expire(bool at_once);
void pieces_close(void);

// A Map's key for two parts, in either order.
static inline uint64_t pair_key(Id a, Id b) { return (a < b ? a : b) * 0x9E3779B97F4A7C15U + (a < b ? b : a); }

Box box_around(const Solid *solid);
Box box_union(Box a, Box b);
// Visits the index's entries that reach into the box, or to within `margin` of it.
void box_each_part(Box box, float margin, IndexVisitor visit, void *context);

// Rays and overlaps among the parts of the workspace, as committed.
#pragma once
#include "world/instance.h"

// A zeroed or NULL Query takes every part but those with CanQuery and CanCollide both off.
typedef struct {
  bool solid_only;  // take only parts with CanCollide
  bool takes_built; // also take players' visible parts whatever their CanQuery, so that none is safe from a click
  // Says whether a part counts. NULL takes all. Like a QueryVisitor, it must not change the world.
  bool (*accept)(const Instance *part, void *context);
  void *context;
  float tolerance; // for overlaps: studs by which a part may reach in and still not count. Flush faces never count
} Query;

// Takes a result, and says whether to go on. Results come in no set order. `context` is the caller's, not the Query's.
typedef bool (*QueryVisitor)(Instance *part, void *context);

// The nearest part along a unit direction, or NULL. A part that contains the origin is not hit.
Instance *query_raycast(const Query *query, Vec3 origin, Vec3 direction, float range, SolidHit *hit);
// Parts whose own (turned) boxes overlap the box, or the ball.
void query_box(const Query *query, const CFrame *frame, Vec3 size, QueryVisitor found, void *context);
void query_ball(const Query *query, Vec3 centre, float radius, QueryVisitor found, void *context);
// Parts whose true shapes overlap the solid's.
void query_solid(const Query *query, const Solid *solid, QueryVisitor found, void *context);

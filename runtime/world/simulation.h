// How the layers below runtime/physics/ reach it. A loose part is one that is not Anchored.
#pragma once
#include "world/instance.h"

#define FASTEST_BODY 2000.0F // studs a second
#define FASTEST_SPIN 180.0F  // radians a second

typedef struct {
  Vec3 linear;  // studs a second
  Vec3 angular; // radians a second, about the world's axes
} Twist;

// None of these changes the world, so an observer may call them. Each does nothing to a part that is not simulated.
typedef struct {
  // That of the part's centre. It is zero while the part sleeps.
  Twist (*velocity)(const Instance *part);
  // Sets that of the whole assembly. NULL keeps what it has.
  void (*set_velocity)(Instance *part, const Vec3 *linear, const Vec3 *angular);
  // Applies an impulse at a point of the world, or at the assembly's centre of mass if `at` is NULL, and an angular
  // one.
  void (*push)(Instance *part, Vec3 impulse, const Vec3 *at, Vec3 angular);
  // While a part is held, its assembly stands still as if anchored. Holds are counted, and end when the part leaves.
  void (*hold)(Instance *part, bool is_held);
  // Says that the part's welds or joints have changed. Its assembly is built again at the next tick, and wakes.
  void (*disturb)(Instance *part);
  // For the host.
  void (*open)(void), (*close)(void), (*tick)(double now);
  bool (*is_busy)(void);
} Simulation;

// NULL in a page, where nothing is simulated.
extern const Simulation *simulation;
// Set only in a page: how fast a part seems to be going, by the poses that have come.
extern Twist (*simulation_estimate)(const Instance *part);

// Whether the part would fall if nothing were welded to it: it is loose, in the workspace, and no character's.
bool simulation_takes(const Instance *part);

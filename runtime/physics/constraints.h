// Constraints and movers. A part that is not awake counts as anchored.
#pragma once
#include "physics/assembly.h"
#include "world/world.h"

// Call this for each change that physics did not make itself.
void constraints_observe(const Change *change);
// Visits the parts that constraints join to this one, which wake with it.
void constraints_each_neighbour(const Instance *part, void (*visit)(Instance *neighbour));
// The assembly's body is about to go, so this takes its constraints out of the engine.
void constraints_detach(Assembly *assembly);
// The part has woken, or has stopped while its neighbours may be awake. This puts its constraints into the engine anew.
void constraints_attach(const Instance *part);
// Whether a constraint stops two parts from colliding.
bool constraints_part(const Instance *a, const Instance *b);
// Call this before each step of the engine.
void constraints_step(void);
void constraints_close(void);

typedef struct {
  float speed, torque;
} HingeDrive;

// Runs a hinge whose ActuatorType is None as a motor, until the next call. The speed is that of Attachment1 about the X
// axis of Attachment0. With no torque it turns freely again.
void joint_drive_hinge(const Instance *hinge, float radians_per_second, float max_torque);
HingeDrive joint_hinge_drive(const Instance *hinge);

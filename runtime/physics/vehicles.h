// Drives the wheels of each VehicleSeat that is awake, by its controls, and brakes them while those are let go.
#pragma once
#include "world/world.h"

// Call this for each part that wakes.
void vehicles_note_awake(const Instance *part);
// Wakes a seat whose controls are worked.
void vehicles_observe(const Change *change);
// Call the first once a tick, when all that is due has woken, and the second before each step of the engine.
void vehicles_tick(void);
void vehicles_step(void);
void vehicles_close(void);

// Which parts are awake, and which are in the engine as their scenery.
#pragma once
#include "physics/assembly.h"

// Wakes the part's assembly at the next tick, or as soon after as its owner's quota has room. If it is awake, it is
// built again, and keeps its speed.
void waking_disturb(Instance *part);
// Wakes, in the same way, what sleeps in and beside the box.
void waking_stir(Box box);
// The same, for the place where the assembly woke.
void waking_stir_origin(const Assembly *assembly);
void waking_put_to_sleep(Assembly *assembly);

// Before the steps of a tick that lasts that long: wakes what is due, and brings in the scenery that it may meet.
void waking_tick(double seconds);
bool waking_has_work(void);
void waking_close(void);

// The settings that a service has changed for its game, such as a player's speed or the time of day. They are not
// saved. When a service stops, each goes to the value of the running service that set it last, or else to what it was
// before any did. A value that someone else has set since then stays.
#pragma once
#include "process/process.h"

// Call it before the process assigns a property marked PROPERTY_REVERTS. It notes what to put back when the process
// stops.
void overrides_note(Process *process, const Instance *instance, PropertyId property, const Value *value);
void overrides_restore(Process *process);

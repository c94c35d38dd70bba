// A quicker way into the game than world_set_parent, for a page that is loading its first world.
#pragma once
#include "world/instance.h"

// Makes it the last child of a parent that is in the game. It must be new, and hold nothing. Observers are told only of
// its ADD, as they are for a descendant of what enters, so no script may be listening to the parent or its ancestors.
void world_enter(Instance *instance, Instance *parent);

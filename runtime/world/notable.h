// Nearly all of a large world is plain, anchored parts. As scripts start, several modules look for the rest: Scripts,
// Sounds, tags and loose parts. One walk of the tree serves them all.
#pragma once
#include "base/memory.h"
#include "world/instance.h"

typedef Array(Instance *) Notables;
// In the order of the tree. It is filled only while the host opens those modules, during which nothing is collected.
extern Notables notables;

void notables_find(void);
void notables_forget(void);

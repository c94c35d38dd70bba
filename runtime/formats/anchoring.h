// Keeps what stands in Roblox from collapsing here. Parts come in loose or anchored as the file has them, unless
// something that held them up cannot come with them.
#pragma once
#include "formats/builder.h"

// Call it once the items are placed and their references are set. It fills in the import's `anchoring`.
void anchoring_apply(Builder *builder);

// Whether a class that Blockyard lacks is one of Roblox's joints or movers.
bool anchoring_is_joint_class(const char *name);
// Anchors every part of the tree, except those of characters, and returns how many were loose.
size_t anchoring_fix_all(Instance *root);

// Sentences that say what was anchored and why, each ending in a newline. The caller frees them.
char *anchoring_describe(const Anchoring *anchoring);

// What packs need of each other: the `version` and the `dependencies` of their manifests.
#pragma once
#include "pack/pack.h"

// Orders two versions that manifest.lua has let through, as strcmp orders texts. A missing number counts as 0, and a
// version with a suffix, such as 1.0-beta, comes before the same numbers without one.
int version_compare(const char *a, const char *b);

// Whether every pack that this one depends on is loaded and new enough, and none of them leads back to it. The pack
// need not be loaded itself.
bool dependencies_are_met(const Pack *pack, Problem *problem);
// Whether this version of a pack is new enough for every loaded pack that depends on it.
bool dependencies_accept(const Pack *pack, Problem *problem);

// Reorders the loaded packs from index `first` on, no more than is needed for each to follow what it depends on.
// Their dependencies must be met.
void dependencies_sort(size_t first);

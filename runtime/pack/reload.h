// Replacing a running pack with what its folder now holds.
#pragma once
#include "pack/pack.h"

// Called once a reload is sure to happen, while the old pack still runs.
typedef void (*BeforeReload)(const Pack *old, const Pack *fresh);

// Reads the pack's folder again and, if all its code compiles, puts the new pack in its place, restarts what was
// running and frees the old one. Otherwise fails, and the old one runs on.
Pack *pack_reload(Pack *old, BeforeReload before, Problem *problem);

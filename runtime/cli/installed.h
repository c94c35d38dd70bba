// The packs installed in a world, under packs/, and the operator's list of trusted packs.
#pragma once
#include "cli/walk.h"
#include "pack/pack.h"

// Reads and adds each installed pack that is not loaded yet, in the order of installed_folders. Starts nothing.
// A bad pack is explained in the log and left out; this fails only if the world's own files cannot be read.
bool installed_load(const char *world_folder, Problem *problem);
// Appends the folder of each installed pack: those of installed-packs.txt in its order, and then any others by name.
// installing/records.lua writes that file, and describes it.
bool installed_folders(const char *world_folder, Paths *folders, Problem *problem);
// Takes from an installed pack, before it is added, the keys that the world has given to its other packs.
void installed_leave_keys(const char *world_folder, Pack *pack);

// Trust is given to a folder, installed or not, and never to a name that any pack could claim.
bool installed_trusts(const char *world_folder, const char *pack_folder);
// The lines of trusted-packs.txt, which trust.lua writes. A list that cannot be read trusts nothing.
Paths installed_trust_entries(const char *world_folder);
// Returns the pack's real path, or NULL if it is missing. A path within the world is made relative, so that a moved
// world or a backup keeps its trust. The caller frees it.
char *installed_trust_entry(const char *world_folder, const char *pack_folder);

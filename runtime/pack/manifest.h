// Reading a pack's tools.lua. It is a stranger's code, so it runs as a trial, and manifest.lua checks what it returns.
#pragma once
#include "pack/pack.h"

// Reads a manifest without loading the pack or running any other code of it. A NULL folder is the stock pack.
Pack *pack_read(const char *folder, Problem *problem);
// The same for a host that will load the pack with this trust. The place of an untrusted pack cannot appear, so it is
// left unread, and cannot hold the host up.
Pack *pack_read_to_load(const char *folder, bool is_trusted, Problem *problem);

// Fills in the widest `may`: "create", "destroy", "attributes", "tags" and "properties".
void manifest_grant_all(Rights *may);

// Whether the word "properties" in `may` stands for this property.
bool manifest_all_properties_grant(PropertyId id);

// If it is set, pack_read calls it for a folder after any manifest. It gives the pack its place, if the folder has one,
// and then a name if the pack has none. Without `wants_trees`, the place is empty.
extern bool (*pack_place_reader)(Pack *pack, bool wants_trees, Problem *problem);

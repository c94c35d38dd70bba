// Reloads a pack when one of its Lua files is saved.
#pragma once
#include "pack/pack.h"
#include <event2/event.h>

// Does nothing, and so lets the host sleep, unless a pack has a folder.
void reload_watch(struct event_base *base);
void reload_unwatch(void);

// Tells the log and the admins how it went. On success `pack` is freed, and its successor has its place on the list.
void reload_pack(Pack *pack);
// Loads and starts the packs that are installed or given, but not loaded.
bool reload_new(Problem *problem);
// Calls reload_new, after reloading each pack that has a folder and unloading those whose folder is gone.
bool reload_all(Problem *problem);

#pragma once
#include "pack/pack.h"

// A server sets these to the functions of store/store.h, so that a write can wait for the disk.
extern uint64_t (*data_store_mark)(void), (*data_store_saved)(void);

// The pack whose saved data a spec has: the one that it has chosen, or else the last to load, which is the one that it
// tests. Choosing NULL goes back to that.
const Pack *spec_pack(void);
void spec_choose_pack(const Pack *pack);

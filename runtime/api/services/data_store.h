#pragma once
#include <stdint.h>

// A server sets these to the functions of store/store.h, so that a write can wait for the disk.
extern uint64_t (*data_store_mark)(void), (*data_store_saved)(void);

#pragma once
#include "base/problem.h"

// After world_open: copies a world's database, as of one moment, into another folder, and checks all of the copy, which
// loads it. The world may be open in a running host, or on a disk that is full or read-only.
bool store_copy(const char *from_folder, const char *to_folder, Problem *problem);
// After world_open: loads the world from a temporary copy. Nothing is locked, and no change is saved.
bool store_load_copy(const char *folder, Problem *problem);

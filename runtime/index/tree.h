// Changing the index's tree.
#pragma once
#include "index/node.h"

void index_append(uint32_t node, const Item *item);
void index_insert(const Item *item);
void index_erase(uint32_t slot);
// Gives the entry in the slot new bounds, unless they belong elsewhere.
bool index_update_in_place(uint32_t slot, Bounds bounds);

// Makes the items, which it reorders, the descendants of an empty node.
void index_build(uint32_t node, Item *items, size_t count);

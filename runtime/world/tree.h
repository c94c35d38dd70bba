// Links between parents and children. Only world/ may use these, as none of them tells an observer.
#pragma once
#include "world/instance.h"

void tree_link(Instance *child, Instance *parent);
void tree_unlink(Instance *child);
void tree_rename(Instance *instance, Text *name);
// Frees the index of the children's names.
void tree_forget_names(struct Extras *extras);

// These walk a subtree as instance_next does, but backwards.
Instance *tree_last(const Instance *root);
Instance *tree_previous(const Instance *instance, const Instance *root);

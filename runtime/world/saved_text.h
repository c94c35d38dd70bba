// Limits the text that is saved with the world. Copies of a text share their memory but not their room on the disk, so
// the limits on memory do not bound it.
#pragma once
#include "base/setting.h"
#include "world/world.h"

extern const Setting saved_text_settings[];

// Each fails if the change would take an owner past the limit: setting a field, moving a tree into the game, and
// keeping a tree.
bool saved_text_allows_set(const Instance *instance, Field field, const Value *value, Problem *problem);
bool saved_text_allows_parent(const Instance *root, const Instance *parent, Problem *problem);
bool saved_text_allows_keep(const Instance *root, Problem *problem);

// The world calls these as it opens and closes.
void saved_text_open(void);
void saved_text_close(void);

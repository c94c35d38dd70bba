// Named groups of parts, and which of them collide. They last until the world closes, and are not saved.
#pragma once
#include "world/instance.h"

enum { COLLISION_GROUP_LIMIT = 32, DEFAULT_GROUP = 0, NO_GROUP = -1 };

// Returns NO_GROUP unless it is registered.
int collision_group_named(const char *name);
// NULL where there is none.
const char *collision_group_name(int group);
// A part whose group is not registered is in the default one.
int collision_group_of(const Instance *part);

// Returns false if there is no room for it. A new group collides with all.
bool collision_group_register(const char *name);
void collision_group_unregister(int group);
void collision_groups_set(int a, int b, bool collide);
bool collision_groups_collide(int a, int b);

// Grows with each change.
extern unsigned collision_groups_version;
void collision_groups_close(void);

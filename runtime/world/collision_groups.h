// Named groups of parts, and which of them collide. They are kept in the workspace's CollisionGroupData, in the bytes
// that Roblox's files have. So a place brings its own, pages have them too, and they go when their service stops.
#pragma once
#include "world/instance.h"

enum { COLLISION_GROUP_LIMIT = 32, GROUP_NAME_LIMIT = 100, DEFAULT_GROUP = 0, NO_GROUP = -1 };

typedef struct {
  char names[COLLISION_GROUP_LIMIT][GROUP_NAME_LIMIT + 1]; // empty where there is none
  uint32_t masks[COLLISION_GROUP_LIMIT];                   // a bit for each group that it collides with
} CollisionGroups;

const CollisionGroups *collision_groups(void);
// A temporary, for CollisionGroupData.
Value collision_groups_value(const CollisionGroups *groups);

// Returns NO_GROUP unless it is registered.
int collision_group_named(const char *name);
// A part whose group is not registered is in the default one.
int collision_group_of(const Instance *part);
bool collision_groups_collide(int a, int b);
// Whether the groups of two parts collide. Either may be NULL, for the default group.
bool collision_groups_meet(const Instance *a, const Instance *b);

void collision_groups_close(void);

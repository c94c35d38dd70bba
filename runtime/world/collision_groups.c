#include "world/collision_groups.h"
#include "base/memory.h"

unsigned collision_groups_version;

static char *names[COLLISION_GROUP_LIMIT];
static uint32_t passes_through[COLLISION_GROUP_LIMIT]; // a bit for each other group

const char *collision_group_name(int group) { return group == DEFAULT_GROUP ? "Default" : names[group]; }

int collision_group_named(const char *name) {
  for (int group = 0; group < COLLISION_GROUP_LIMIT; group++)
    if (collision_group_name(group) && strcmp(collision_group_name(group), name) == 0) return group;
  return NO_GROUP;
}

int collision_group_of(const Instance *part) {
  int group = collision_group_named(instance_property(part, PROP_COLLISION_GROUP).text->bytes);
  return group == NO_GROUP ? DEFAULT_GROUP : group;
}

bool collision_group_register(const char *name) {
  if (collision_group_named(name) != NO_GROUP) return true;
  int group = DEFAULT_GROUP + 1;
  while (group < COLLISION_GROUP_LIMIT && names[group]) group++;
  if (group == COLLISION_GROUP_LIMIT) return false;
  names[group] = must_strdup(name);
  collision_groups_version++;
  return true;
}

void collision_group_unregister(int group) {
  for (int other = 0; other < COLLISION_GROUP_LIMIT; other++) collision_groups_set(group, other, true);
  free(names[group]);
  names[group] = NULL;
  collision_groups_version++;
}

void collision_groups_set(int a, int b, bool collide) {
  if (collision_groups_collide(a, b) == collide) return;
  passes_through[a] ^= 1U << b;
  if (a != b) passes_through[b] ^= 1U << a;
  collision_groups_version++;
}

bool collision_groups_collide(int a, int b) { return !(passes_through[a] >> b & 1); }

void collision_groups_close(void) {
  for (int group = 0; group < COLLISION_GROUP_LIMIT; group++) collision_group_unregister(group);
}

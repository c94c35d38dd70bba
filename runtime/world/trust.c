// Whom each person trusts. A Person has a tag for each friend, with the friend's UserId in it.
#include "world/people.h"
#include <stdio.h>
#include <string.h>

static const char prefix[] = "trusts ";

static Field trust_tag(UserId friend) {
  char tag[32];
  snprintf(tag, sizeof tag, "%s%d", prefix, friend);
  return field_named(FIELD_TAG, value_string(tag).text);
}

bool people_trusts(UserId owner, UserId friend) {
  const Instance *person = people_find(owner);
  return person && instance_get(person, trust_tag(friend)).type != VALUE_NIL;
}

bool people_set_trust(UserId owner, UserId friend, bool trusted) {
  Instance *person = people_find(owner);
  if (!person || !people_find(friend)) return true;
  if (trusted && !instance_has_room_for(person, trust_tag(friend))) return false;
  world_set(person, trust_tag(friend), trusted ? value_boolean(true) : NIL);
  return true;
}

static void add_friend(Field field, const Value *value, void *friends) {
  (void)value;
  if (field.kind != FIELD_TAG || strncmp(field.name->bytes, prefix, strlen(prefix)) != 0) return;
  Instance *friend = people_find((UserId)strtol(field.name->bytes + strlen(prefix), NULL, 10));
  if (friend) array_push((People *)friends, friend);
}

People people_trusted_by(UserId owner) {
  People friends = {0};
  const Instance *person = people_find(owner);
  if (person) instance_each_field(person, add_friend, &friends);
  return friends;
}

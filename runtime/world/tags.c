#include "world/tags.h"
#include "base/account.h"
#include "base/map.h"
#include "world/notable.h"
#include "world/world.h"

typedef enum { ABSENT, HIDDEN, SHOWN } Presence;

typedef struct Tag {
  Text *name;
  Map members_by_id;
  Link members;
  size_t shown;
  Link link;
} Tag;

static struct {
  Map by_name;
  Link all;
  TagListener listener;
} tags = {.all = EMPTY_LIST(tags.all)};

static Presence presence_in(Zone zone) {
  if (zone == ZONE_WORKSPACE || zone == ZONE_SHARED) return SHOWN;
  return zone == ZONE_SERVER ? HIDDEN : ABSENT;
}

static void announce(TagEvent event, const Tag *tag, const Instance *instance) {
  if (tags.listener) tags.listener(event, tag->name, instance);
}

static Tag *tag_named(Text *name) {
  Tag *tag = map_get(&tags.by_name, (uintptr_t)name);
  if (tag) return tag;
  tag = metered_alloc(sizeof *tag);
  tag->name = text_retain(name);
  map_put(&tags.by_name, (uintptr_t)name, tag);
  list_init(&tag->members);
  list_append(&tags.all, &tag->link);
  return tag;
}

static void free_tag(Tag *tag) {
  map_remove(&tags.by_name, (uintptr_t)tag->name);
  list_remove(&tag->link);
  map_free(&tag->members_by_id);
  text_release(tag->name);
  metered_free(tag, sizeof *tag);
}

static void add_member(Tag *tag, Instance *instance) {
  TagMember *member = metered_alloc(sizeof *member);
  member->instance = instance;
  map_put(&tag->members_by_id, instance->id, member);
  list_append(&tag->members, &member->link);
  announce(TAGS_MEMBER_ADDED, tag, instance);
}

static void remove_member(Tag *tag, const Instance *instance) {
  TagMember *member = map_remove(&tag->members_by_id, instance->id);
  list_remove(&member->link);
  metered_free(member, sizeof *member);
  announce(TAGS_MEMBER_REMOVED, tag, instance);
}

typedef struct {
  Instance *instance;
  Presence from, to;
} Transition;

static void move_tag(const Transition *transition, Text *name) {
  Tag *tag = tag_named(name);
  if (transition->to == SHOWN && tag->shown++ == 0) announce(TAGS_CAME_INTO_USE, tag, transition->instance);
  if (transition->from == ABSENT) add_member(tag, transition->instance);
  if (transition->to == ABSENT) remove_member(tag, transition->instance);
  if (transition->from == SHOWN && --tag->shown == 0) announce(TAGS_WENT_OUT_OF_USE, tag, transition->instance);
  if (list_is_empty(&tag->members)) free_tag(tag);
}

static void move_if_tag(Field field, const Value *value, void *transition) {
  (void)value;
  if (field.kind == FIELD_TAG) move_tag(transition, field.name);
}

static void move_instance(Instance *instance, Presence from, Presence to) {
  if (instance->extras && from != to) instance_each_field(instance, move_if_tag, &(Transition){instance, from, to});
}

static void observe_set(const Change *change, Presence here) {
  if (change->field.kind == FIELD_TAG && here != ABSENT) {
    bool added = change->after.type != VALUE_NIL;
    move_tag(&(Transition){change->instance, added ? ABSENT : here, added ? here : ABSENT}, change->field.name);
  } else if (change->field.property == PROP_PARENT && presence_in(change->zone_before) != here) {
    instance_each_within (item, change->instance) move_instance(item, presence_in(change->zone_before), here);
  }
}

static void observe(const Change *change) {
  if (!change->in_game) return;
  Presence here = presence_in(change->instance->zone);
  if (change->kind == CHANGE_SET) observe_set(change, here);
  if (change->kind == CHANGE_ADD) move_instance(change->instance, ABSENT, here);
  if (change->kind == CHANGE_REMOVE) move_instance(change->instance, here, ABSENT);
}

void tags_open(TagListener listener) {
  array_each (instance, &notables) move_instance(*instance, ABSENT, presence_in((*instance)->zone));
  tags.listener = listener;
  world_observe_for(observe, ROUTINE_NAMED | ROUTINE_PARENT | ROUTINE_PRESENCE);
}

void tags_close(void) {
  world_unobserve(observe);
  tags.listener = NULL;
  list_each (Tag, tag, &tags.all, link) {
    list_each (TagMember, member, &tag->members, link) remove_member(tag, member->instance);
    free_tag(tag);
  }
  map_free(&tags.by_name);
}

const Link *tags_members(const Text *tag) {
  static Link none = EMPTY_LIST(none);
  const Tag *found = map_get(&tags.by_name, (uintptr_t)tag);
  return found ? &found->members : &none;
}

void tags_each(void (*visit)(const Text *tag, bool in_use, void *context), void *context) {
  list_each (const Tag, tag, &tags.all, link) visit(tag->name, tag->shown > 0, context);
}

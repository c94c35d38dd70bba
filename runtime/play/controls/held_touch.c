#include "play/controls/held_touch.h"
#include "play/character.h"
#include "play/controls/held.h"
#include "play/instances.h"
#include "play/walkers.h"

#define SWING_STUDS 2.0F // by which a swing reaches past a part, on every side

enum { CONTACT_LIMIT = 256 }; // of one Tool

typedef struct {
  const Instance *holder, *part;
  Solid solid;
  bool is_swing;
  HeldContacts found;
} Search;

static bool finds_own_touches(const Instance *part) {
  const Instance *humanoid = instance_is_root(part) ? instance_find_child_of_class(part->parent, CLASS_HUMANOID) : NULL;
  return humanoid && (character_player(humanoid) || walkers_body(humanoid));
}

static bool note_contact(const IndexEntry *entry, void *context) {
  Search *search = context;
  const Instance *other = instance_of_entry(entry);
  bool counts = search->is_swing || !finds_own_touches(other);
  if (counts && !other->local && instance_is_on(other, PROP_CAN_TOUCH) && !instance_is_within(other, search->holder) &&
      solid_overlaps(&search->solid, &entry->solid, 0))
    array_push(&search->found, (HeldContact){search->part->id, other->id});
  return search->found.count < CONTACT_LIMIT;
}

static int compare_contacts(const void *a, const void *b) {
  const HeldContact *first = a, *second = b;
  return first->part == second->part ? compare_ids(&first->other, &second->other) : compare_ids(a, b);
}

// A Tool may have many parts for its looks, so only its Handle and those that a script listens to are searched from.
static HeldContacts find_contacts(const Instance *tool, bool is_swing) {
  Search search = {.holder = tool->parent, .is_swing = is_swing};
  const Instance *handle = held_handle(tool);
  instance_each_within (part, tool) {
    if (!part->is_part || (part != handle && !part->watched) || !instance_is_on(part, PROP_CAN_TOUCH)) continue;
    search.part = part;
    search.solid = *instance_solid(part);
    if (is_swing) search.solid.size = glms_vec3_adds(search.solid.size, 2 * SWING_STUDS);
    if (search.found.count < CONTACT_LIMIT)
      index_overlap_box(&search.solid.frame, search.solid.size, note_contact, &search);
  }
  if (search.found.count) qsort(search.found.items, search.found.count, sizeof(HeldContact), compare_contacts);
  return search.found;
}

// Fires the event, on both sides, for each of `contacts` that is not among the sorted `except`.
static void fire(EventId event, const HeldContacts *contacts, const HeldContacts *except) {
  array_each (contact, contacts) {
    const Instance *part = world_find(contact->part), *other = world_find(contact->other);
    if (!part || !other) continue;
    if (except->count && bsearch(contact, except->items, except->count, sizeof *contact, compare_contacts)) continue;
    fire_with(part, event, other);
    fire_with(other, event, part);
  }
}

void held_touch_follow(const Instance *tool, HeldContacts *contacts) {
  HeldContacts found = find_contacts(tool, false);
  fire(EVENT_TOUCH_ENDED, contacts, &found);
  fire(EVENT_TOUCHED, &found, contacts);
  array_free(contacts);
  *contacts = found;
}

void held_touch_swing(const Instance *tool) {
  HeldContacts found = find_contacts(tool, true);
  fire(EVENT_TOUCHED, &found, &(HeldContacts){0});
  array_free(&found);
}

void held_touch_end(HeldContacts *contacts) {
  fire(EVENT_TOUCH_ENDED, contacts, &(HeldContacts){0});
  array_free(contacts);
}

#include "world/people.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/names.h"
#include "world/world.h"

enum { ACTIVITY_STEP_SECONDS = 3600 };

typedef struct {
  Id person, home;
  Text *folded_name;
  size_t count, weight;
  time_t active_at;
} Entry;

static Map entries;        // by UserId
static Map by_folded_name; // to the same entries
static UserId last_id;
static Array(const Entry *) newly_active;

static Entry *entry_of(UserId id) {
  uint64_t key = id > 0 ? (uint64_t)id : UINT64_MAX; // what no player owns is counted together
  Entry *entry = map_get(&entries, key);
  if (!entry) map_put(&entries, key, entry = must_alloc(sizeof *entry));
  return entry;
}

static void count_owned(int64_t owner, const Instance *instance, int sign) {
  Entry *entry = entry_of((UserId)owner);
  entry->count += (size_t)sign;
  entry->weight += instance_weight(instance) * (size_t)sign;
}

static void unlist_name(Entry *entry) {
  if (entry->folded_name) map_remove(&by_folded_name, (uintptr_t)entry->folded_name);
  text_release(entry->folded_name);
  entry->folded_name = NULL;
}

static void note_person(const Instance *person) {
  UserId id = people_id(person);
  Text *folded = name_fold(person->name->bytes);
  if (id <= 0 || !folded) return;
  Entry *entry = entry_of(id);
  entry->person = person->id;
  unlist_name(entry);
  map_put(&by_folded_name, (uintptr_t)(entry->folded_name = text_retain(folded)), entry);
  last_id = id > last_id ? id : last_id;
}

static void note_removed(const Instance *instance) {
  count_owned(instance->owner, instance, -1);
  if (instance->class == CLASS_PERSON) unlist_name(entry_of(people_id(instance)));
}

void people_note_active(UserId id) {
  if (id <= 0) return;
  Entry *entry = entry_of(id);
  time_t now = time(NULL);
  if (now - entry->active_at < ACTIVITY_STEP_SECONDS) return;
  entry->active_at = now;
  array_push(&newly_active, entry);
}

static void note_added(const Instance *instance) {
  count_owned(instance->owner, instance, 1);
  if (instance->class == CLASS_PERSON) note_person(instance);
  int64_t home_of = instance->class == CLASS_FOLDER ? instance_property(instance, PROP_HOME_OF).integer : 0;
  if (home_of > 0) entry_of((UserId)home_of)->home = instance->id;
}

static void note_set(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->class == CLASS_PERSON && change->field.property == PROP_NAME) note_person(instance);
  if (change->field.property == PROP_OWNER) {
    count_owned(change->before.integer, instance, -1);
    count_owned(change->after.integer, instance, 1);
  } else if (change->field.name || value_has_text(&change->after)) {
    entry_of(instance->owner)->weight +=
        field_weight(change->field, &change->after) - field_weight(change->field, &change->before);
  }
}

static void observe(const Change *change) {
  if (change->instance->local) return;
  if (change->kind == CHANGE_ADD) note_added(change->instance);
  if (change->kind == CHANGE_REMOVE) note_removed(change->instance);
  if (change->kind == CHANGE_SET && change->in_game) note_set(change);
  if (!change->in_game || change->instance->transient || change->instance->zone == ZONE_RECORDS) return;
  people_note_active(change->author.player);
  if (change->kind == CHANGE_REMOVE) people_note_active(change->instance->owner);
}

void people_open(void) { world_observe_for(observe, ROUTINE_ALL & ~ROUTINE_OUTSIDE); }

void people_close(void) {
  world_unobserve(observe);
  for (size_t i = 0; i < entries.capacity; i++) {
    Entry *entry = entries.entries[i].value;
    if (entry) text_release(entry->folded_name);
    free(entry);
  }
  map_free(&entries);
  map_free(&by_folded_name);
  array_free(&newly_active);
  last_id = 0;
}

static Instance *person_of(const Entry *entry) {
  Instance *person = entry ? world_find(entry->person) : NULL;
  return person && instance_in_game(person) ? person : NULL;
}

Instance *people_find(UserId id) { return id > 0 ? person_of(map_get(&entries, (uint64_t)id)) : NULL; }

Instance *people_named(const char *name) {
  Text *folded = name_fold(name);
  return folded ? person_of(map_get(&by_folded_name, (uintptr_t)folded)) : NULL;
}

// The tidied name, unless it is no name or belongs to someone other than `claimant`.
static Text *free_name(const char *name, const Instance *claimant, Problem *problem) {
  Text *tidied = name_tidy(name, problem);
  const Instance *holder = tidied ? people_named(tidied->bytes) : NULL;
  if (!holder || holder == claimant) return tidied;
  problem_set(problem, "The name %s is taken", holder->name->bytes);
  return NULL;
}

// Forgetting a person saves the highest UserId in this attribute of Records, so that no id is given out twice.
static Field last_id_field(void) { return field_named(FIELD_ATTRIBUTE, value_string("LastUserId").text); }

static UserId highest_id(void) {
  Value saved = instance_get(world_service(CLASS_RECORDS), last_id_field());
  return saved.type == VALUE_INTEGER && saved.integer > last_id ? (UserId)saved.integer : last_id;
}

Instance *people_add(const char *name, Problem *problem) {
  Text *tidied = free_name(name, NULL, problem);
  if (!tidied) return NULL;
  Instance *person = world_create(CLASS_PERSON);
  world_set_property(person, PROP_NAME, value_text(tidied));
  world_set_property(person, PROP_PERSON_ID, value_integer(highest_id() + 1));
  world_set_parent(person, world_service(CLASS_RECORDS));
  return person;
}

static void name_home(Instance *home, const char *name, const char *remark) {
  char *text = must_format("%s%s.reg", name, remark);
  world_set_property(home, PROP_NAME, value_string(text));
  free(text);
}

bool people_rename(Instance *person, const char *name, Problem *problem) {
  Text *tidied = free_name(name, person, problem);
  if (!tidied) return false;
  world_set_property(person, PROP_NAME, value_text(tidied));
  Instance *home = world_find(entry_of(people_id(person))->home);
  if (home && !home->destroyed) name_home(home, tidied->bytes, "");
  return true;
}

void people_forget(Instance *person) {
  Instance *home = world_find(entry_of(people_id(person))->home);
  if (home && instance_in_game(home)) {
    if (home->first_child || people_last_active(person))
      name_home(home, person->name->bytes, " (forgotten)");
    else
      world_destroy(home);
  }
  world_set(world_service(CLASS_RECORDS), last_id_field(), value_integer(highest_id()));
  world_destroy(person);
}

void people_save_activity(void) {
  array_each (entry, &newly_active) {
    Instance *person = person_of(*entry);
    if (person) world_set_property(person, PROP_LAST_ACTIVE, value_integer((*entry)->active_at));
  }
  newly_active.count = 0;
}

time_t people_last_active(const Instance *person) {
  time_t noted = entry_of(people_id(person))->active_at;
  return noted ? noted : (time_t)instance_property(person, PROP_LAST_ACTIVE).integer;
}

UserId people_id(const Instance *person) { return (UserId)instance_property(person, PROP_PERSON_ID).integer; }

const char *people_name_of(UserId owner) {
  const Instance *person = people_find(owner);
  if (person) return person->name->bytes;
  if (owner > 0 && owner <= highest_id()) return "a forgotten player";
  return owner == OWNER_OPERATOR ? "the operator" : "nobody";
}

Instance *people_home(UserId id) {
  Instance *home = world_find(entry_of(id)->home);
  if (home && home->zone == ZONE_WORKSPACE) return home;
  Actor host = actor_on_behalf_of((Author){0}); // The folder is nobody's change, so that no rollback takes it.
  const Actor *before = actor_switch(&host);
  home = world_create(CLASS_FOLDER);
  name_home(home, people_name_of(id), "");
  world_set_property(home, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_property(home, PROP_HOME_OF, value_integer(id));
  world_set_parent(home, world_service(CLASS_WORKSPACE));
  actor_switch(before);
  return home;
}

size_t people_owned_count(UserId id) { return entry_of(id)->count; }
size_t people_owned_weight(UserId id) { return entry_of(id)->weight; }

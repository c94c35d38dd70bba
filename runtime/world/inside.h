// What the files of world/ share. None of these tells an observer.
#pragma once
#include "base/map.h"
#include "world/world.h"

typedef struct {
  Field field;
  Value value;
} Slot;

typedef struct Extras {
  uint32_t count, capacity;
  Map children_by_name; // only for an instance whose many children have been searched
  Slot slots[];
} Extras;

// A new instance that world_collect does not know of. An id of 0 takes the next serial number.
Instance *world_allocate(Id id, ClassId class);

void world_announce_collected(Instance *instance);
// Has the next world_collect look at the instance's tree.
void registry_suspect(Instance *instance);
void registry_close(void);

size_t storage_size(ClassId class);
// Gives every field its default. Freeing leaves the instance without a name.
void storage_init(Instance *instance);
void storage_free(Instance *instance);
void storage_put(Instance *instance, Field field, const Value *value);
void storage_copy(Instance *copy, const Instance *original);
Extras *storage_extras(Instance *instance);

void tree_link(Instance *child, Instance *parent);
void tree_unlink(Instance *child);
void tree_rename(Instance *instance, Text *name);
void tree_forget_names(Extras *extras);
// The walk of instance_next, backwards.
Instance *tree_last(const Instance *root);
Instance *tree_previous(const Instance *instance, const Instance *root);

void people_open(void);
void people_close(void);
void saved_text_open(void);
void saved_text_close(void);
void spawns_open(void);
void spawns_close(void);
void timers_open(void);
void timers_close(void);
void model_close(void);

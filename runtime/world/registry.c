// Instances by serial number: making them, finding them, and freeing those that nothing can reach.
#include "world/registry.h"
#include "base/account.h"
#include "base/slab.h"
#include "world/storage.h"
#include "world/tree.h"
#include "world/world.h"

static Instance **buckets; // by the low bits of the id, so that neighbours in time are neighbours in memory
static size_t bucket_count, instance_count;
static Id next_id = FIRST_SERIAL;
static Array(Id) queue;
static Slab parts = {.block_size = METERED_HEADER + sizeof(Part)};
static Slab others = {.block_size = METERED_HEADER + sizeof(Instance)};

static Instance **bucket_of(Id id) { return &buckets[id & (bucket_count - 1)]; }

static void enter(Instance *instance) {
  instance->next_in_bucket = *bucket_of(instance->id);
  *bucket_of(instance->id) = instance;
}

static void each_instance(Instance **table, size_t count, void (*visit)(Instance *)) {
  for (size_t i = 0; i < count; i++)
    for (Instance *instance = table[i], *next; instance; instance = next) {
      next = instance->next_in_bucket;
      visit(instance);
    }
}

static void grow(void) {
  Instance **old = buckets;
  size_t old_count = bucket_count;
  bucket_count = old ? old_count * 2 : 256;
  buckets = must_alloc(bucket_count * sizeof(Instance *));
  if (old) each_instance(old, old_count, enter);
  free(old);
}

Instance *world_find(Id id) {
  Instance *instance = buckets ? *bucket_of(id) : NULL;
  while (instance && instance->id != id) instance = instance->next_in_bucket;
  return instance;
}

Id world_next_id(void) { return next_id; }
void world_skip_ids_below(Id next) { next_id = next > next_id ? next : next_id; }
size_t world_instance_count(void) { return instance_count; }
size_t world_garbage(void) { return queue.count; }

void registry_queue_for_collection(Instance *instance) {
  if (!instance->is_queued) array_push(&queue, instance->id);
  instance->is_queued = true;
}

Instance *registry_allocate(Id id, ClassId class) {
  if (instance_count++ >= bucket_count) grow();
  size_t size = storage_size(class);
  Instance *instance = metered_begin(slab_take(size == sizeof(Part) ? &parts : &others), size);
  instance->id = id ? id : next_id;
  instance->class = (uint16_t) class;
  instance->maker = actor->maker;
  instance->is_part = size == sizeof(Part);
  instance->zone = class == CLASS_GUI ? ZONE_GUI : ZONE_DETACHED;
  world_skip_ids_below(instance->id + 1);
  storage_init(instance);
  enter(instance);
  return instance;
}

Instance *world_create(ClassId class) {
  Instance *instance = registry_allocate(0, class);
  registry_queue_for_collection(instance);
  return instance;
}

static void reset(Instance *instance) {
  while (instance->first_child) world_set_parent(instance->first_child, NULL);
  world_set_parent(instance, NULL);
  storage_free(instance);
  storage_init(instance);
  world_give_to(instance, NULL);
  instance->destroyed = instance->transient = false;
}

Instance *world_recreate(Id id, ClassId class) {
  Instance *instance = world_find(id);
  if (instance && (instance_in_game(instance) || instance->class != class)) return NULL;
  if (instance) reset(instance);
  if (!instance) instance = registry_allocate(id, class);
  registry_queue_for_collection(instance);
  return instance;
}

void world_release(Instance *instance) {
  if (instance->holds == MOST_HOLDS) return;
  if (--instance->holds == 0 && !instance_in_game(instance)) registry_queue_for_collection(instance);
}

static void free_memory(Instance *instance) {
  storage_free(instance);
  slab_give(instance->is_part ? &parts : &others, metered_end(instance, storage_size(instance->class)));
}

static void free_tree(Instance *root) {
  for (Instance *instance = tree_last(root), *previous; instance; instance = previous) {
    previous = tree_previous(instance, root);
    if (instance->watched) world_announce_collected(instance);
    Instance **link = bucket_of(instance->id);
    while (*link != instance) link = &(*link)->next_in_bucket;
    *link = instance->next_in_bucket;
    instance_count--;
    free_memory(instance);
  }
}

static bool is_held(const Instance *root) {
  instance_each_within (instance, root)
    if (instance->holds) return true;
  return false;
}

// Replaces each queued instance with the root of its tree, so that a tree is searched once.
static void queue_roots_instead(void) {
  for (size_t i = 0, count = queue.count; i < count; i++) {
    Instance *instance = world_find(queue.items[i]);
    if (!instance || (!instance->parent && !instance_in_game(instance))) continue;
    instance->is_queued = false;
    if (instance_in_game(instance)) continue;
    while (instance->parent) instance = instance->parent;
    registry_queue_for_collection(instance);
  }
}

void world_collect(void) {
  queue_roots_instead();
  array_each (id, &queue) {
    Instance *root = world_find(*id);
    if (!root || !root->is_queued) continue;
    root->is_queued = false;
    if (!is_held(root)) free_tree(root);
  }
  queue.count = 0;
  if (queue.capacity > 4096) array_free(&queue);
}

void registry_close(void) {
  each_instance(buckets, bucket_count, free_memory);
  free(buckets);
  buckets = NULL;
  slab_free(&parts);
  slab_free(&others);
  bucket_count = instance_count = 0;
  array_free(&queue);
}

#include "play/data.h"
#include "base/map.h"
#include "play/settings.h"
#include <string.h>

enum { MEGABYTE = 1 << 20, BYTES_PER_NODE = 256 }; // The second is counted for a node's instance and its row.

// Each node that has children has one of these, and so has Records.
typedef struct {
  Map children;    // by the address of the key, which is interned
  size_t bytes;    // of a pack: all that it holds
  Ranking ranking; // of a store
} Branch;

static Map branches;

static Text *text_of(const Instance *node, PropertyId property) { return instance_property(node, property).text; }
static Text *key_of(const Instance *node) { return text_of(node, PROP_DATA_KEY); }
static Rank rank_of(const Instance *node) {
  return (Rank){instance_property(node, PROP_DATA_SCORE).number, key_of(node)};
}

static Branch *branch_of(const Instance *node) {
  Branch *branch = map_get(&branches, node->id);
  if (!branch) map_put(&branches, node->id, branch = must_alloc(sizeof *branch));
  return branch;
}

static void free_branch(Branch *branch) {
  if (!branch) return;
  map_free(&branch->children);
  ranking_free(&branch->ranking);
  free(branch);
}

static size_t size_of(const Instance *node) {
  return BYTES_PER_NODE + key_of(node)->length + text_of(node, PROP_DATA_CONTENT)->length +
         text_of(node, PROP_DATA_INFO)->length;
}

static size_t *total_above(const Instance *node) {
  while (node->parent->class == CLASS_DATA_NODE) node = node->parent;
  return &branch_of(node)->bytes;
}

static bool is_entry(const Instance *node) {
  return node->parent->class == CLASS_DATA_NODE && node->parent->parent->class == CLASS_DATA_NODE;
}

static void index_node(Instance *node) {
  Branch *branch = branch_of(node->parent);
  map_put(&branch->children, (uintptr_t)key_of(node), node);
  if (is_entry(node)) ranking_add(&branch->ranking, rank_of(node));
  *total_above(node) += size_of(node);
}

static void unindex_node(const Instance *node) {
  Branch *branch = branch_of(node->parent);
  map_remove(&branch->children, (uintptr_t)key_of(node));
  if (is_entry(node)) ranking_remove(&branch->ranking, rank_of(node));
  *total_above(node) -= size_of(node);
}

void data_open(void) {
  instance_each_within (node, world_service(CLASS_RECORDS))
    if (node->class == CLASS_DATA_NODE) index_node(node);
}

void data_close(void) {
  for (size_t i = 0; i < branches.capacity; i++) free_branch(branches.entries[i].value);
  map_free(&branches);
}

static Instance *child_of(const Instance *node, const Text *key) {
  const Branch *branch = node ? map_get(&branches, node->id) : NULL;
  return branch ? map_get(&branch->children, (uintptr_t)key) : NULL;
}

Instance *data_find(DataPath path) {
  Instance *node = child_of(world_service(CLASS_RECORDS), path.pack);
  if (path.store) node = child_of(node, path.store);
  return path.key ? child_of(node, path.key) : node;
}

static Instance *find_or_make(Instance *parent, Text *key) {
  Instance *node = child_of(parent, key);
  if (node) return node;
  node = world_create(CLASS_DATA_NODE);
  text_charge_to_host(key);
  world_set_property(node, PROP_DATA_KEY, value_text(key));
  world_set_parent(node, parent);
  index_node(node);
  return node;
}

// What takes no more room than the value that it replaces always fits, even after the operator has lowered the limit.
static bool has_room(DataPath path, DataValue value, Problem *problem) {
  const Instance *pack = data_find((DataPath){.pack = path.pack}), *old = data_find(path);
  size_t size = BYTES_PER_NODE + path.key->length + value.content->length + value.info->length;
  size_t freed = old ? size_of(old) : 0, total = pack ? *total_above(pack) : 0;
  return size <= freed || (double)(total + size - freed) <= data_store_mb * MEGABYTE ||
         fail(problem, "the DataStores of the pack %s are full: the setting data_store_mb allows %g MB",
              path.pack->bytes, data_store_mb);
}

bool data_put(DataPath path, DataValue value, Problem *problem) {
  if (!has_room(path, value, problem)) return false;
  const Actor *caller = actor_switch(NULL);
  Instance *store = find_or_make(find_or_make(world_service(CLASS_RECORDS), path.pack), path.store);
  Instance *entry = find_or_make(store, path.key);
  unindex_node(entry);
  text_charge_to_host(value.content);
  text_charge_to_host(value.info);
  world_set_property(entry, PROP_DATA_CONTENT, value_text(value.content));
  world_set_property(entry, PROP_DATA_INFO, value_text(value.info));
  world_set_property(entry, PROP_DATA_SCORE, value_number(value.score));
  index_node(entry);
  actor_switch(caller);
  return true;
}

// A store goes with its last entry, and a pack with its last store.
void data_remove(DataPath path) {
  const Actor *caller = actor_switch(NULL);
  for (Instance *node = data_find(path), *parent; node && node->class == CLASS_DATA_NODE && !node->first_child;
       node = parent) {
    parent = node->parent;
    unindex_node(node);
    free_branch(map_remove(&branches, node->id));
    world_destroy(node);
  }
  actor_switch(caller);
}

Ranks data_page(DataPath store, const RankingQuery *query) {
  const Instance *node = data_find(store);
  return node ? ranking_page(&branch_of(node)->ranking, query) : (Ranks){0};
}

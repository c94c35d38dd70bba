#include "play/data.h"
#include "base/map.h"
#include "play/settings.h"
#include <string.h>

enum { MEGABYTE = 1 << 20, BYTES_PER_NODE = 256 }; // The second is counted for a node's instance and its row.

// Each node that has children has one of these, and so has Records.
typedef struct {
  Map children; // by the address of the key, which is interned
  size_t bytes; // of a pack: all that it holds
} Branch;

static Map branches;

static Text *text_of(const Instance *node, PropertyId property) { return instance_property(node, property).text; }
static Text *key_of(const Instance *node) { return text_of(node, PROP_DATA_KEY); }
static double score_of(const Instance *node) { return instance_property(node, PROP_DATA_SCORE).number; }

static Branch *branch_of(const Instance *node) {
  Branch *branch = map_get(&branches, node->id);
  if (!branch) map_put(&branches, node->id, branch = must_alloc(sizeof *branch));
  return branch;
}

static void free_branch(Branch *branch) {
  if (branch) map_free(&branch->children);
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

static void index_node(Instance *node) {
  map_put(&branch_of(node->parent)->children, (uintptr_t)key_of(node), node);
  *total_above(node) += size_of(node);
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
  *total_above(entry) -= size_of(entry);
  text_charge_to_host(value.content);
  text_charge_to_host(value.info);
  world_set_property(entry, PROP_DATA_CONTENT, value_text(value.content));
  world_set_property(entry, PROP_DATA_INFO, value_text(value.info));
  world_set_property(entry, PROP_DATA_SCORE, value_number(value.score));
  *total_above(entry) += size_of(entry);
  actor_switch(caller);
  return true;
}

// A store goes with its last entry, and a pack with its last store.
void data_remove(DataPath path) {
  const Actor *caller = actor_switch(NULL);
  for (Instance *node = data_find(path), *parent; node && node->class == CLASS_DATA_NODE && !node->first_child;
       node = parent) {
    parent = node->parent;
    *total_above(node) -= size_of(node);
    map_remove(&branch_of(parent)->children, (uintptr_t)key_of(node));
    free_branch(map_remove(&branches, node->id));
    world_destroy(node);
  }
  actor_switch(caller);
}

static bool comes_after(const Instance *node, double score, const Text *key, const DataQuery *query) {
  double own = score_of(node);
  int order = own != score ? (own > score) - (own < score) : strcmp(key_of(node)->bytes, key->bytes);
  return query->descending ? order < 0 : order > 0;
}

static bool matches(const Instance *node, const DataQuery *query) {
  return score_of(node) >= query->least && score_of(node) <= query->highest &&
         strncmp(key_of(node)->bytes, query->prefix->bytes, query->prefix->length) == 0 &&
         (!query->after_key || comes_after(node, query->after_score, query->after_key, query));
}

// Puts the node in its place in a sorted page, which then drops its last if it is too long.
static void insert(DataEntries *page, Instance *node, const DataQuery *query) {
  size_t low = 0, high = page->count;
  while (low < high) {
    size_t middle = high == query->most ? high - 1 : (low + high) / 2; // Most nodes come after a full page's last.
    if (comes_after(page->items[middle], score_of(node), key_of(node), query))
      high = middle;
    else
      low = middle + 1;
  }
  if (low == query->most) return;
  if (page->count < query->most) array_push(page, node);
  memmove((void *)(page->items + low + 1), (void *)(page->items + low), (page->count - 1 - low) * sizeof(Instance *));
  page->items[low] = node;
}

DataEntries data_page(const Instance *node, const DataQuery *query) {
  DataEntries page = {0};
  for (Instance *child = node ? node->first_child : NULL; child; child = child->next_sibling)
    if (matches(child, query)) insert(&page, child, query);
  return page;
}

// Parents, children, and finding them.
#include "world/tree.h"
#include "base/bytes.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/storage.h"

// A search that passes this many children builds an index of their names.
enum { SEARCH_BEFORE_INDEXING = 32 };

// The index maps the address of a name to the first child with that name, or to this while it is not known which that
// is. If more children have the name, the next address maps to how many more.
static Instance first_unknown;

static Map *names_under(const Instance *parent) {
  return parent && parent->extras && parent->extras->children_by_name.entries ? &parent->extras->children_by_name
                                                                              : NULL;
}

static uintptr_t count_namesakes(const Map *names, const Text *name) {
  return (uintptr_t)map_get(names, (uintptr_t)name + 1);
}

static void set_namesakes(Map *names, const Text *name, uintptr_t count) {
  if (count) map_put(names, (uintptr_t)name + 1, (void *)count); // NOLINT(performance-no-int-to-ptr)
  if (!count) map_remove(names, (uintptr_t)name + 1);
}

static void list_name(Map *names, Instance *child) {
  if (!map_get(names, (uintptr_t)child->name)) {
    map_put(names, (uintptr_t)child->name, child);
    return;
  }
  set_namesakes(names, child->name, count_namesakes(names, child->name) + 1);
  if (child->next_sibling) map_put(names, (uintptr_t)child->name, &first_unknown);
}

static Instance *first_named(Instance *from, const Text *name) {
  while (from && from->name != name) from = from->next_sibling;
  return from;
}

static void unlist_name(Map *names, Instance *child) {
  uintptr_t namesakes = count_namesakes(names, child->name);
  if (namesakes == 0) {
    map_remove(names, (uintptr_t)child->name);
    return;
  }
  set_namesakes(names, child->name, namesakes - 1);
  if (map_get(names, (uintptr_t)child->name) == child)
    map_put(names, (uintptr_t)child->name, first_named(child->next_sibling, child->name));
}

void tree_forget_names(Extras *extras) { map_free(&extras->children_by_name); }

void tree_rename(Instance *instance, Text *name) {
  Map *names = names_under(instance->parent);
  Text *old = instance->name;
  if (names) unlist_name(names, instance);
  instance->name = text_retain(name);
  if (names) list_name(names, instance);
  text_release(old);
}

void tree_link(Instance *child, Instance *parent) {
  Instance *first = parent->first_child;
  child->parent = parent;
  child->previous_sibling = first ? first->previous_sibling : child;
  if (first) first->previous_sibling->next_sibling = child;
  if (first) first->previous_sibling = child;
  if (!first) parent->first_child = child;
  if (names_under(parent)) list_name(names_under(parent), child);
}

void tree_unlink(Instance *child) {
  Instance *parent = child->parent, *next = child->next_sibling, *previous = child->previous_sibling;
  if (!parent) return;
  if (names_under(parent)) unlist_name(names_under(parent), child);
  (next ? next : parent->first_child)->previous_sibling = previous;
  *(parent->first_child == child ? &parent->first_child : &previous->next_sibling) = next;
  child->parent = child->next_sibling = child->previous_sibling = NULL;
}

void instance_move_last(Instance *child) {
  Instance *parent = child->parent;
  if (!child->next_sibling) return;
  tree_unlink(child);
  tree_link(child, parent);
}

typedef struct {
  uint64_t key; // its order, and then its old place
  Instance *child;
} Sorted;

static int by_key(const void *a, const void *b) { return ((const Sorted *)a)->key < ((const Sorted *)b)->key ? -1 : 1; }

void instance_sort_children(Instance *parent, uint32_t (*order_of)(const Instance *child)) {
  Array(Sorted) list = {0};
  bool is_sorted = true;
  instance_each_child (child, parent) {
    array_push(&list, (Sorted){(uint64_t)order_of(child) << 32 | list.count, child});
    is_sorted &= list.count == 1 || list.items[list.count - 2].key < list.items[list.count - 1].key;
  }
  if (!is_sorted) {
    if (parent->extras) tree_forget_names(parent->extras);
    qsort(list.items, list.count, sizeof(Sorted), by_key);
    array_each (sorted, &list) instance_move_last(sorted->child);
  }
  array_free(&list);
}

static Instance *find_by_index(Instance *parent, const Text *name) {
  if (!names_under(parent)) {
    Map *names = &storage_extras(parent)->children_by_name;
    instance_each_child (child, parent) list_name(names, child);
  }
  Instance *first = map_get(names_under(parent), (uintptr_t)name);
  if (first == &first_unknown)
    map_put(names_under(parent), (uintptr_t)name, first = first_named(parent->first_child, name));
  return first;
}

Instance *instance_find_child(Instance *parent, const char *name, size_t length) {
  const Text *wanted = text_find(name, length);
  if (!wanted) return NULL;
  int passed = names_under(parent) ? SEARCH_BEFORE_INDEXING : 0;
  instance_each_child (child, parent) {
    if (child->name == wanted) return child;
    if (++passed > SEARCH_BEFORE_INDEXING) return find_by_index(parent, wanted);
  }
  return NULL;
}

Instance *instance_find_child_of_class(const Instance *parent, ClassId class) {
  instance_each_child (child, parent)
    if (child->class == class) return child;
  return NULL;
}

Instance *instance_after(const Instance *instance, const Instance *root) {
  while (instance != root && !instance->next_sibling) instance = instance->parent;
  return instance == root ? NULL : instance->next_sibling;
}

Instance *instance_next(const Instance *instance, const Instance *root) {
  return instance->first_child ? instance->first_child : instance_after(instance, root);
}

Instance *tree_last(const Instance *root) {
  while (root->first_child) root = root->first_child->previous_sibling;
  return (Instance *)root;
}

Instance *tree_previous(const Instance *instance, const Instance *root) {
  if (instance == root) return NULL;
  return instance == instance->parent->first_child ? instance->parent : tree_last(instance->previous_sibling);
}

int instance_height(const Instance *root) {
  int deepest = root->depth;
  instance_each_within (instance, root) deepest = instance->depth > deepest ? instance->depth : deepest;
  return deepest - root->depth;
}

bool instance_is_within(const Instance *instance, const Instance *root) {
  while (instance && instance != root) instance = instance->parent;
  return instance != NULL;
}

Instance *instance_player(const Instance *instance) {
  while (instance && instance->class != CLASS_PLAYER) instance = instance->parent;
  return (Instance *)instance;
}

bool instance_reaches(const Instance *instance, const Instance *player) {
  if (instance->public) return true;
  return instance->personal && !instance->local && (!instance_in_game(instance) || instance_player(instance) == player);
}

// Only the first few children are searched: a character has few, and a huge model is asked about for each of its parts.
static bool is_character(const Instance *model) {
  int passed = 0;
  for (const Instance *child = model->first_child; child && passed++ < 64; child = child->next_sibling)
    if (child->class == CLASS_HUMANOID) return true;
  return false;
}

Instance *instance_character(const Instance *instance) {
  while (instance && !(instance->class == CLASS_MODEL && is_character(instance))) instance = instance->parent;
  return (Instance *)instance;
}

static bool is_living(Instance *character) {
  static const char root[] = "HumanoidRootPart", tag[] = "Creature";
  if (character->transient && instance_find_child(character, root, strlen(root))) return true;
  Text *creature = text_find(tag, strlen(tag));
  return creature && instance_get(character, field_named(FIELD_TAG, creature)).type != VALUE_NIL;
}

Instance *instance_living_body(const Instance *instance) {
  Instance *character = instance_character(instance);
  while (character && !is_living(character)) character = instance_character(character->parent);
  return character;
}

static void put_path(Bytes *path, const Instance *instance) {
  const Instance *parent = instance->parent;
  if (parent && parent->class != CLASS_DATA_MODEL && parent->class != CLASS_RECORDS) {
    put_path(path, parent);
    bytes_put_byte(path, '.');
  }
  bytes_put(path, instance->name->bytes, instance->name->length);
}

Text *instance_full_name(const Instance *instance) {
  Bytes path = {0};
  bytes_grow(&path, 0);
  put_path(&path, instance);
  Text *name = value_bytes((const char *)path.data, path.length).text;
  bytes_free(&path);
  return name;
}

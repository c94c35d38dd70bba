// Edits wait in a backlog until a query needs them. Moving a part twice then costs no more than moving it once, and a
// large backlog, such as a world being opened, is built in one go.
#include "base/memory.h"
#include "index/tree.h"

// An entry's `slot` with this bit set is its place in the backlog.
#define WAITING 0x80000000U
#define NO_SLOT UINT32_MAX

enum { LEAST_WORTH_REBUILDING = 256 };

typedef struct {
  IndexEntry *entry;
  uint32_t slot; // where it still is in the tree, under its old bounds
} Waiting;

static Array(Waiting) backlog;

void index_note_slot(IndexEntry *entry, uint32_t slot) {
  *(entry->slot & WAITING ? &backlog.items[entry->slot & ~WAITING].slot : &entry->slot) = slot;
}

static void add_to_backlog(IndexEntry *entry, uint32_t slot) {
  entry->slot = WAITING | (uint32_t)backlog.count;
  array_push(&backlog, (Waiting){entry, slot});
}

void index_add(IndexEntry *entry) { add_to_backlog(entry, NO_SLOT); }

void index_moved(IndexEntry *entry) {
  if (!(entry->slot & WAITING)) add_to_backlog(entry, entry->slot);
}

// Takes it out of the backlog, if it is there, and returns its slot.
static uint32_t leave_backlog(IndexEntry *entry) {
  if (!(entry->slot & WAITING)) return entry->slot;
  Waiting *waiting = &backlog.items[entry->slot & ~WAITING];
  uint32_t slot = waiting->slot;
  *waiting = backlog.items[--backlog.count];
  waiting->entry->slot = entry->slot;
  entry->slot = slot == NO_SLOT ? 0 : slot;
  return slot;
}

void index_remove(IndexEntry *entry) {
  uint32_t slot = leave_backlog(entry);
  if (slot != NO_SLOT) index_erase(slot);
}

void index_clear(void) {
  array_free(&backlog);
  index_tree_reset();
}

size_t index_backlog(void) { return backlog.count; }

static void fill_item(Item *item, IndexEntry *entry) {
  entry->slot = 0;
  item->bounds = bounds_of(&entry->solid);
  item->child = (Child)entry;
}

static Item *list_settled(uint32_t node, Item *items) {
  for (unsigned lane = 0; lane < index_nodes[node].count; lane++) {
    Child child = index_nodes[node].children[lane];
    if (is_node(child))
      items = list_settled(node_of(child), items);
    else if (!(entry_of(child)->slot & WAITING))
      fill_item(items++, entry_of(child));
  }
  return items;
}

static void build_afresh(void) {
  Item *items = must_realloc(NULL, (index_infos[ROOT].entries + backlog.count) * sizeof(Item));
  Item *end = list_settled(ROOT, items);
  array_each (waiting, &backlog) fill_item(end++, waiting->entry);
  array_free(&backlog);
  index_tree_reset();
  index_reserve_nodes((size_t)(end - items) / (WIDTH - 1)); // No tree has fewer.
  index_build(index_new_node(), items, (size_t)(end - items));
  free(items);
}

void index_settle(void) {
  if (!index_nodes) index_new_node();
  if (backlog.count >= LEAST_WORTH_REBUILDING && backlog.count > index_infos[ROOT].entries / 4) build_afresh();
  while (backlog.count) {
    IndexEntry *entry = backlog.items[backlog.count - 1].entry;
    uint32_t slot = leave_backlog(entry);
    Item item = {bounds_of(&entry->solid), (Child)entry};
    if (slot != NO_SLOT && index_update_in_place(slot, item.bounds)) continue;
    if (slot != NO_SLOT) index_erase(slot);
    index_insert(&item);
  }
}

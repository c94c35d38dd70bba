// The nodes of the index's tree, a bounding volume hierarchy. Each has up to WIDTH children, tested side by side.
#pragma once
#include "index/bounds.h"
#include "index/index.h"

enum { WIDTH = 16, ROOT = 0, GRID_STEPS = 255, NO_CHILD = 0 };

// An IndexEntry's address, or a node's offset in the pool plus one.
typedef uintptr_t Child;

// A stretch of a node's grid, as the steps left out below it and above it.
typedef struct {
  uint8_t below, above;
} Span;

// Four cache lines. Queries mostly wait for memory, so the children's bounds are rounded outward to a grid that covers
// the node, and take a byte a side. Children fill the first `count` lanes. The rest have NO_CHILD, and
// spans that leave out everything.
typedef struct {
  Span spans[3][WIDTH];
  Vec3 corner, step;
  // In its parent; for a free node, the next free one. A slot is a node's number times WIDTH, plus a lane.
  uint32_t slot;
  uint32_t count; // It is kept out of the vectors' loads, which would otherwise wait for each change to it.
  Child children[WIDTH];
} Node;

// What only edits need, kept apart.
typedef struct {
  Bounds bounds;
  uint32_t entries, insertions, height;
} NodeInfo;

// A child on its way into a node.
typedef struct {
  Bounds bounds;
  Child child;
} Item;

extern Node *index_nodes; // NULL while the index is closed
extern NodeInfo *index_infos;

static inline bool is_node(Child child) { return child & 1; }
static inline uint32_t node_of(Child child) { return (uint32_t)(child / sizeof(Node)); }
static inline Child child_of(uint32_t node) { return node * sizeof(Node) + 1; }
// NOLINTNEXTLINE(performance-no-int-to-ptr)
static inline IndexEntry *entry_of(Child child) { return (IndexEntry *)child; }

static inline Lanes node_corner(const Node *node) { return lanes_load_three(&node->corner); }
static inline Lanes node_step(const Node *node) { return lanes_load_three(&node->step); }

// The bounds in steps from the node's corner, a little loose to cover rounding.
static inline Bounds bounds_on_grid(const Node *node, Bounds bounds) {
  Lanes step = node_step(node) + (Lanes){0, 0, 0, 1};
  return (Bounds){(bounds.low - node_corner(node)) / step - 0.01F, (bounds.high - node_corner(node)) / step + 0.01F};
}

// Rounded down, and held to the grid.
static inline IntLanes whole_steps(Lanes steps) {
  return __builtin_convertvector(lanes_min(lanes_max(steps, lanes_all(0)), lanes_all(GRID_STEPS)), IntLanes);
}

// Nodes live in one pool, so making a node may move them all.
void index_tree_reset(void);
// Makes room for that many nodes in all. Nodes may move.
void index_reserve_nodes(size_t count);
uint32_t index_new_node(void);
void index_free_node(uint32_t node);
void index_empty_node(uint32_t node);
// Sets the node's own bounds, and lays a new grid if the old one no longer suits them.
void index_fit_node(uint32_t node, Bounds bounds);
// These two take bounds that lie within those of the slot's node.
void index_set_bounds(uint32_t slot, Bounds bounds);
void index_put_item(uint32_t slot, const Item *item);
// Empties a slot, and closes the gap with the node's last child.
void index_drop_item(uint32_t slot);
Item index_item_in(uint32_t slot);
// Around the node's children, as its grid has them.
Bounds index_lanes_bounds(uint32_t node);

// index.c supplies this. It is called whenever an entry gets another slot.
void index_note_slot(IndexEntry *entry, uint32_t slot);

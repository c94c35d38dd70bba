// The index's tree: a bounding volume hierarchy in which each node has up to WIDTH children, tested side by side.
#pragma once
#include "index/index.h"
#include "math/lanes.h"

enum { WIDTH = 16, ROOT = 0, GRID_STEPS = 255, NO_CHILD = 0 };

typedef struct {
  Lanes low, high;
} Bounds;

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
  Vec3 corner;
  uint32_t count;
  Vec3 step;
  // In its parent; for a free node, the next free one. A slot is a node's number times WIDTH, plus a lane.
  uint32_t slot;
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

#define NO_BOUNDS ((Bounds){lanes_all(1e30F), lanes_all(-1e30F)})

static inline bool is_node(Child child) { return child & 1; }
static inline uint32_t node_of(Child child) { return (uint32_t)(child / sizeof(Node)); }
static inline Child child_of(uint32_t node) { return node * sizeof(Node) + 1; }
// NOLINTNEXTLINE(performance-no-int-to-ptr)
static inline IndexEntry *entry_of(Child child) { return (IndexEntry *)child; }

static inline Bounds bounds_join(Bounds a, Bounds b) {
  return (Bounds){lanes_min(a.low, b.low), lanes_max(a.high, b.high)};
}

// Half the surface, which is in proportion to the chance that a ray meets it.
static inline float bounds_area(Bounds bounds) {
  Lanes size = bounds.high - bounds.low, faces = size * lanes_next(size);
  return faces[0] + faces[1] + faces[2];
}

// A little loose, to cover rounding; and never so large that an area overflows.
static inline Bounds bounds_around(Vec3 centre, Vec3 reach) {
  Lanes middle = lanes_of(centre), half = lanes_of(reach), limit = lanes_all(1e12F);
  half += (half + lanes_abs(middle)) * 4e-7F + 1e-4F;
  return (Bounds){lanes_max(lanes_min(middle - half, limit), -limit),
                  lanes_min(lanes_max(middle + half, -limit), limit)};
}

static inline Bounds bounds_of(const Solid *solid) {
  return bounds_around(solid->frame.position, solid_world_reach(solid));
}

static inline bool bounds_within(Bounds inner, Bounds outer) {
  return (lanes_mask((inner.low < outer.low) | (inner.high > outer.high)) & 7) == 0;
}

static inline Bounds bounds_clamp(Bounds bounds, Bounds limits) {
  return (Bounds){lanes_min(lanes_max(bounds.low, limits.low), limits.high),
                  lanes_min(lanes_max(bounds.high, limits.low), limits.high)};
}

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

// What an overlap query looks in: a box, or a ball whose `size` is its radius.
typedef struct {
  Solid solid;
  Bounds bounds;
  float margin; // studs by which a child's bounds must be clear of a face to be judged by them; 0 if none may be
} Region;

static inline bool region_meets(const Region *region, const Solid *solid) {
  const Solid *own = &region->solid;
  if (own->shape == SHAPE_BALL) return solid_box_overlaps_ball(solid, own->frame.position, own->size.x, 0);
  return solid_boxes_overlap(own, solid, 0);
}

// index_walk.h, as compiled for one instruction set.
typedef struct {
  const IndexEntry *(*ray)(Lanes origin, Lanes direction, float range, IndexVisitor accept, void *context,
                           SolidHit *hit);
  void (*region)(const Region *region, IndexVisitor found, void *context);
} IndexWalker;

extern const IndexWalker index_plain_walker, index_avx2_walker;
extern const IndexWalker *index_walker; // chosen by the first query, unless set

// index_node.c: the pool of nodes, and their lanes. Making a node may move them all.
void index_tree_reset(void);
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

// index_tree.c.
void index_append(uint32_t node, const Item *item);
void index_insert(const Item *item);
void index_erase(uint32_t slot);
// Gives the entry in the slot new bounds, unless they belong elsewhere.
bool index_update_in_place(uint32_t slot, Bounds bounds);

// index_build.c. Makes the items, which it reorders, the descendants of an empty node.
void index_build(uint32_t node, Item *items, size_t count);

// index.c. Tells an entry where it now is.
void index_note_slot(IndexEntry *entry, uint32_t slot);

// The pool of the tree's nodes, and the grid on which each keeps its children's bounds.
#include "index/node.h"
#include "base/memory.h"

Node *index_nodes;
NodeInfo *index_infos;
static uint32_t node_count, node_capacity, first_free;

void index_tree_reset(void) {
  free(index_nodes);
  free(index_infos);
  index_nodes = NULL;
  index_infos = NULL;
  node_count = node_capacity = first_free = 0;
}

void index_reserve_nodes(size_t count) {
  if (count <= node_capacity) return;
  while (node_capacity < count) node_capacity = node_capacity ? node_capacity * 2 : 16;
  Node *nodes = must_alloc_pages(node_capacity * sizeof(Node));
  if (index_nodes) memcpy(nodes, index_nodes, node_count * sizeof(Node));
  free(index_nodes);
  index_nodes = nodes;
  index_infos = must_realloc(index_infos, node_capacity * sizeof(NodeInfo));
}

void index_empty_node(uint32_t node) {
  index_nodes[node] = (Node){.slot = index_nodes[node].slot};
  memset(index_nodes[node].spans, GRID_STEPS, sizeof index_nodes[node].spans);
  index_infos[node] = (NodeInfo){.bounds = NO_BOUNDS, .height = 1};
}

uint32_t index_new_node(void) {
  if (!first_free) index_reserve_nodes(node_count + 1);
  uint32_t node = first_free ? first_free : node_count++;
  if (first_free) first_free = index_nodes[node].slot;
  index_nodes[node].slot = 0;
  index_empty_node(node);
  return node;
}

void index_free_node(uint32_t node) {
  index_nodes[node].slot = first_free;
  first_free = node;
}

void index_set_bounds(uint32_t slot, Bounds bounds) {
  Node *node = &index_nodes[slot / WIDTH];
  Bounds steps = bounds_on_grid(node, bounds);
  IntLanes below = whole_steps(steps.low), above = whole_steps(GRID_STEPS - steps.high);
  for (int axis = 0; axis < 3; axis++)
    node->spans[axis][slot % WIDTH] = (Span){(uint8_t)below[axis], (uint8_t)above[axis]};
}

static void put_child(uint32_t slot, Child child) {
  index_nodes[slot / WIDTH].children[slot % WIDTH] = child;
  if (is_node(child))
    index_nodes[node_of(child)].slot = slot;
  else
    index_note_slot(entry_of(child), slot);
}

void index_put_item(uint32_t slot, const Item *item) {
  index_set_bounds(slot, item->bounds);
  put_child(slot, item->child);
}

void index_drop_item(uint32_t slot) {
  Node *node = &index_nodes[slot / WIDTH];
  unsigned last = --node->count;
  for (int axis = 0; axis < 3; axis++) {
    node->spans[axis][slot % WIDTH] = node->spans[axis][last];
    node->spans[axis][last] = (Span){GRID_STEPS, GRID_STEPS};
  }
  if (slot % WIDTH != last) put_child(slot, node->children[last]);
  node->children[last] = NO_CHILD;
}

// An entry that waits in the backlog may have left its node. Until its turn comes, it is held to the node's bounds.
Item index_item_in(uint32_t slot) {
  Child child = index_nodes[slot / WIDTH].children[slot % WIDTH];
  if (is_node(child)) return (Item){index_infos[node_of(child)].bounds, child};
  return (Item){bounds_clamp(bounds_of(&entry_of(child)->solid), index_infos[slot / WIDTH].bounds), child};
}

static float least_of(const uint8_t *sides) {
  uint8_t least = GRID_STEPS;
  for (size_t lane = 0; lane < WIDTH; lane++)
    least = sides[lane * sizeof(Span)] < least ? sides[lane * sizeof(Span)] : least;
  return least;
}

Bounds index_lanes_bounds(uint32_t node) {
  const Node *lanes = &index_nodes[node];
  Lanes below = {0}, above = {0};
  for (int axis = 0; axis < 3; axis++) {
    below[axis] = least_of((const uint8_t *)lanes->spans[axis] + offsetof(Span, below));
    above[axis] = least_of((const uint8_t *)lanes->spans[axis] + offsetof(Span, above));
  }
  Bounds around = {node_corner(lanes) + below * node_step(lanes),
                   node_corner(lanes) + (GRID_STEPS - above) * node_step(lanes)};
  return bounds_clamp(around, index_infos[node].bounds);
}

static Lanes step_for(Bounds bounds) { return (bounds.high - bounds.low) / (GRID_STEPS - 0.1F) + 1e-9F; }

// Whether the grid covers the bounds, and is not much coarser than it could be.
static bool grid_suits(const Node *node, Bounds bounds) {
  Lanes corner = node_corner(node), step = node_step(node);
  IntLanes covers = (bounds.low >= corner) & (bounds.high - corner < step * (GRID_STEPS - 0.05F));
  return (lanes_mask(covers & (step < step_for(bounds) * 3)) & 7) == 7;
}

// A new grid means reading every child again, so it has room to spare.
void index_fit_node(uint32_t node, Bounds bounds) {
  Node *lanes = &index_nodes[node];
  index_infos[node].bounds = bounds;
  if (grid_suits(lanes, bounds)) return;
  Lanes spare = (bounds.high - bounds.low) * 0.2F;
  lanes->corner = lanes_to_vec3(bounds.low - spare);
  lanes->step = lanes_to_vec3(step_for((Bounds){bounds.low - spare, bounds.high + spare}));
  for (unsigned lane = 0; lane < lanes->count; lane++)
    if (!is_node(lanes->children[lane])) __builtin_prefetch(&entry_of(lanes->children[lane])->solid.frame.position);
  for (uint32_t slot = node * WIDTH; slot < node * WIDTH + lanes->count; slot++)
    index_set_bounds(slot, index_item_in(slot).bounds);
}

// Inserting into the tree and erasing from it. Insertions lower its quality, so a small subtree is built again
// once a share of it is new, and any subtree is once it has grown too tall.
#include "index/tree.h"
#include "base/memory.h"

enum { SMALL_SUBTREE = 2048, PIECES_OF_A_LARGE_SUBTREE = 256 };
// What a new node costs a ray, in tests of an entry.
#define NODE_COST 3.0F

static uint32_t parent_of(uint32_t node) { return index_nodes[node].slot / WIDTH; }

static void stand_above(NodeInfo *info, uint32_t child) {
  if (info->height <= index_infos[child].height) info->height = index_infos[child].height + 1;
}

void index_append(uint32_t node, const Item *item) {
  NodeInfo *info = &index_infos[node];
  index_put_item(node * WIDTH + index_nodes[node].count++, item);
  info->entries += is_node(item->child) ? index_infos[node_of(item->child)].entries : 1;
  if (is_node(item->child)) stand_above(info, node_of(item->child));
}

static Array(Item) pieces;

// Lists what is under a node, opening and freeing each node that has more than `largest` entries.
static void take_apart(uint32_t node, uint32_t largest) {
  for (unsigned lane = 0; lane < index_nodes[node].count; lane++) {
    Item item = index_item_in(node * WIDTH + lane);
    if (is_node(item.child) && index_infos[node_of(item.child)].entries > largest) {
      take_apart(node_of(item.child), largest);
      index_free_node(node_of(item.child));
    } else {
      array_push(&pieces, item);
    }
  }
}

static void measure_height(uint32_t node) {
  index_infos[node].height = 1;
  for (unsigned lane = 0; lane < index_nodes[node].count; lane++)
    if (is_node(index_nodes[node].children[lane]))
      stand_above(&index_infos[node], node_of(index_nodes[node].children[lane]));
}

static void rebuild(uint32_t node) {
  uint32_t entries = index_infos[node].entries;
  pieces.count = 0;
  take_apart(node, entries <= SMALL_SUBTREE ? 0 : entries / PIECES_OF_A_LARGE_SUBTREE);
  index_empty_node(node);
  index_build(node, pieces.items, pieces.count);
  while (node != ROOT) measure_height(node = parent_of(node));
}

static unsigned tallest_for(uint32_t entries) { return 3 + (unsigned)(31 - __builtin_clz(entries | 1)) * 2 / 3; }

static bool needs_rebuild(const NodeInfo *info) {
  if (info->entries <= SMALL_SUBTREE && info->insertions > WIDTH + info->entries / 4) return true;
  return info->height > tallest_for(info->entries) && info->insertions > 4 * WIDTH;
}

// The areas of four children's bounds, as they are and with `steps` joined to them.
static void measure_lanes(const Node *node, unsigned first, Bounds steps, Lanes *before, Lanes *after) {
  Lanes size[3], joined[3];
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    IntLanes sides = lanes_load_shorts(&node->spans[axis][first]);
    Lanes low = __builtin_convertvector(sides & 0xFF, Lanes),
          high = __builtin_convertvector(GRID_STEPS - (sides >> 8), Lanes);
    size[axis] = (high - low) * node->step.raw[axis];
    joined[axis] = (lanes_max(high, lanes_all(steps.high[axis])) - lanes_min(low, lanes_all(steps.low[axis]))) *
                   node->step.raw[axis];
  }
  *before = size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  *after = joined[0] * joined[1] + joined[1] * joined[2] + joined[2] * joined[0];
}

// Which child's area grows least by taking in the bounds; by how much, and to what.
static unsigned cheapest_lane(const Node *node, Bounds bounds, float *growth, float *grown) {
  Bounds steps = bounds_on_grid(node, bounds);
  Lanes before[WIDTH / 4], after[WIDTH / 4];
  for (unsigned first = 0; first < node->count; first += 4)
    measure_lanes(node, first, steps, &before[first / 4], &after[first / 4]);
  unsigned best = 0; // among those that hold it already, the smallest
  float least = INFINITY;
  for (unsigned lane = 0; lane < node->count; lane++) {
    float cost = after[lane / 4][lane % 4] - before[lane / 4][lane % 4] * 0.999F;
    best = cost < least ? lane : best;
    least = cost < least ? cost : least;
  }
  *grown = after[best / 4][best % 4];
  *growth = *grown - before[best / 4][best % 4];
  return best;
}

// Follows the cheapest children down, and returns the slot on the way where the item adds least: a free one, or a
// taken one, whose child it is to be paired with.
static uint32_t find_place(Bounds bounds) {
  float paid = 0, least = INFINITY;
  uint32_t best = 0;
  for (uint32_t node = ROOT; paid < least;) {
    unsigned children = index_nodes[node].count;
    if (children < WIDTH) least = paid, best = node * WIDTH + children;
    if (children == 0) break;
    float growth, grown;
    unsigned lane = cheapest_lane(&index_nodes[node], bounds, &growth, &grown);
    if (paid + grown * NODE_COST < least) least = paid + grown * NODE_COST, best = node * WIDTH + lane;
    Child child = index_nodes[node].children[lane];
    if (!is_node(child)) break;
    paid += growth * NODE_COST;
    node = node_of(child);
    if (growth == 0) least = INFINITY; // it belongs further down
  }
  return best;
}

// Makes the node and those above it cover the bounds.
static void stretch(uint32_t node, Bounds bounds) {
  if (bounds_within(bounds, index_infos[node].bounds)) return;
  if (node != ROOT) stretch(parent_of(node), bounds);
  index_fit_node(node, bounds_join(index_infos[node].bounds, bounds));
  if (node != ROOT) index_set_bounds(index_nodes[node].slot, index_infos[node].bounds);
}

static void pair_with(uint32_t slot, const Item *item) {
  uint32_t pair = index_new_node();
  Item other = index_item_in(slot);
  index_fit_node(pair, bounds_join(other.bounds, item->bounds));
  index_append(pair, &other);
  index_append(pair, item);
  index_put_item(slot, &(Item){index_infos[pair].bounds, child_of(pair)});
  stand_above(&index_infos[slot / WIDTH], pair);
  index_infos[slot / WIDTH].entries++;
}

void index_insert(const Item *item) {
  uint32_t slot = find_place(item->bounds), node = slot / WIDTH, to_rebuild = UINT32_MAX;
  stretch(node, item->bounds);
  if (slot % WIDTH == index_nodes[node].count)
    index_append(node, item);
  else
    pair_with(slot, item);
  for (;; node = parent_of(node)) {
    NodeInfo *info = &index_infos[node];
    info->insertions++;
    if (info->entries > WIDTH && needs_rebuild(info)) to_rebuild = node;
    if (node == ROOT) break;
    stand_above(&index_infos[parent_of(node)], node);
    index_infos[parent_of(node)].entries++;
  }
  if (to_rebuild != UINT32_MAX) rebuild(to_rebuild);
}

// Says whether the node's bounds have changed.
static bool shrink_to_fit(uint32_t node) {
  Bounds bounds = index_lanes_bounds(node);
  if (bounds_within(index_infos[node].bounds, bounds)) return false;
  index_fit_node(node, bounds);
  if (node != ROOT) index_set_bounds(index_nodes[node].slot, bounds);
  return true;
}

// A node that is left with one child gives way to it.
void index_erase(uint32_t slot) {
  uint32_t node = slot / WIDTH;
  index_drop_item(slot);
  bool shrinking = true;
  for (uint32_t parent; node != ROOT; node = parent) {
    parent = parent_of(node);
    index_infos[node].entries--;
    if (index_nodes[node].count == 1) {
      Item item = index_item_in(node * WIDTH);
      index_put_item(index_nodes[node].slot, &item);
      index_free_node(node);
    } else if (shrinking) {
      shrinking = shrink_to_fit(node);
    }
  }
  if (--index_infos[ROOT].entries == 0)
    index_empty_node(ROOT);
  else if (shrinking)
    shrink_to_fit(ROOT);
}

// An entry may stretch its node a little, but never the node above: so it cannot drag the tree along step by step.
bool index_update_in_place(uint32_t slot, Bounds bounds) {
  uint32_t node = slot / WIDTH;
  if (node == ROOT) return false;
  Bounds own = index_infos[node].bounds;
  bool stretches = !bounds_within(bounds, own);
  if (stretches && bounds_area(bounds_join(own, bounds)) > bounds_area(own) * 1.5F) return false;
  if (stretches && !bounds_within(bounds, index_infos[parent_of(node)].bounds)) return false;
  stretch(node, bounds);
  index_set_bounds(slot, bounds);
  if (stretches) shrink_to_fit(node);
  return true;
}

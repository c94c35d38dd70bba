// Builds a subtree from the top down, cutting each group where the surface area heuristic says that rays gain most.
#include "index/tree.h"

// A group is cut across x, y or z, or by size, which sets floors and long walls apart from what stands among them.
// Below DEEPEST_CHOSEN_CUT groups are simply halved, which bounds the height whatever the input.
enum { AXES = 4, BINS = 16, FEW = 32, SAMPLES = 512, PREFETCHED = 128, DEEPEST_CHOSEN_CUT = 16 };

typedef struct {
  Item *items;
  size_t count;
  Bounds bounds;
  Bounds keys; // around the items' sort keys
} Group;

typedef struct {
  Bounds bounds[BINS];
  uint32_t counts[BINS];
} Bins;

typedef struct {
  int axis, bin; // bins below `bin` go left
  float cost;
} Cut;

// An item's sort keys are twice its centre, and its size.
static Lanes key_of(Bounds bounds) {
  Lanes key = bounds.low + bounds.high, size = bounds.high - bounds.low;
  key[3] = size[0] + size[1] + size[2];
  return key;
}

static Group group_of(Item *items, size_t count) {
  Group group = {items, count, NO_BOUNDS, NO_BOUNDS};
  for (size_t i = 0; i < count; i++) {
    Lanes key = key_of(items[i].bounds);
    group.bounds = bounds_join(group.bounds, items[i].bounds);
    group.keys = bounds_join(group.keys, (Bounds){key, key});
  }
  return group;
}

static IntLanes bins_of(const Group *group, Lanes scale, Bounds bounds) {
  return __builtin_convertvector((key_of(bounds) - group->keys.low) * scale, IntLanes);
}

// The cost is counted in nodes, so that cuts leave nodes full.
static float cost_of(Bounds bounds, uint32_t count) {
  uint32_t nodes = (count + WIDTH - 1) / WIDTH;
  return count ? bounds_area(bounds) * (float)nodes : INFINITY;
}

static void consider_axis(const Bins *bins, int bin_count, int axis, Cut *best) {
  float right_costs[BINS];
  Bounds bounds = NO_BOUNDS;
  uint32_t count = 0;
  for (int bin = bin_count - 1; bin > 0; bin--) {
    bounds = bounds_join(bounds, bins->bounds[bin]);
    right_costs[bin] = cost_of(bounds, count += bins->counts[bin]);
  }
  bounds = NO_BOUNDS;
  count = 0;
  for (int bin = 1; bin < bin_count; bin++) {
    bounds = bounds_join(bounds, bins->bounds[bin - 1]);
    float cost = cost_of(bounds, count += bins->counts[bin - 1]) + right_costs[bin];
    if (cost < best->cost) *best = (Cut){axis, bin, cost};
  }
}

// A sample tells where to cut a large group, unless it could miss an item that is large enough to matter alone.
static size_t stride_for(const Group *group) {
  bool has_giant = group->keys.high[3] * 4 > key_of(group->bounds)[3];
  return has_giant ? 1 : group->count / SAMPLES | 1;
}

static Cut choose_cut(const Group *group, Lanes scale, int bin_count, size_t stride) {
  Bins bins[AXES];
  for (int axis = 0; axis < AXES; axis++)
    for (int bin = 0; bin < bin_count; bin++) bins[axis].bounds[bin] = NO_BOUNDS, bins[axis].counts[bin] = 0;
  for (size_t i = 0; i < group->count; i += stride) {
    const Item *item = &group->items[i];
    IntLanes bin = bins_of(group, scale, item->bounds);
#pragma GCC unroll 4
    for (int axis = 0; axis < AXES; axis++) {
      bins[axis].bounds[bin[axis]] = bounds_join(bins[axis].bounds[bin[axis]], item->bounds);
      bins[axis].counts[bin[axis]] += (uint32_t)stride;
    }
  }
  Cut best = {.cost = INFINITY};
  for (int axis = 0; axis < AXES; axis++) consider_axis(&bins[axis], bin_count, axis, &best);
  return best;
}

// Puts the left side first, and counts it.
static size_t divide(const Group *group) {
  int bin_count = group->count < FEW ? BINS / 2 : BINS;
  Lanes scale = ((float)bin_count - 0.01F) / (group->keys.high - group->keys.low + 1e-6F);
  Cut cut = choose_cut(group, scale, bin_count, stride_for(group));
  if (cut.cost == INFINITY) cut = choose_cut(group, scale, bin_count, 1);
  if (cut.cost == INFINITY) return group->count / 2;
  size_t left = 0;
  for (size_t i = 0; i < group->count; i++) {
    Item item = group->items[i];
    group->items[i] = group->items[left];
    group->items[left] = item;
    left += bins_of(group, scale, item.bounds)[cut.axis] < cut.bin;
  }
  return left;
}

// The group that is to be cut next, or NULL if each fits in a node.
static Group *next_to_cut(Group *groups, int count, bool by_area) {
  Group *chosen = NULL;
  float largest = -1;
  for (Group *group = groups; group < groups + count; group++) {
    float size = by_area ? bounds_area(group->bounds) : (float)group->count;
    if (group->count > WIDTH && size > largest) chosen = group, largest = size;
  }
  return chosen;
}

// The entries are prefetched, as each is about to be told its slot.
static void prefetch_slots(const Group *group) {
  for (const Item *item = group->items; item < group->items + group->count; item++)
    if (!is_node(item->child)) __builtin_prefetch(&entry_of(item->child)->slot);
}

static void build(uint32_t node, Group whole, int depth) {
  Group groups[WIDTH];
  groups[0] = whole;
  int count = 1;
  bool chooses = depth < DEEPEST_CHOSEN_CUT;
  for (Group *group; count < WIDTH && (group = next_to_cut(groups, count, chooses)); count++) {
    size_t left = chooses ? divide(group) : group->count / 2;
    groups[count] = group_of(group->items + left, group->count - left);
    *group = group_of(group->items, left);
  }
  index_fit_node(node, whole.bounds);
  size_t spare_lanes = (size_t)(WIDTH - count);
  for (const Group *group = groups; group < groups + count; group++) {
    if (group->count <= spare_lanes + 1) {
      spare_lanes = spare_lanes + 1 - group->count;
      for (size_t i = 0; i < group->count; i++) index_append(node, &group->items[i]);
    } else {
      if (whole.count > PREFETCHED && group->count <= PREFETCHED) prefetch_slots(group);
      uint32_t child = index_new_node();
      build(child, *group, depth + 1);
      index_append(node, &(Item){group->bounds, child_of(child)});
    }
  }
}

void index_build(uint32_t node, Item *items, size_t count) { build(node, group_of(items, count), 0); }

// Builds a subtree from the top down, cutting each group where the surface area heuristic says that rays gain most.
#include "base/memory.h"
#include "index/tree.h"

// A group is cut across x, y or z, or by size, which sets floors and long walls apart from what stands among them.
// Below DEEPEST_CHOSEN_CUT groups are simply halved, which bounds the height whatever the input.
enum { AXES = 4, BINS = 16, FEW = 128, PREFETCHED = 128, DEEPEST_CHOSEN_CUT = 16 };

#define EACH_AXIS(axis) _Pragma("GCC unroll 4") for (int axis = 0; axis < AXES; axis++)

typedef struct {
  Item *items;
  size_t count;
  Bounds bounds;
  Bounds keys; // around the items' sort keys
} Group;

// One stretch of each axis.
typedef struct {
  Bounds bounds[AXES];
  IntLanes counts;
} Bin;

typedef struct {
  int axis, bin; // bins below `bin` go left. It is 0 if no cut has items on both sides
} Cut;

static float size_of(Bounds bounds) {
  Lanes size = bounds.high - bounds.low;
  return size[0] + size[1] + size[2];
}

// An item's sort keys are twice its centre, and its size, which index_build has put in the spare lane of its bounds.
static Lanes key_of(Bounds bounds) { return bounds.low + bounds.high; }

static Group group_of(Item *items, size_t count) {
  Group group = {items, count, NO_BOUNDS, NO_BOUNDS};
  for (size_t i = 0; i < count; i++) {
    Lanes key = key_of(items[i].bounds);
    group.bounds = bounds_join(group.bounds, items[i].bounds);
    group.keys = bounds_join(group.keys, (Bounds){key, key});
  }
  return group;
}

static inline void empty_bin(Bin *bin) { *bin = (Bin){{NO_BOUNDS, NO_BOUNDS, NO_BOUNDS, NO_BOUNDS}, {0}}; }

// Adds the bin to a side, and returns that side's cost on each axis. It is counted in nodes, so that cuts leave nodes
// full. The cost of an empty side is infinity times zero, which is never less than another.
static inline Lanes widen(Bin *side, const Bin *bin) {
  Lanes sizes[AXES];
  EACH_AXIS(axis) {
    side->bounds[axis] = bounds_join(side->bounds[axis], bin->bounds[axis]);
    sizes[axis] = side->bounds[axis].high - side->bounds[axis].low;
  }
  side->counts += bin->counts;
  Lanes x = {sizes[0][0], sizes[1][0], sizes[2][0], sizes[3][0]},
        y = {sizes[0][1], sizes[1][1], sizes[2][1], sizes[3][1]},
        z = {sizes[0][2], sizes[1][2], sizes[2][2], sizes[3][2]};
  return (x * y + y * z + z * x) * __builtin_convertvector((side->counts + WIDTH - 1) / WIDTH, Lanes);
}

static Cut cheapest_cut(const Bin *bins, int bin_count) {
  Lanes right_costs[BINS], least = lanes_all(INFINITY), best = {0};
  Bin side;
  empty_bin(&side);
  for (int bin = bin_count - 1; bin > 0; bin--) right_costs[bin] = widen(&side, &bins[bin]);
  empty_bin(&side);
  for (int bin = 1; bin < bin_count; bin++) {
    Lanes costs = widen(&side, &bins[bin - 1]) + right_costs[bin];
    best = lanes_select(costs < least, lanes_all((float)bin), best);
    least = lanes_min(costs, least);
  }
  int chosen = 0;
  EACH_AXIS(axis) chosen = least[axis] < least[chosen] ? axis : chosen;
  return (Cut){chosen, (int)best[chosen]};
}

// A sample tells where to cut a large group, unless it could miss an item that is large enough to matter alone.
static size_t stride_for(const Group *group) {
  bool has_giant = group->keys.high[3] * 4 > size_of(group->bounds);
  return has_giant ? 1 : (size_t)(sqrtf((float)group->count) / 5) | 1;
}

static Cut choose_cut(const Group *group, Lanes scale, int bin_count, size_t stride) {
  Bin bins[BINS];
  for (int bin = 0; bin < bin_count; bin++) empty_bin(&bins[bin]);
  for (size_t i = 0; i < group->count; i += stride) {
    Bounds bounds = group->items[i].bounds;
    IntLanes numbers = __builtin_convertvector((key_of(bounds) - group->keys.low) * scale, IntLanes);
    EACH_AXIS(axis) {
      Bin *bin = &bins[numbers[axis]];
      bin->bounds[axis] = bounds_join(bin->bounds[axis], bounds);
      bin->counts[axis] += (int32_t)stride;
    }
  }
  return cheapest_cut(bins, bin_count);
}

static uint32_t *places; // room for one for each item

// Lists the places of the items that go left from the front, and the others' from the back. Counts the first kind.
// Which kind an item is cannot be predicted, so this has no branch.
static uint32_t sort_places(const Group *group, Cut cut, Lanes scale) {
  float lowest = group->keys.low[cut.axis], per_key = scale[cut.axis], limit = (float)cut.bin;
  uint32_t left = 0, count = (uint32_t)group->count;
  for (uint32_t i = 0; i < count; i++) {
    const Bounds *bounds = &group->items[i].bounds;
    places[left] = places[count - 1 - (i - left)] = i;
    left += (bounds->low[cut.axis] + bounds->high[cut.axis] - lowest) * per_key < limit;
  }
  return left;
}

// Puts the left side first, and counts it. Only the items that are on the wrong side move.
static size_t divide(const Group *group) {
  int bin_count = group->count < FEW ? BINS / 2 : BINS;
  Lanes scale = ((float)bin_count - 0.01F) / (group->keys.high - group->keys.low + 1e-6F);
  Cut cut = choose_cut(group, scale, bin_count, stride_for(group));
  if (cut.bin == 0) cut = choose_cut(group, scale, bin_count, 1);
  if (cut.bin == 0) return group->count / 2;
  uint32_t left = sort_places(group, cut, scale);
  for (size_t last = group->count - 1, other = left; last >= left && places[last] < left; last--) {
    Item *first = &group->items[places[last]], *second = &group->items[places[--other]], item = *first;
    *first = *second;
    *second = item;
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

void index_build(uint32_t node, Item *items, size_t count) {
  for (Item *item = items; item < items + count; item++) {
    item->bounds.low[3] = 0;
    item->bounds.high[3] = size_of(item->bounds);
  }
  places = must_realloc(NULL, count * sizeof *places);
  build(node, group_of(items, count), 0);
  free(places);
}

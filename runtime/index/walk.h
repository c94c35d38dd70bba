// Walking the tree. This is compiled once for each instruction set (math/wide.h), by a file that defines an
// IndexWalker. Each stack is sized by the tree's height, so it cannot overflow.
#pragma once
#include "index/walker.h"
#include "math/wide.h"

#define UNROLLED _Pragma("GCC unroll 4")

// A node's lanes are read in PARTS. A 32-bit word holds the spans of two lanes, so a part takes every other lane.
enum { PARTS = WIDTH / WIDE, CACHE_LINE = 64 };

WIDE_INLINE WideBits part_lanes(unsigned part) { return WIDE_PLACES * 2 + (part / 2 * 2 * WIDE + part % 2); }
WIDE_INLINE const Span *part_spans(const Node *node, int axis, unsigned part) {
  return &node->spans[axis][(size_t)part / 2 * 2 * WIDE];
}

WIDE_INLINE const Node *node_at(const Node *nodes, Child child) {
  return (const Node *)((const char *)nodes + (child - 1));
}

// An entry's solid, or a node's spans and grid. Which it is cannot be predicted, so this has no branch.
WIDE_INLINE void prefetch(const Node *nodes, Child child) {
  const char *start = (const char *)entry_of(child + ((Child)nodes & -(child & 1)));
  __builtin_prefetch(start);
  __builtin_prefetch(start + CACHE_LINE - 1);
}

WIDE_INLINE void prefetch_children(const Node *node) {
  __builtin_prefetch(node->children);
  __builtin_prefetch(node->children + WIDTH / 2);
}

// Rounding grows with distance, so the ray is taken to leave each box, and to end, a little late.
#define LATE 1.000001F

typedef struct {
  WideAxes origin, inverse; // of the direction
  WideAxes late_inverse;    // scaled by LATE, for where it leaves
  WideAxes pace;            // the inverse without its sign
  WideAxes to_first,
      to_last; // times a grid's step: from the ray's crossing of its corner, to where it comes in and leaves
  BytePicker near[3][2], far[3][2]; // by axis, and for even and odd lanes
} Slabs;

WIDE_INLINE void open_slabs(Slabs *slabs, Lanes origin, Lanes direction) {
  slabs->origin = wide_axes(origin);
  slabs->inverse = wide_axes(1 / lanes_select(lanes_abs(direction) < 1e-18F, lanes_all(1e-18F), direction));
  slabs->late_inverse = slabs->inverse * LATE;
  slabs->pace = wide_abs(slabs->inverse);
  slabs->to_first = wide_min(slabs->inverse, wide_all(0)) * GRID_STEPS;
  slabs->to_last = wide_max(slabs->late_inverse, wide_all(0)) * GRID_STEPS;
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    WideBits backward = (WideBits)wide_axis(slabs->inverse, axis) >> 31;
    UNROLLED for (unsigned odd = 0; odd < 2; odd++) {
      slabs->near[axis][odd] = wide_picker(backward ^ (2 * odd));
      slabs->far[axis][odd] = wide_picker(backward ^ (2 * odd + 1));
    }
  }
}

// A key for each of a node's children: the bits of the distance at which the ray enters it, which sort as the distance
// does, with the lane in place of the last few. UINT32_MAX for a child that the ray misses.
typedef struct {
  WideBits parts[PARTS];
} Keys;

WIDE_INLINE uint32_t last_key_within(float range) { return ((WideBits)wide_all(range * LATE))[0] | (WIDTH - 1); }

// The ray enters a child later than the grid by the steps that are left out on the near side, and leaves it earlier.
WIDE_INLINE void key_children(Keys *keys, const Node *node, const Slabs *slabs, float range) {
  WideAxes step = wide_load_axes(&node->step), pace = step * slabs->pace;
  WideAxes to_corner = wide_load_axes(&node->corner) - slabs->origin;
  WideAxes first = wide_times_plus(step, slabs->to_first, to_corner * slabs->inverse);
  WideAxes last = wide_times_plus(step, slabs->to_last, to_corner * slabs->late_inverse);
  UNROLLED for (unsigned part = 0; part < PARTS; part++) {
    Wide in = wide_all(0), out = wide_all(range * LATE);
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      Wide near = wide_load_bytes(part_spans(node, axis, part), slabs->near[axis][part % 2]);
      Wide far = wide_load_bytes(part_spans(node, axis, part), slabs->far[axis][part % 2]);
      in = wide_max(wide_times_plus(near, wide_axis(pace, axis), wide_axis(first, axis)), in);
      out = wide_min(wide_times_plus(-far, wide_axis(pace, axis), wide_axis(last, axis)), out);
    }
    keys->parts[part] = ((WideBits)in & (uint32_t)-WIDTH) | part_lanes(part) | (WideBits)(in > out);
  }
}

// The least key from `floor` on, or UINT32_MAX. Those below it wrap around to the top.
WIDE_INLINE uint32_t least_key(const Keys *keys, uint32_t floor) {
  WideBits least = keys->parts[0] - floor;
  UNROLLED for (unsigned part = 1; part < PARTS; part++) least = wide_lesser(least, keys->parts[part] - floor);
  uint32_t key = wide_least(least) + floor;
  return key < floor ? UINT32_MAX : key;
}

// A node that the ray is in.
typedef struct {
  Keys keys;
  const Node *node;
  uint32_t next; // the least key that has not had its turn
} Visit;

// Children are taken nearest first by picking the least key each time. Sorting would cost unpredictable branches.
static const IndexEntry *walk_ray(Lanes origin, Lanes direction, float range, IndexVisitor accept, void *context,
                                  SolidHit *hit) {
  Visit stack[index_infos[ROOT].height + 1], *top = stack, now = {.node = &index_nodes[ROOT]};
  Slabs slabs;
  open_slabs(&slabs, origin, direction);
  const Node *nodes = index_nodes;
  const IndexEntry *nearest = NULL;
  for (uint32_t limit = last_key_within(range);;) {
    key_children(&now.keys, now.node, &slabs, range);
    now.next = least_key(&now.keys, 0);
    Child child;
    for (SolidHit found;;) {
      for (; now.next > limit; now = *--top)
        if (top == stack) return nearest;
      child = now.node->children[now.next % WIDTH];
      now.next = least_key(&now.keys, now.next + 1);
      Child after = now.node->children[now.next % WIDTH];
      prefetch(nodes, now.next <= limit ? after : child);
      if (is_node(child)) break;
      if (child == NO_CHILD ||
          !solid_raycast(&entry_of(child)->solid, lanes_to_vec3(origin), lanes_to_vec3(direction), range, &found))
        continue;
      if (accept && !accept(entry_of(child), context)) continue;
      nearest = entry_of(child);
      *hit = found;
      limit = last_key_within(range = found.distance);
    }
    *top = now;
    top += now.next <= limit;
    prefetch_children(now.node = node_at(nodes, child));
  }
}

// A bit for each child that the bounds meet: one that leaves out, on no side, more steps than they reach past.
WIDE_INLINE unsigned lanes_met(const Node *node, Bounds bounds) {
  typedef uint8_t Sides __attribute__((vector_size(16)));
  typedef uint16_t Spans __attribute__((vector_size(16)));
  Bounds steps = bounds_on_grid(node, bounds);
  IntLanes most = whole_steps(steps.high) | whole_steps(GRID_STEPS - steps.low) << 8;
  IntLanes met[2];
  UNROLLED for (size_t half = 0; half < 2; half++) {
    Sides meets = ~(Sides){0};
    UNROLLED for (int axis = 0; axis < 3; axis++) meets &=
        (Sides)((Sides)lanes_load(&node->spans[axis][half * WIDTH / 2]) <= (Sides)((Spans){0} + (uint16_t)most[axis]));
    met[half] = (IntLanes)((Spans)meets == UINT16_MAX);
  }
  return lanes_mask_halves(met[0], met[1]) & ((1U << node->count) - 1);
}

// Spreads the bits of a part's mask to its lanes.
WIDE_INLINE unsigned part_mask(WideInts truth, unsigned part) {
  unsigned mask = wide_mask(truth);
  mask = (mask | mask << 4) & 0x0F0F;
  mask = (mask | mask << 2) & 0x3333;
  return ((mask | mask << 1) & 0x5555) << part_lanes(part)[0];
}

// Judges children against a turned box from their bounds alone, which spares most entries a fetch and an exact test.
// Returns the lanes that are not wholly beyond one of its faces. Sets `inside` to those whose centres it holds.
WIDE_INLINE unsigned lanes_in_box(const Node *node, const Solid *box, float margin, unsigned *inside) {
  Rows rows = rows_of(&box->frame);
  Lanes half_step = node_step(node) * 0.5F, half = lanes_of(box->size) * 0.5F;
  Lanes per_step[3] = {rows.x * half_step[0], rows.y * half_step[1], rows.z * half_step[2]};
  Lanes blur = lanes_abs(per_step[0]) + lanes_abs(per_step[1]) + lanes_abs(per_step[2]);
  WideAxes middle =
      wide_axes(rows_apply(&rows, node_corner(node) - lanes_of(box->frame.position) + half_step * GRID_STEPS));
  WideAxes outer = wide_axes(half + margin + blur * (GRID_STEPS + 0.1F)),
           inner = wide_axes(half - margin - blur * 1.1F);
  unsigned near = 0;
  UNROLLED for (unsigned part = 0; part < PARTS; part++) {
    Wide shift[3], left_out[3];
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      Wide below = wide_load_bytes(part_spans(node, axis, part), wide_picker((WideBits){0} + part % 2 * 2));
      Wide above = wide_load_bytes(part_spans(node, axis, part), wide_picker((WideBits){0} + part % 2 * 2 + 1));
      shift[axis] = below - above;
      left_out[axis] = below + above;
    }
    WideInts beyond = {0}, within = ~beyond;
    UNROLLED for (int face = 0; face < 3; face++) {
      Wide centre = wide_axis(middle, face), reach = wide_axis(outer, face);
      UNROLLED for (int axis = 0; axis < 3; axis++) {
        Wide along = wide_axis(wide_axes(per_step[axis]), face);
        centre = wide_times_plus(shift[axis], along, centre);
        reach = wide_times_plus(-left_out[axis], wide_abs(along), reach);
      }
      beyond |= wide_abs(centre) > reach;
      within &= wide_abs(centre) < wide_axis(inner, face);
    }
    near |= part_mask(~beyond, part);
    *inside |= part_mask(within, part);
  }
  return near;
}

enum { BREADTH_FIRST_NODES = 256, BATCH = 64, CERTAIN = 2 };

// Entries are tested a batch at a time, so that each has arrived from memory by then. CERTAIN is added to those that
// need no test. Says whether to go on.
static bool report(const Region *region, const Child *entries, size_t count, IndexVisitor found, void *context) {
  for (size_t i = 0; i < count; i++) {
    const IndexEntry *entry = entry_of(entries[i] & ~(Child)CERTAIN);
    if ((entries[i] & CERTAIN || region_meets(region, &entry->solid)) && !found(entry, context)) return false;
  }
  return true;
}

// The walk starts breadth first, so that several nodes are on their way from memory at once.
static void walk_region(const Region *region, IndexVisitor found, void *context) {
  Child waiting[BREADTH_FIRST_NODES + ((size_t)index_infos[ROOT].height + 1) * WIDTH], entries[BATCH + WIDTH];
  const Node *nodes = index_nodes;
  size_t first = 0, end = 1, entry_count = 0;
  waiting[0] = child_of(ROOT);
  while (first < end) {
    const Node *node = node_at(nodes, waiting[end < BREADTH_FIRST_NODES ? first++ : --end]);
    prefetch_children(node);
    unsigned met = lanes_met(node, region->bounds), inside = 0, but_one = met & (met - 1);
    if (but_one & (but_one - 1) && region->margin > 0)
      met &= lanes_in_box(node, &region->solid, region->margin, &inside);
    for (; met; met &= met - 1) {
      Child child = waiting[end] = node->children[__builtin_ctz(met)];
      prefetch(nodes, child);
      entries[entry_count] = child + (inside >> __builtin_ctz(met) & 1) * (Child)CERTAIN;
      end += is_node(child);
      entry_count += !is_node(child);
    }
    if (entry_count < BATCH) continue;
    if (!report(region, entries, entry_count, found, context)) return;
    entry_count = 0;
  }
  report(region, entries, entry_count, found, context);
}

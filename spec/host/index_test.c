// The spatial index against a search of every entry.
#include "check.h"
#include "index/walker.h"
#include "math/random.h"

enum { COUNT = 6000 };

static IndexEntry entries[COUNT];
static bool present[COUNT];
static Random generator;

static float between(double low, double high) { return (float)random_number(&generator, low, high); }
static Vec3 any_vector(float low, float high) {
  return vec3_of(between(low, high), between(low, high), between(low, high));
}

static Solid any_solid(float spread) {
  Solid solid = {cframe_from_angles(any_vector(-3, 3), ORDER_XYZ), any_vector(0.1F, 9),
                 (uint8_t)random_integer(&generator, 0, 4)};
  if (between(0, 1) < 0.5F) solid.frame = CFRAME_IDENTITY;
  if (between(0, 1) < 0.01F) solid.size.x = solid.size.z = 400;
  solid.frame.position = any_vector(-spread, spread);
  return solid;
}

static void start(int64_t seed) {
  index_clear();
  memset(present, 0, sizeof present);
  generator = random_seeded(seed);
}

static void put(size_t i, Solid solid) {
  entries[i].solid = solid;
  (present[i] ? index_moved : index_add)(&entries[i]);
  present[i] = true;
}

static bool is_even(const IndexEntry *entry, void *context) { return (void)context, (entry - entries) % 2 == 0; }
static bool add_up(const IndexEntry *entry, void *sum) { return *(size_t *)sum += (size_t)(entry - entries) + COUNT; }

static bool ray_agrees(Vec3 origin) {
  Vec3 direction =
      between(0, 1) < 0.3F ? face_normal((Face)random_integer(&generator, 0, 5)) : random_unit_vector(&generator);
  SolidHit hit = {.distance = INFINITY}, candidate;
  float nearest = INFINITY;
  index_raycast(origin, direction, 500, is_even, NULL, &hit);
  for (size_t i = 0; i < COUNT; i += 2)
    if (present[i] && solid_raycast(&entries[i].solid, origin, direction, 500, &candidate))
      nearest = fminf(nearest, candidate.distance);
  return hit.distance == nearest;
}

static bool overlaps_agree(Vec3 centre) {
  Solid box = any_solid(0);
  box.frame.position = centre;
  box.size = glms_vec3_scale(box.size, 5);
  size_t in_box = 0, in_ball = 0;
  index_overlap_box(&box.frame, box.size, add_up, &in_box);
  index_overlap_ball(centre, box.size.y, add_up, &in_ball);
  for (size_t i = 0; i < COUNT; i++) {
    if (present[i] && solid_boxes_overlap(&box, &entries[i].solid, 0)) in_box -= i + COUNT;
    if (present[i] && solid_box_overlaps_ball(&entries[i].solid, centre, box.size.y, 0)) in_ball -= i + COUNT;
  }
  return in_box == 0 && in_ball == 0;
}

// With the walker that the first query chooses, and with the plain one.
static bool queries_agree(int count) {
  for (int i = 0; i < count; i++) {
    Vec3 near =
        glms_vec3_add(entries[random_integer(&generator, 0, COUNT - 1)].solid.frame.position, any_vector(-9, 9));
    index_walker = i % 2 ? &index_plain_walker : NULL;
    if (!ray_agrees(near) || !overlaps_agree(near)) return false;
  }
  return true;
}

// Whether each child knows its slot, and lies within its lane's bounds and its node's.
static bool is_sound(uint32_t number) {
  const Node *node = &index_nodes[number];
  uint32_t count = 0;
  for (uint32_t lane = 0; lane < node->count; lane++) {
    Child child = node->children[lane];
    const NodeInfo *below = is_node(child) ? &index_infos[node_of(child)] : NULL;
    Bounds bounds = below ? below->bounds : bounds_of(&entry_of(child)->solid), steps = bounds_on_grid(node, bounds);
    if ((below ? index_nodes[node_of(child)].slot : entry_of(child)->slot) != number * WIDTH + lane) return false;
    if (!bounds_within(bounds, index_infos[number].bounds)) return false;
    for (int axis = 0; axis < 3; axis++) {
      Span span = node->spans[axis][lane];
      if (span.below > steps.low[axis] + 0.011F || GRID_STEPS - span.above < steps.high[axis] - 0.011F) return false;
    }
    if (below && (below->height >= index_infos[number].height || !is_sound(node_of(child)))) return false;
    count += below ? below->entries : 1;
  }
  return count == index_infos[number].entries;
}

static void edit_at_random(void) {
  size_t i = (size_t)random_integer(&generator, 0, COUNT - 1);
  float choice = between(0, 1);
  Solid nudged = entries[i].solid;
  nudged.frame.position.x += between(-1, 1);
  if (present[i] && choice < 0.25F) {
    index_remove(&entries[i]);
    present[i] = false;
  } else {
    put(i, present[i] && choice < 0.6F ? nudged : any_solid(120));
  }
}

static void agrees_through_backlogs_of_every_size(void) {
  start(1);
  CHECK(queries_agree(1));
  for (int round = 0; round < 300; round++) {
    for (int edits = round % 50 == 49 ? 5000 : (int)random_integer(&generator, 1, 120); edits > 0; edits--)
      edit_at_random();
    CHECK(queries_agree(3) && is_sound(ROOT));
  }
  for (size_t i = 0; i < COUNT; i++)
    if (present[i]) index_remove(&entries[i]);
  index_settle();
  CHECK(index_infos[ROOT].entries == 0 && index_nodes[ROOT].count == 0);
}

static Solid in_order(int pattern, size_t i) {
  Solid solid = {CFRAME_IDENTITY, vec3_of(1, 1, 1), SHAPE_BLOCK};
  size_t row = i / 80;
  if (pattern == 0) solid.frame.position.x = (float)i;
  if (pattern == 1) solid.frame.position = vec3_of((float)(i % 80), 0, (float)row);
  if (pattern == 2) solid.size = glms_vec3_broadcast(1 + (float)i / 4);
  if (pattern == 3) solid.frame.position.x = powf(1.014F, (float)i); // up to 1e36
  return solid;                                                      // or all alike
}

static void stays_shallow_for_ordered_insertions(void) {
  for (int pattern = 0; pattern < 5; pattern++) {
    start(2);
    for (size_t i = 0; i < COUNT; i++) {
      put(i, in_order(pattern, i));
      index_settle();
    }
    CHECK(index_infos[ROOT].entries == COUNT && index_infos[ROOT].height <= 24);
    CHECK(queries_agree(20) && is_sound(ROOT));
  }
}

// How many nodes have the point within their bounds, and so would be read by a query there.
static int nodes_around(uint32_t node, Vec3 point) {
  if (!bounds_within((Bounds){lanes_of(point), lanes_of(point)}, index_infos[node].bounds)) return 0;
  int count = 1;
  for (unsigned lane = 0; lane < index_nodes[node].count; lane++)
    if (is_node(index_nodes[node].children[lane]))
      count += nodes_around(node_of(index_nodes[node].children[lane]), point);
  return count;
}

static void small_steps_do_not_wear_the_tree_out(void) {
  static Vec3 strides[COUNT];
  start(4);
  for (size_t i = 0; i < COUNT; i++) {
    put(i, (Solid){cframe_at(any_vector(-100, 100)), vec3_of(1, 1, 1), SHAPE_BLOCK});
    strides[i] = random_unit_vector(&generator);
  }
  for (size_t step = 0; step < (size_t)50 * COUNT; step++) {
    Solid solid = entries[step % COUNT].solid;
    solid.frame.position = glms_vec3_add(solid.frame.position, strides[step % COUNT]);
    put(step % COUNT, solid);
    index_settle();
  }
  int nodes = 0;
  for (size_t i = 0; i < COUNT; i++) nodes += nodes_around(ROOT, entries[i].solid.frame.position);
  CHECK(nodes < 10 * COUNT && is_sound(ROOT) && queries_agree(20));
}

static void a_thin_plate_is_hit_at_the_very_end_of_a_long_ray(void) {
  start(3);
  for (int round = 0; round < 20000; round++) {
    put(0, (Solid){cframe_at(any_vector(-1, 1)), vec3_of(0.001F, 1, 1), SHAPE_BLOCK});
    Vec3 direction = random_unit_vector(&generator);
    Vec3 origin = glms_vec3_muladds(direction, -between(2, 15000), entries[0].solid.frame.position);
    SolidHit hit;
    index_walker = round % 2 ? &index_plain_walker : NULL;
    if (solid_raycast(&entries[0].solid, origin, direction, 16000, &hit))
      CHECK(index_raycast(origin, direction, hit.distance, NULL, NULL, &hit) == &entries[0]);
  }
}

int main(void) {
  RUN(agrees_through_backlogs_of_every_size);
  RUN(stays_shallow_for_ordered_insertions);
  RUN(small_steps_do_not_wear_the_tree_out);
  RUN(a_thin_plate_is_hit_at_the_very_end_of_a_long_ray);
  index_clear();
  return check_summary();
}

#include "physics/touches.h"
#include "base/map.h"
#include "physics/assembly.h"
#include "play/instances.h"
#include "world/collision_groups.h"
#include "world/world.h"

enum { SAMPLE_LIMIT = 32 };

typedef struct {
  Link link;
  Id a, b;
  bool is_new, is_seen;
} Touch;

typedef struct {
  const Instance *moving, *other;
  Vec3 from;
} Watch;

static Link touches = EMPTY_LIST(touches);
static Map by_pair;
static Array(Watch) watches;

static bool is_heard(const Instance *part) {
  return part->watched &&
         (signal_is_heard(signal_of(part, EVENT_TOUCHED)) || signal_is_heard(signal_of(part, EVENT_TOUCH_ENDED)));
}

bool touches_are_heard(const Instance *a, const Instance *b) {
  return instance_is_on(a, PROP_CAN_TOUCH) && instance_is_on(b, PROP_CAN_TOUCH) && (is_heard(a) || is_heard(b));
}

void touches_note(const Instance *a, const Instance *b) {
  Touch *touch = map_get(&by_pair, pair_key(a->id, b->id));
  if (!touch) {
    touch = must_alloc(sizeof *touch);
    *touch = (Touch){.a = a->id, .b = b->id, .is_new = true};
    list_append(&touches, &touch->link);
    map_put(&by_pair, pair_key(a->id, b->id), touch);
  }
  touch->is_seen = true;
}

void touches_watch(const Instance *moving, const Instance *other) {
  if (!collision_groups_meet(moving, other)) return;
  array_push(&watches, (Watch){moving, other, instance_solid(moving)->frame.position});
}

// The samples are no farther apart than the part is thick, so that it cannot skip a thin one.
static bool has_met(const Watch *watch) {
  Solid solid = *instance_solid(watch->moving);
  Vec3 to = solid.frame.position;
  solid.size = glms_vec3_adds(solid.size, 2 * TOUCH_GAP);
  int samples = (int)glm_clamp(ceilf(glms_vec3_distance(watch->from, to) / glms_vec3_min(solid.size)), 1, SAMPLE_LIMIT);
  for (int i = samples; i > 0; i--) {
    solid.frame.position = vec3_lerp(watch->from, to, (double)i / samples);
    if (solid_overlaps(&solid, instance_solid(watch->other), 0)) return true;
  }
  return false;
}

static void forget(Touch *touch) {
  map_remove(&by_pair, pair_key(touch->a, touch->b));
  list_remove(&touch->link);
  free(touch);
}

// Parts that sleep go on touching.
static void update(Touch *touch) {
  const Instance *a = world_find(touch->a), *b = world_find(touch->b);
  bool is_gone = !is_in_workspace(a) || !is_in_workspace(b);
  bool has_ended = !is_gone && !touch->is_seen && (assembly_of(a) || assembly_of(b));
  if (!is_gone && touch->is_new) fire_both(a, EVENT_TOUCHED, b);
  if (has_ended) fire_both(a, EVENT_TOUCH_ENDED, b);
  touch->is_new = touch->is_seen = false;
  if (is_gone || has_ended) forget(touch);
}

void touches_tick(void) {
  array_each (watch, &watches)
    if (has_met(watch)) touches_note(watch->moving, watch->other);
  watches.count = 0;
  list_each (Touch, touch, &touches, link) update(touch);
}

void touches_close(void) {
  list_each (Touch, touch, &touches, link) forget(touch);
  map_free(&by_pair);
  array_free(&watches);
}

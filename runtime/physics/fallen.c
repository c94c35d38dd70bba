#include "physics/fallen.h"
#include "edit/built.h"
#include "edit/layers.h"
#include "edit/plot_rights.h"
#include "play/player.h"
#include "world/motion.h"

// A body that keeps moving is sent back at the second look that finds it in a plot, so it can drive through one.
enum { LOOK_SECONDS = 10 };

#define FARTHEST_STUDS 100000 // from the origin. Beyond it, a position is coarser than a hundredth of a stud

static void tell_owner(const Instance *part, const char *what_happened) {
  Player *owner = part->owner > 0 ? player_find(part->owner) : NULL;
  if (!owner) return;
  const Instance *named = part->parent->class == CLASS_MODEL ? part->parent : part;
  char *text = must_format("Your %s %s. It is back where you built it, and anchored: unanchor it to use it again.",
                           named->name->bytes, what_happened);
  player_say(owner, text);
  free(text);
}

// What a spec makes stands for a script's work, though it is not transient.
static bool is_lasting(const Instance *instance) {
  return !instance->transient && (instance->owner != OWNER_NOBODY || !instance->maker);
}

static Instance *largest_saved(const Instances *parts) {
  Instances saved = {0};
  array_each (part, parts)
    if (is_lasting(*part)) array_push(&saved, *part);
  Instance *largest = saved.count ? assembly_root_among(saved.items, saved.count) : NULL;
  array_free(&saved);
  return largest;
}

// One anchored part holds the rest. Without it, what was built over the edge would fall for ever.
static void send_back(Instance *part, const char *what_happened) {
  Instances parts = {0};
  Map seen = {0};
  built_collect_contraption(part, &seen, &parts);
  Instance *anchor = largest_saved(&parts);
  if (anchor) {
    array_each (item, &parts) built_put_back(*item);
    world_set_property(anchor, PROP_ANCHORED, value_boolean(true));
    layers_place(&parts);
    tell_owner(anchor, what_happened);
  }
  map_free(&seen);
  array_free(&parts);
}

bool fallen_is_outside(Vec3 point) {
  double height = instance_property(world_service(CLASS_WORKSPACE), PROP_FALLEN_HEIGHT).number;
  return point.y < height || vec3_length(point) > FARTHEST_STUDS;
}

static bool is_fallen(const Instance *part) {
  const Solid *solid = instance_solid(part);
  Vec3 centre = solid->frame.position, lowest = {{centre.x, centre.y - solid_world_reach(solid).y, centre.z}};
  return part->zone == ZONE_WORKSPACE && !instance_is_on(part, PROP_ANCHORED) && fallen_is_outside(lowest);
}

// What is saved inside the part takes its place in the tree.
static void destroy(Instance *part) {
  for (Instance *item = part->first_child, *next; item && part->parent; item = next) {
    bool is_rescued = is_lasting(item) && plan_is_block(item);
    next = is_rescued ? instance_after(item, part) : instance_next(item, part);
    if (is_rescued) world_set_parent(item, part->parent);
  }
  world_destroy(part);
}

static void take_assembly(Instance *fallen) {
  Instances parts = {0};
  assembly_collect(fallen, &parts);
  bool is_saved = false;
  array_each (part, &parts) is_saved |= is_lasting(*part);
  if (is_saved) send_back(fallen, "fell off the world");
  array_each (part, &parts) {
    if (!is_saved) destroy(*part);
    // It may have been built that low.
    if (is_saved && is_fallen(*part)) world_set_property(*part, PROP_ANCHORED, value_boolean(true));
  }
  array_free(&parts);
}

void fallen_take(Instance *const *parts, size_t count) {
  const Actor *before = actor_switch(NULL);
  for (size_t i = 0; i < count; i++)
    if (is_fallen(parts[i])) take_assembly(parts[i]);
  actor_switch(before);
}

// What was built there, while its owner still might, has nowhere else to go.
static bool trespasses(const Instance *part) {
  const Player *owner = player_find(part->owner);
  if (part->owner <= 0 || !built_has_moved(part) || (owner && owner->editor.admin)) return false;
  Solid built = built_solid(part);
  return plot_rights_shut_out(part->owner, instance_solid(part)) && !plot_rights_shut_out(part->owner, &built);
}

static void list_trespassers(double now, Instances *found) {
  list_each (Mover, mover, &movers, by_time) {
    bool comes_to_rest = mover->moved_at + MOTION_REST_SECONDS <= now;
    if (!comes_to_rest && now < fmax(mover->looked_at, mover->began_at) + LOOK_SECONDS) continue;
    mover->looked_at = now;
    bool was_trespassing = mover->is_trespassing;
    mover->is_trespassing = mover->is_simulated && trespasses(mover->instance);
    if (mover->is_trespassing && (was_trespassing || comes_to_rest)) array_push(found, mover->instance);
  }
}

void fallen_tick(double now) {
  if (list_is_empty(&movers) || !plot_rights_apply()) return;
  Instances found = {0};
  list_trespassers(now, &found);
  const Actor *before = actor_switch(NULL);
  array_each (part, &found)
    if (trespasses(*part)) send_back(*part, "stayed in a plot where you may not build");
  actor_switch(before);
  array_free(&found);
}

#include "play/strikes.h"
#include "play/character.h"
#include "play/instances.h"
#include "play/touch.h"
#include "play/walkers.h"

#define STRIDE 1.0F // studs between the places at which a part is tried: the thickness of a torso

typedef struct {
  const Instance *part;
  Solid before;
  float step;
} Flight;

static bool passes_through(const Flight *flight, const Solid *target) {
  Solid solid = *instance_solid(flight->part);
  Vec3 to = solid.frame.position;
  int strides = 1 + (int)(flight->step / STRIDE);
  for (int i = 1; i <= strides; i++) {
    solid.frame.position = glms_vec3_lerp(flight->before.frame.position, to, (float)i / (float)strides);
    if (solid_overlaps(&solid, target, 0)) return true;
  }
  return false;
}

static void fire_both(const Instance *a, EventId event, const Instance *b) {
  fire_with(a, event, b);
  fire_with(b, event, a);
}

// Nothing remembers what touches such a rig, so the part's last pose says whether the touch is new.
static void strike_idle_rig(const Flight *flight, const Instance *target) {
  const Solid *solid = instance_solid(target);
  bool was_touching = solid_overlaps(&flight->before, solid, 0);
  if (!was_touching && !passes_through(flight, solid)) return;
  if (!was_touching) fire_both(flight->part, EVENT_TOUCHED, target);
  if (!solid_overlaps(instance_solid(flight->part), solid, 0)) fire_both(flight->part, EVENT_TOUCH_ENDED, target);
}

// The name is looked at first, as finding a character is slow in a large Model.
static bool may_be_trunk(const Instance *part) {
  return instance_is_root(part) || strcmp(part->name->bytes, "Torso") == 0 || strcmp(part->name->bytes, "Head") == 0;
}

static bool strike(const IndexEntry *entry, void *context) {
  const Flight *flight = context;
  const Instance *target = instance_of_entry(entry);
  const Instance *character = may_be_trunk(target) && !target->local ? instance_character(target) : NULL;
  if (!character || !instance_is_on(target, PROP_CAN_TOUCH)) return true;
  const Instance *humanoid = instance_find_child_of_class(character, CLASS_HUMANOID);
  const Player *player = character_player(humanoid);
  Body *body = player ? character_body(player) : walkers_body(humanoid);
  if (!body)
    strike_idle_rig(flight, target);
  else if (passes_through(flight, &entry->solid))
    touch_add(body, flight->part);
  return true;
}

void strikes_observe(const Change *change) {
  const Instance *part = change->instance;
  Vec3 from = change->before.frame.position, to = change->after.frame.position;
  if (!part->watched && glms_vec3_distance2(from, to) < 4 * STRIDE * STRIDE) return;
  if (!instance_is_on(part, PROP_CAN_TOUCH)) return;
  Flight flight = {part, *instance_solid(part), glms_vec3_distance(from, to)};
  flight.before.frame = change->before.frame;
  Vec3 reach = glms_vec3_maxv(solid_world_reach(&flight.before), solid_world_reach(instance_solid(part)));
  CFrame middle = cframe_at(glms_vec3_center(from, to));
  index_overlap_box(&middle, glms_vec3_muladds(reach, 2, glms_vec3_abs(glms_vec3_sub(to, from))), strike, &flight);
}

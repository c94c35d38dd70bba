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

// Whether the game has had a Humanoid that is no player's.
static enum { RIGS_UNKNOWN, RIGS_NONE, RIGS_SEEN } rigs;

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

// The host makes players' bodies, and saves none.
static bool is_rigs(const Instance *instance) {
  return instance->class == CLASS_HUMANOID && (instance->maker || !instance->transient);
}

// The game is looked through once, when this first matters.
static bool may_have_rigs(void) {
  if (rigs != RIGS_UNKNOWN) return rigs == RIGS_SEEN;
  rigs = RIGS_NONE;
  const Instance *game = world_service(CLASS_DATA_MODEL);
  instance_each_within (item, game)
    if (is_rigs(item)) rigs = RIGS_SEEN;
  return rigs == RIGS_SEEN;
}

static void strike_players(const Flight *flight) {
  const Solid *solid = instance_solid(flight->part);
  float reach = flight->step + (glms_vec3_norm(solid->size) + glms_vec3_norm(ROOT_SIZE)) / 2;
  array_each (player, &players) {
    if (glms_vec3_distance2((*player)->editor.position, solid->frame.position) > reach * reach) continue;
    Body *body = character_body(*player);
    const Instance *root = world_find(body->root);
    if (root && instance_is_on(root, PROP_CAN_TOUCH) && passes_through(flight, instance_solid(root)))
      touch_add(body, flight->part);
  }
}

static void strike_all(Flight *flight) {
  const Solid *solid = instance_solid(flight->part);
  Vec3 from = flight->before.frame.position, to = solid->frame.position;
  Vec3 reach = glms_vec3_maxv(solid_world_reach(&flight->before), solid_world_reach(solid));
  CFrame middle = cframe_at(glms_vec3_center(from, to));
  index_overlap_box(&middle, glms_vec3_muladds(reach, 2, glms_vec3_abs(glms_vec3_sub(to, from))), strike, flight);
}

// A search of the index costs more than the move itself, so it is only for a part that a script listens to.
void strikes_observe(const Change *change) {
  const Instance *part = change->instance;
  if (change->kind == CHANGE_ADD && is_rigs(part)) rigs = RIGS_SEEN;
  if (!change->is_simulated || !change->is_motion || (!part->watched && !players.count)) return;
  float step = glms_vec3_distance(change->before.frame.position, change->after.frame.position);
  if ((!part->watched && step < 2 * STRIDE) || !instance_is_on(part, PROP_CAN_TOUCH)) return;
  Flight flight = {part, *instance_solid(part), step};
  flight.before.frame = change->before.frame;
  if (part->watched && may_have_rigs())
    strike_all(&flight);
  else
    strike_players(&flight);
}

void strikes_close(void) { rigs = RIGS_UNKNOWN; }

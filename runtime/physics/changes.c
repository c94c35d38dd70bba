#include "physics/changes.h"
#include "physics/contacts.h"
#include "physics/waking.h"
#include "world/notable.h"

// Until there is a loose part, a change costs next to nothing.
static bool has_seen_loose;
static bool must_wake_all;

static void disturb_if_loose(Instance *part) {
  if (!simulation_takes(part)) return;
  has_seen_loose = true;
  waking_disturb(part);
}

static void disturb_all_within(Instance *root) {
  instance_each_within (instance, root) {
    if (!instance->is_part) continue;
    if (has_seen_loose && assembly_of(instance)) waking_disturb(instance);
    disturb_if_loose(instance);
  }
}

static void stir_around(const Instance *part, const Solid *solid) {
  if (has_seen_loose && contacts_count(part)) waking_stir(box_around(solid));
}

static void remove_part(Instance *part) {
  Piece *piece = piece_find(part);
  if (!piece || !piece->assembly) stir_around(part, instance_solid(part));
  if (piece && piece->assembly) waking_disturb(part);
  if (piece) piece_free(piece);
}

static bool matters_to_bodies(PropertyId property) {
  switch (property) {
  case PROP_ANCHORED:
  case PROP_CAN_COLLIDE:
  case PROP_COLLISION_GROUP:
  case PROP_MATERIAL:
  case PROP_CUSTOM_MATTER:
  case PROP_MASSLESS:
  case PROP_OWNER:
  case PROP_VELOCITY:
  case PROP_ANGULAR_VELOCITY: return true;
  default: return property_reshapes(property);
  }
}

static Solid solid_before(const Change *change) {
  Solid solid = *instance_solid(change->instance);
  if (change->field.property == PROP_CFRAME) solid.frame = change->before.frame;
  if (change->field.property == PROP_SIZE) solid.size = change->before.vector;
  return solid;
}

// A part that a script moves keeps its velocity, as in Roblox. One that a builder or the host puts down is at rest.
static bool puts_at_rest(const Change *change) {
  PropertyId property = change->field.property;
  if (change->is_simulated) return false; // A Motor has turned it.
  return property == PROP_ANCHORED || (property == PROP_CFRAME && (change->author.player > 0 || !actor->process));
}

static void change_part(const Change *change) {
  Instance *part = change->instance;
  PropertyId property = change->field.property;
  Piece *piece = piece_find(part);
  bool was_awake = piece && piece->assembly;
  if (was_awake && puts_at_rest(change)) engine_set_velocity(piece->assembly->body, vec3_of(0, 0, 0), vec3_of(0, 0, 0));
  // Moving the first part of a contraption ends the assemblies of the rest, which keep their speed.
  if (piece && property == PROP_CFRAME && puts_at_rest(change)) piece_forget_motion(piece);
  if (piece && property == PROP_CFRAME) piece_move_scenery(piece);
  if (piece && property != PROP_CFRAME) piece_drop_scenery(piece);
  if (was_awake) waking_disturb(part);
  disturb_if_loose(part);
  if (was_awake) return;
  Solid before = solid_before(change);
  stir_around(part, &before);
  if (property == PROP_CFRAME || property == PROP_SIZE) stir_around(part, instance_solid(part));
}

static void change_parent(const Change *change) {
  Instance *root = change->instance;
  bool was_in = change->zone_before == ZONE_WORKSPACE, is_in = root->zone == ZONE_WORKSPACE;
  if (is_in) disturb_all_within(root);
  if (was_in == is_in || !has_seen_loose) return;
  instance_each_within (instance, root) {
    if (instance->is_part && was_in) remove_part(instance);
    if (instance->is_part && is_in) stir_around(instance, instance_solid(instance));
  }
}

static void add_part(Instance *part) {
  if (instance_is_on(part, PROP_ANCHORED))
    stir_around(part, instance_solid(part));
  else
    disturb_if_loose(part);
}

void changes_observe(const Change *change) {
  Instance *instance = change->instance;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  if (property == PROP_PARENT && change->in_game) change_parent(change);
  if (property == PROP_GRAVITY || property == PROP_COLLISION_GROUPS) must_wake_all = has_seen_loose;
  if (instance->zone != ZONE_WORKSPACE) return;
  if (instance->class == CLASS_HUMANOID && change->kind == CHANGE_ADD && instance->parent->class == CLASS_MODEL)
    disturb_all_within(instance->parent);
  if (!instance->is_part || (!has_seen_loose && instance_is_on(instance, PROP_ANCHORED))) return;
  if (change->kind == CHANGE_ADD) add_part(instance);
  if (change->kind == CHANGE_REMOVE) remove_part(instance);
  if (matters_to_bodies(property)) change_part(change);
}

bool changes_have_work(void) { return must_wake_all; }

void changes_catch_up(void) {
  if (!must_wake_all) return;
  must_wake_all = false;
  disturb_all_within(world_service(CLASS_WORKSPACE));
  pieces_expire(true);
}

// A saved part may have been in the air.
void changes_open(void) {
  has_seen_loose = must_wake_all = false;
  array_each (instance, &notables) disturb_if_loose(*instance);
}

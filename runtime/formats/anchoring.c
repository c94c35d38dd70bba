#include "formats/anchoring.h"
#include "world/joints.h"
#include <stdio.h>

#define TOUCHING_STUDS 0.05F
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Past this many pairs of parts, the rest are taken to touch, which only anchors more.
enum { MOST_PAIRS = 50000000 };

typedef struct {
  const Item *item;
  Vec3 low, high;
  size_t leader;                   // another body of its assembly, or itself
  bool is_held, has_joint, stands; // `is_held` is for a leader: some part is anchored. `stands`: it is in the workspace
  bool hangs; // for a leader: hinges or the like join it to something that is held, or it is of a vehicle
} Body;

typedef struct {
  Builder *builder;
  Array(Body) bodies;
  Map places; // of the bodies, from 1, by their parts' ids
  long pairs_left;
} Survey;

static bool ends_with(const char *name, const char *ending) {
  size_t length = strlen(name);
  return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

bool anchoring_is_joint_class(const char *name) {
  static const char *const names[] = {"RotateP", "VelocityMotor", "LineForce", "Plane", "RocketPropulsion"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(name, names[i]) == 0) return true;
  return ends_with(name, "Constraint") && strncmp(name, "UI", 2) != 0;
}

static bool is_loose(const Instance *part) {
  return part->is_part && !instance_is_on(part, PROP_ANCHORED) && !instance_character(part);
}

// An anchored part's velocity would make a conveyor of it.
static void fix(Instance *part) {
  world_set_property(part, PROP_ANCHORED, value_boolean(true));
  world_set_property(part, PROP_VELOCITY, property_default(PROP_VELOCITY));
}

size_t anchoring_fix_all(Instance *root) {
  size_t count = 0;
  instance_each_within (part, root) {
    if (!is_loose(part)) continue;
    fix(part);
    count++;
  }
  return count;
}

static Body *body_of(const Survey *survey, const Instance *part) {
  size_t place = part ? (uintptr_t)map_get(&survey->places, part->id) : 0;
  return place ? &survey->bodies.items[place - 1] : NULL;
}

static Body *leader_of(const Survey *survey, Body *body) {
  Body *all = survey->bodies.items;
  while (body != &all[body->leader]) {
    body->leader = all[body->leader].leader;
    body = &all[body->leader];
  }
  return body;
}

static bool is_free(const Survey *survey, Body *body) {
  return is_loose(body->item->instance) && !leader_of(survey, body)->is_held;
}

// A place that is to run has a Folder for each service under its first holder.
static const Instance *workspace_of(const Builder *builder) {
  Instance *holder = builder->import->holders[0];
  return builder->options->settings ? instance_find_child(holder, "Workspace", strlen("Workspace")) : holder;
}

static void list_bodies(Survey *survey) {
  const Instance *workspace = workspace_of(survey->builder);
  array_each (item, &survey->builder->items) {
    const Instance *part = item->instance;
    if (!item->placed || !part->is_part) continue;
    const Solid *solid = instance_solid(part);
    Vec3 reach = glms_vec3_adds(solid_world_reach(solid), TOUCHING_STUDS);
    array_push(&survey->bodies,
               (Body){item, glms_vec3_sub(solid->frame.position, reach), glms_vec3_add(solid->frame.position, reach),
                      survey->bodies.count, .is_held = !is_loose(part), .stands = instance_is_within(part, workspace)});
    map_put(&survey->places, part->id, (void *)(uintptr_t)survey->bodies.count); // NOLINT(performance-no-int-to-ptr)
  }
}

static bool is_enabled_weld(const Instance *joint) {
  return class_is_weld(joint->class) && instance_is_on(joint, property_named(joint->class, "Enabled"));
}

static void note_joint(Survey *survey, const Instance *joint, Instance *parts[2]) {
  Body *first = body_of(survey, parts[0]), *second = body_of(survey, parts[1]);
  if (!first || !second) return;
  first->has_joint = second->has_joint = true;
  if (!is_enabled_weld(joint)) return;
  Body *leader = leader_of(survey, first), *follower = leader_of(survey, second);
  leader->is_held |= follower->is_held;
  follower->leader = leader->leader;
}

// An Attachment may be on the terrain, or be a Bone.
static bool has_lost_end(const Item *item, Instance *parts[2]) {
  for (int i = 0; i < 2; i++) {
    PropertyId property = joint_end_property(item->instance->class, i);
    if (!parts[i] && property && property != PROP_PARENT && instance_referent(item->instance, property)) return true;
  }
  return item->has_lost_reference;
}

static void lose(Anchoring *anchoring, const char *reason) {
  if (!*anchoring->lost) snprintf(anchoring->lost, sizeof anchoring->lost, "%s", reason);
}

// Anchoring the part holds it just as the weld did.
static void keep_terrain_weld(Survey *survey, Anchoring *anchoring, Instance *part) {
  Body *body = body_of(survey, part);
  if (!body || !is_loose(part)) return;
  fix(part);
  leader_of(survey, body)->is_held = true;
  anchoring->welded_to_terrain++;
}

// A RotateP that names no part joins nothing, in Roblox too.
static bool is_lacking_joint(const Item *item) {
  if (!item->foreign || !anchoring_is_joint_class(item->foreign->bytes)) return false;
  return item->has_lost_reference || strcmp(item->foreign->bytes, "RotateP") != 0;
}

static bool is_surface_motor(const Survey *survey, const Instance *joint, Instance *parts[2]) {
  const Body *driver = joint->class == CLASS_ROTATE_V && parts[1] ? body_of(survey, parts[0]) : NULL;
  return driver && driver->item->has_surface_input;
}

static void read_joints(Survey *survey, Anchoring *anchoring) {
  char reason[sizeof anchoring->lost];
  array_each (item, &survey->builder->items) {
    Instance *parts[2];
    bool is_joint = item->placed && joint_parts(item->instance, NULL, parts);
    if (is_joint) note_joint(survey, item->instance, parts);
    if (is_joint && item->holds_terrain && is_enabled_weld(item->instance))
      keep_terrain_weld(survey, anchoring, parts[parts[0] == NULL]);
    if (is_joint && is_surface_motor(survey, item->instance, parts))
      lose(anchoring, "a surface runs the motor of a RotateV");
    if (is_joint && has_lost_end(item, parts))
      lose(anchoring, "a joint holds the terrain, or something else that is no part here");
    if (!is_lacking_joint(item)) continue;
    snprintf(reason, sizeof reason, "Blockyard has no %.*s", (int)strspn(item->foreign->bytes, LETTERS),
             item->foreign->bytes);
    lose(anchoring, reason);
  }
}

static bool are_near(const Body *a, const Body *b) {
  return a->low.x < b->high.x && b->low.x < a->high.x && a->low.z < b->high.z && b->low.z < a->high.z &&
         a->low.y < b->high.y && b->low.y < a->high.y;
}

static bool meets_any(Survey *survey, Body *body, bool (*meets)(const Survey *survey, Body *body, Body *other)) {
  survey->pairs_left -= (long)survey->bodies.count;
  if (survey->pairs_left < 0) return true;
  array_each (other, &survey->bodies)
    if (are_near(body, other) && other != body && other->stands == body->stands && meets(survey, body, other))
      return true;
  return false;
}

static bool touches(const Survey *survey, Body *body, Body *other) {
  (void)survey;
  Solid grown = *instance_solid(body->item->instance);
  grown.size = glms_vec3_adds(grown.size, 2 * TOUCHING_STUDS);
  return solid_overlaps(&grown, instance_solid(other->item->instance), 0);
}

static bool touches_by_surface(const Survey *survey, Body *body, Body *other) {
  return (body->item->has_joining_surface || other->item->has_joining_surface) && touches(survey, body, other);
}

static bool has_unjoined_part(Survey *survey, bool (*meets)(const Survey *survey, Body *body, Body *other)) {
  array_each (body, &survey->bodies)
    if (!body->has_joint && is_loose(body->item->instance) && meets_any(survey, body, meets)) return true;
  return false;
}

// Roblox once joined parts by their surfaces as a file was loaded. A newer place has each such joint as an instance.
static bool needs_surface_joints(Survey *survey) {
  const Builder *builder = survey->builder;
  return builder->has_joining_surfaces && !builder->has_explicit_joints &&
         has_unjoined_part(survey, touches_by_surface);
}

// A tool gets no scripts, so there is no telling what they would have done.
static bool may_use(const Item *item, const char *word) {
  if (item->foreign) return strcmp(item->foreign->bytes, "Script") == 0;
  if (!item->instance || item->instance->class != CLASS_SCRIPT) return false;
  return strstr(instance_property(item->instance, PROP_SOURCE).text->bytes, word);
}

static bool has_script_with(const Builder *builder, const char *word) {
  array_each (item, &builder->items)
    if (may_use(item, word)) return true;
  return false;
}

// Without the script that sets its goal, it would fly off to wherever that was when the file was saved.
static bool has_pulled_part(const Survey *survey) {
  array_each (body, &survey->bodies) {
    const Instance *part = body->item->instance;
    if (is_free(survey, body) && instance_find_child_of_class(part, CLASS_BODY_POSITION)) return true;
  }
  return false;
}

static bool needs_scripts(Survey *survey) {
  const Builder *builder = survey->builder;
  if (builder->options->is_to_run) return false;
  if (has_script_with(builder, "Position") && has_pulled_part(survey)) return true;
  return (has_script_with(builder, "Weld") || has_script_with(builder, "MakeJoints")) &&
         has_unjoined_part(survey, touches);
}

// A box fills room that the mesh or union which it stands in for left empty.
static bool is_stuck_in_box(const Survey *survey, Body *body, Body *other) {
  const Instance *part = body->item->instance, *obstacle = other->item->instance;
  return (body->item->foreign || other->item->foreign) && instance_is_on(part, PROP_CAN_COLLIDE) &&
         instance_is_on(obstacle, PROP_CAN_COLLIDE) && leader_of(survey, body) != leader_of(survey, other) &&
         solid_overlaps(instance_solid(part), instance_solid(obstacle), TOUCHING_STUDS);
}

// A door or a chain does not need the ground, and a vehicle is meant to move. Each pass reaches at least one link
// further.
static void note_hanging(Survey *survey) {
  array_each (body, &survey->bodies)
    if (body->item->instance->class == CLASS_VEHICLE_SEAT) leader_of(survey, body)->hangs = true;
  for (bool has_grown = true; has_grown && survey->pairs_left > 0;) {
    has_grown = false;
    survey->pairs_left -= (long)survey->builder->items.count;
    array_each (item, &survey->builder->items) {
      Instance *parts[2];
      ClassId class = item->placed ? item->instance->class : CLASS_NONE;
      if (!class_is_joint(class) || class_is_mover(class) || class == CLASS_NO_COLLISION) continue;
      joint_parts(item->instance, NULL, parts);
      Body *first = body_of(survey, parts[0]), *second = body_of(survey, parts[1]);
      if (!first || !second) continue;
      first = leader_of(survey, first);
      second = leader_of(survey, second);
      if ((first->is_held || first->hangs) == (second->is_held || second->hangs)) continue;
      first->hangs = second->hangs = has_grown = true;
    }
  }
}

static void fix_unsupported(Survey *survey, Anchoring *anchoring) {
  const Import *import = survey->builder->import;
  if (import->has_terrain) note_hanging(survey);
  array_each (body, &survey->bodies) {
    if (!body->stands || !is_free(survey, body)) continue;
    bool needs_ground = import->has_terrain && !leader_of(survey, body)->hangs;
    if (!needs_ground && !(import->losses[LOSS_BOX].total && meets_any(survey, body, is_stuck_in_box))) continue;
    fix(body->item->instance);
    leader_of(survey, body)->is_held = true;
    ++*(needs_ground ? &anchoring->on_terrain : &anchoring->in_boxes);
  }
}

void anchoring_apply(Builder *builder) {
  Anchoring *anchoring = &builder->import->anchoring;
  bool has_loose_parts = false;
  array_each (item, &builder->items) {
    if (!item->placed || !item->instance->is_part) continue;
    // Blockyard left Anchored out of its own files while nothing fell.
    if (!item->has_anchored) fix(item->instance);
    has_loose_parts = has_loose_parts || is_loose(item->instance);
  }
  if (!has_loose_parts) return;
  Survey survey = {builder, .pairs_left = MOST_PAIRS};
  list_bodies(&survey);
  read_joints(&survey, anchoring);
  if (!*anchoring->lost && needs_surface_joints(&survey)) lose(anchoring, "its parts are joined by their surfaces");
  if (!*anchoring->lost && needs_scripts(&survey))
    lose(anchoring, "its scripts may make or steer some, and do not run");
  for (int i = 0; *anchoring->lost && i < PLACE_SERVICE_COUNT; i++)
    anchoring->unjoined += anchoring_fix_all(builder->import->holders[i]);
  if (!*anchoring->lost) fix_unsupported(&survey, anchoring);
  array_free(&survey.bodies);
  map_free(&survey.places);
}

static void describe(FILE *out, size_t count, const char *why) {
  if (count) fprintf(out, "%zu loose part%s came in anchored, %s.\n", count, count == 1 ? "" : "s", why);
}

char *anchoring_describe(const Anchoring *anchoring) {
  char *text = NULL, *why = must_format("since the file's joints cannot all be kept: %s", anchoring->lost);
  FILE *out = open_memstream(&text, &(size_t){0});
  if (!out) abort();
  describe(out, anchoring->unjoined, why);
  describe(out, anchoring->welded_to_terrain, "in place of welds to the terrain");
  describe(out, anchoring->on_terrain, "as the terrain may have been all that held them up");
  describe(out, anchoring->in_boxes, "as the plain boxes that stand in for meshes and unions would push them away");
  fclose(out);
  free(why);
  return text;
}

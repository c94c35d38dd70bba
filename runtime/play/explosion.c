#include "play/explosion.h"
#include "play/humanoid.h"
#include "play/shortfall.h"
#include "process/firing.h"
#include "process/job.h"
#include "process/signal.h"
#include "world/query.h"

typedef Array(Instance *) Parts;

static bool collect(Instance *part, void *parts) {
  array_push((Parts *)parts, part);
  return true;
}

static int by_id(const void *a, const void *b) {
  return (*(Instance *const *)a)->id < (*(Instance *const *)b)->id ? -1 : 1;
}

static Parts parts_within(Vec3 centre, float radius) {
  Parts parts = {0};
  if (radius > 0) query_ball(NULL, centre, radius, collect, &parts);
  if (parts.count) qsort(parts.items, parts.count, sizeof(Instance *), by_id);
  return parts;
}

static void kill_owner_of(const Instance *part) {
  const Instance *character = instance_character(part);
  Instance *humanoid = character ? instance_find_child_of_class(character, CLASS_HUMANOID) : NULL;
  if (humanoid && !humanoid_is_shielded(humanoid)) humanoid_kill(humanoid);
}

static void go_off(Instance *explosion) {
  Value position = instance_property(explosion, PROP_BLAST_POSITION);
  if (!value_is_finite(&position)) return;
  double radius = instance_property(explosion, PROP_BLAST_RADIUS).number;
  Parts hit = parts_within(position.vector, (float)radius);
  array_each (part, &hit) {
    float distance = glms_vec3_distance(instance_solid(*part)->frame.position, position.vector);
    Value arguments[] = {value_instance((*part)->id), value_number(fmin(distance, radius))};
    signal_fire(signal_of(explosion, EVENT_BLAST_HIT), arguments, COUNT_OF(arguments));
  }
  array_free(&hit);
  hit = parts_within(position.vector, (float)(radius * instance_property(explosion, PROP_DEADLY_SHARE).number));
  array_each (part, &hit) kill_owner_of(*part);
  array_free(&hit);
}

// It goes off even if it was destroyed meanwhile, as it is when a mine's script destroys the mine.
static void run(Job *job) {
  Instance *explosion = firing_instance(job->firing->values);
  go_off(explosion);
  if (!explosion->destroyed) world_destroy(explosion);
  job_free(job);
}

void explosion_observe(const Change *change) {
  const Instance *instance = change->instance;
  bool arrives = change->kind == CHANGE_ADD ||
                 (change->kind == CHANGE_SET && change->field.property == PROP_PARENT && change->in_game);
  if (instance->class != CLASS_EXPLOSION || !arrives || instance->zone != ZONE_WORKSPACE || !instance->public) return;
  shortfall_tell("Explosion", "Blockyard has no physics, so it hits and kills but pushes nothing, and is not drawn");
  Value held = value_instance(instance->id);
  Job *job = job_new(NULL, run);
  job->firing = firing_new(&held, 1);
  job_make_ready(job);
}

#include "play/explosion.h"
#include "play/humanoid.h"
#include "process/firing.h"
#include "process/job.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/joints.h"
#include "world/query.h"
#include "world/simulation.h"

#define SHOWN_SECONDS 1.0
// The impulse on a part is the pressure times this and the square of its half diagonal. So the default pressure throws
// a brick at about 100 studs a second.
#define PRESSURE_SECONDS (1.0 / 4560)

// An Explosion that has gone off, and stays for pages to draw.
typedef struct {
  Id id;
  double ends_at;
} Spent;

static Array(Spent) spent;

static bool collect(Instance *part, void *parts) {
  array_push((InstanceArray *)parts, part);
  return true;
}

static int by_id(const void *a, const void *b) {
  return (*(Instance *const *)a)->id < (*(Instance *const *)b)->id ? -1 : 1;
}

static InstanceArray parts_within(Vec3 centre, float radius) {
  InstanceArray parts = {0};
  if (radius > 0) query_ball(NULL, centre, radius, collect, &parts);
  if (parts.count) qsort(parts.items, parts.count, sizeof(Instance *), by_id);
  return parts;
}

static void kill_owner_of(const Instance *part) {
  const Instance *character = instance_character(part);
  Instance *humanoid = character ? instance_find_child_of_class(character, CLASS_HUMANOID) : NULL;
  if (humanoid && !humanoid_is_shielded(humanoid)) humanoid_kill(humanoid);
}

static bool is_players_work(const Instance *instance) { return instance->owner > 0 && !instance->transient; }

static bool may_break(const Instance *joint) {
  Instance *parts[2];
  if (!class_is_weld(joint->class) || !joint_is_active(joint) || instance_character(joint)) return false;
  joint_parts(joint, NULL, parts);
  return joint->transient || !(is_players_work(joint) || is_players_work(parts[0]) || is_players_work(parts[1]));
}

static void break_welds(const Instance *part) {
  InstanceArray joints = {0};
  joints_collect(part, &joints);
  array_each (joint, &joints)
    if (may_break(*joint)) world_destroy(*joint);
  array_free(&joints);
}

static void throw_part(Instance *part, Vec3 centre, double pressure) {
  if (part->owner > 0 && instance_is_on(part, PROP_PROTECTED)) return;
  const Solid *solid = instance_solid(part);
  Vec3 away = vec3_unit_or(glms_vec3_sub(solid->frame.position, centre), vec3_axis(1));
  double impulse = pressure * PRESSURE_SECONDS * glms_vec3_norm2(solid->size) / 4;
  simulation->push(part, glms_vec3_scale(away, (float)impulse), &solid->frame.position, GLMS_VEC3_ZERO);
}

static void go_off(Instance *explosion) {
  Value position = instance_property(explosion, PROP_BLAST_POSITION);
  if (!value_is_finite(&position)) return;
  double radius = instance_property(explosion, PROP_BLAST_RADIUS).number;
  InstanceArray hit = parts_within(position.vector, (float)radius);
  array_each (part, &hit) {
    float distance = glms_vec3_distance(instance_solid(*part)->frame.position, position.vector);
    Value arguments[] = {value_instance((*part)->id), value_number(fmin(distance, radius))};
    signal_fire(signal_of(explosion, EVENT_BLAST_HIT), arguments, COUNT_OF(arguments));
  }
  InstanceArray near =
      parts_within(position.vector, (float)(radius * instance_property(explosion, PROP_DEADLY_SHARE).number));
  array_each (part, &near) {
    kill_owner_of(*part);
    break_welds(*part);
  }
  double pressure = instance_property(explosion, PROP_BLAST_PRESSURE).number;
  array_each (part, &hit)
    if (simulation && pressure != 0) throw_part(*part, position.vector, pressure);
  array_free(&near);
  array_free(&hit);
}

// It goes off even if it was destroyed meanwhile, as it is when a mine's script destroys the mine.
static void run(Job *job) {
  Instance *explosion = firing_instance(job->firing->values);
  go_off(explosion);
  if (!explosion->destroyed && instance_is_on(explosion, PROP_BLAST_VISIBLE))
    array_push(&spent, (Spent){explosion->id, scheduler_now() + SHOWN_SECONDS});
  else
    world_destroy(explosion);
  job_free(job);
}

void explosion_observe(const Change *change) {
  const Instance *instance = change->instance;
  bool arrives = change->kind == CHANGE_ADD || (change->kind == CHANGE_SET && change->field.property == PROP_PARENT &&
                                                change->in_game && change->zone_before != ZONE_WORKSPACE);
  if (instance->class != CLASS_EXPLOSION || !arrives || instance->zone != ZONE_WORKSPACE || !instance->public) return;
  Value held = value_instance(instance->id);
  Job *job = job_new(NULL, run);
  job->firing = firing_new(&held, 1);
  job_make_ready(job);
}

void explosion_tick(double now) {
  array_each (one, &spent)
    if (one->ends_at <= now && world_find(one->id)) world_destroy(world_find(one->id));
  array_keep(one, &spent, one->ends_at > now);
}

double explosion_next_work(void) { return spent.count ? spent.items[0].ends_at : INFINITY; }

// One that the operator made would otherwise stay in the saved world.
void explosion_close(void) {
  explosion_tick(INFINITY);
  array_free(&spent);
}

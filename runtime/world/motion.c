#include "world/motion.h"
#include "base/map.h"
#include "base/slab.h"
#include <string.h>

// A step is a teleport if it is long, and far longer than the one before; or if it is very long.
#define JUMP_STUDS 4.0F
#define JUMP_RATIO 8.0F
#define SURE_JUMP_STUDS 100.0F
#define STEP_SECONDS (1.0 / 60) // between two poses from physics
#define REPORT_SECONDS 0.05     // about the time between two moves of a player's character

const MotionHooks *motion_hooks;
void (*motion_on_end)(const Mover *mover);
Link movers = EMPTY_LIST(movers);

static Map by_id;
static Slab slab = {.block_size = sizeof(Mover)};
static uint64_t version;
static double (*host_clock)(void);

void motion_use_clock(double (*clock)(void)) { host_clock = clock; }
static double time_now(void) { return motion_hooks ? motion_hooks->now() : host_clock(); }

static void end(Mover *mover) {
  if (mover->is_moving && motion_on_end) motion_on_end(mover);
  if (mover->is_moving && motion_hooks) motion_hooks->ended(mover);
  map_remove(&by_id, mover->instance->id);
  list_remove(&mover->by_time);
  text_release(mover->author.pack);
  slab_give(&slab, mover);
}

void motion_end(const Instance *instance) {
  Mover *mover = by_id.count ? map_get(&by_id, instance->id) : NULL;
  if (mover) end(mover);
}

static Mover *add_mover(Instance *instance, double moved_at) {
  Mover *mover = slab_take(&slab);
  *mover = (Mover){.instance = instance,
                   .author = {actor->author.player, text_retain(actor->author.pack)},
                   .moved_at = moved_at,
                   .jumped_at = -INFINITY};
  list_append(&movers, &mover->by_time);
  map_put(&by_id, instance->id, mover);
  return mover;
}

static void begin(Mover *mover, const CFrame *from) {
  mover->is_moving = true;
  mover->from = *from;
  mover->began_at = mover->moved_at;
  if (motion_hooks) motion_hooks->began(mover);
}

static void note_step(Mover *mover, float step, double now) {
  mover->step = now == mover->moved_at ? fmaxf(step, mover->step) : step;
  mover->moved_at = now;
  mover->version = ++version;
  list_remove(&mover->by_time);
  list_append(&movers, &mover->by_time);
}

static void note_step_or_jump(Mover *mover, const Change *change, double now) {
  float step = glms_vec3_distance(change->before.frame.position, change->after.frame.position);
  bool is_jump = step > SURE_JUMP_STUDS || (step > JUMP_STUDS && step > JUMP_RATIO * mover->step);
  if (is_jump && mover->is_moving) mover->jumped_at = now;
  note_step(mover, step, now);
}

// The operator's commands, such as a rollback, run in no process. The operator's Lua does.
static bool can_be_motion(const Change *change) {
  UserId person = actor->author.player;
  bool is_script_or_host = !person || (person == OWNER_OPERATOR && actor->process);
  return is_script_or_host && change->before.type == VALUE_CFRAME && change->after.type == VALUE_CFRAME;
}

// The host moves only characters, which are not saved, and whose first step is motion too.
static bool is_walking(const Instance *instance) { return !actor->process && instance->transient; }

// A script that steers a falling part adds to that motion, rather than ending it at every tick.
static bool is_actors(const Mover *mover) {
  if (mover->is_simulated) return actor->process != NULL;
  return mover->author.player == actor->author.player && mover->author.pack == actor->author.pack;
}

bool motion_note(const Change *change) {
  Mover *mover = map_get(&by_id, change->instance->id);
  bool can_move = can_be_motion(change);
  if (mover && !(can_move && is_actors(mover))) {
    end(mover);
    mover = NULL;
  }
  if (!mover && !(can_move && motion_hooks)) return false;
  double now = time_now();
  if (!mover) mover = add_mover(change->instance, is_walking(change->instance) ? now - REPORT_SECONDS : now);
  if (!mover->is_moving && now > mover->moved_at) begin(mover, &change->before.frame);
  note_step_or_jump(mover, change, now);
  return mover->is_moving;
}

static bool has_built_pose(const Instance *part) {
  return instance_property(part, PROP_BUILT_CFRAME).type != VALUE_NIL;
}

void motion_placed(Instance *part) {
  if (!actor->process || actor->author.player > 0 || actor->side || !has_built_pose(part)) return;
  const Mover *mover = map_get(&by_id, part->id);
  if (mover && mover->is_simulated)
    world_set_simulated(part, PROP_BUILT_CFRAME, &instance_solid(part)->frame);
  else
    world_set_property(part, PROP_BUILT_CFRAME, NIL);
}

static Mover *begin_simulated(Instance *part, double now) {
  const CFrame *from = &instance_solid(part)->frame;
  const Actor *before = actor_switch(NULL);
  motion_end(part);
  if (!has_built_pose(part)) world_set_simulated(part, PROP_BUILT_CFRAME, from);
  Mover *mover = add_mover(part, now - STEP_SECONDS);
  mover->is_simulated = true;
  begin(mover, from);
  actor_switch(before);
  return mover;
}

void motion_simulate(Instance *part, const CFrame *pose) {
  const CFrame *from = &instance_solid(part)->frame;
  if (memcmp(from, pose, sizeof *pose) == 0) return;
  double now = time_now();
  Mover *mover = map_get(&by_id, part->id);
  if (!mover || !mover->is_simulated) mover = begin_simulated(part, now);
  note_step(mover, glms_vec3_distance(from->position, pose->position), now);
  world_set_simulated(part, PROP_CFRAME, pose);
}

double motion_next_work(void) {
  return list_is_empty(&movers) ? INFINITY : CONTAINER_OF(movers.next, Mover, by_time)->moved_at + MOTION_REST_SECONDS;
}

static void free_tables(void) {
  map_free(&by_id);
  slab_free(&slab);
}

void motion_tick(void) {
  if (list_is_empty(&movers)) return;
  for (double now = time_now(); motion_next_work() <= now;) end(CONTAINER_OF(movers.next, Mover, by_time));
  if (list_is_empty(&movers)) free_tables();
}

void motion_end_by(const Text *pack) {
  list_each (Mover, mover, &movers, by_time)
    if (mover->author.pack == pack && !mover->is_simulated) end(mover);
}

bool motion_is_moving(const Instance *instance) {
  const Mover *mover = map_get(&by_id, instance->id);
  return mover && mover->is_moving;
}

uint64_t motion_version(void) { return version; }

void motion_open(const MotionHooks *hooks) {
  motion_close();
  motion_hooks = hooks;
}

void motion_close(void) {
  list_each (Mover, mover, &movers, by_time) end(mover);
  free_tables();
  motion_hooks = NULL;
}

#include "physics/waking.h"
#include "physics/constraints.h"
#include "physics/contacts.h"
#include "physics/quota.h"
#include "physics/touches.h"
#include "world/joints.h"

#define NEAR 0.15F      // studs within which parts are neighbours
#define COMPACT 32      // studs from the middle of an assembly, within which its box stands for its parts
#define MOST_SWERVE 2.F // studs that are allowed for a turn or a bounce within a tick

enum {
  MOST_IN_ONE_SPOT = 16,  // other parts that may fill the centre of one that wakes
  MOST_NEIGHBOURS = 1500, // of one awake part
  WORK_PER_TICK = 150000, // parts that may be looked at, to wake others
  WORK_SHARE = 30000,     // of that, for one owner's parts, and for stirs, so that nobody keeps the others from waking
  MOST_STIRS = 20000,     // past which the newest grows to take in all that follow
};

typedef struct {
  const Piece *piece;
  bool wakes_others;
  size_t neighbours;
} Survey;

static Link queue = EMPTY_LIST(queue);
static Array(Box) stirs;
static long work_left;
static double tick_seconds;

// These last for one tick.
static InstanceArray nearby;  // sleepers that something is about to touch
static InstanceArray needed;  // as scenery, unless they wake
static InstanceArray changed; // their constraints must be attached anew
static InstanceArray collected;

static void enqueue(Piece *piece) {
  piece->stays = false;
  if (list_is_empty(&piece->in_queue)) list_append(&queue, &piece->in_queue);
}

static void end_assembly(Assembly *assembly, bool keeps_speed) {
  quota_add_awake(quota_of(assembly->owner), -(ptrdiff_t)assembly->pieces.count);
  assembly_end(assembly, keeps_speed);
}

void waking_put_to_sleep(Assembly *assembly) { end_assembly(assembly, false); }

void waking_disturb(Instance *part) {
  Piece *piece = piece_for(part);
  list_remove(&piece->in_queue);
  enqueue(piece);
  if (!piece->assembly) return;
  if (!piece->assembly->has_left) waking_stir_origin(piece->assembly);
  array_each (member, &piece->assembly->pieces) enqueue(*member);
  end_assembly(piece->assembly, true);
}

void waking_stir(Box box) {
  if (stirs.count == MOST_STIRS) box = box_union(box, stirs.items[--stirs.count]);
  array_push(&stirs, box);
}

void waking_stir_origin(const Assembly *assembly) {
  if (glms_vec3_max(assembly->woke_in.half) <= COMPACT) {
    waking_stir(assembly->woke_in);
    return;
  }
  array_each (piece, &assembly->pieces) {
    Solid solid = *instance_solid((*piece)->part);
    solid.frame = cframe_multiply(&assembly->woke_at, &(*piece)->offset);
    waking_stir(box_around(&solid));
  }
}

static bool stir_part(const IndexEntry *entry, void *context) {
  (void)context;
  Instance *part = instance_of_entry(entry);
  work_left--;
  if (simulation_takes(part) && !assembly_of(part)) enqueue(piece_for(part));
  return true;
}

static bool note_neighbour(const IndexEntry *entry, void *context) {
  Survey *survey = context;
  const Piece *piece = survey->piece;
  Instance *part = instance_of_entry(entry);
  const Piece *other = part == piece->part ? piece : piece_find(part);
  if (other && other->assembly == piece->assembly) return true;
  bool is_known = other && (other->assembly || other->scenery);
  if (!is_known && !contacts_count(part)) return true;
  if (touches_matter(piece->part, part)) touches_watch(piece->part, part);
  if (!(other && other->assembly) && instance_is_on(part, PROP_CAN_COLLIDE) &&
      instance_is_on(piece->part, PROP_CAN_COLLIDE)) {
    array_push(&needed, part);
    bool may_wake = survey->wakes_others && !instance_is_on(part, PROP_ANCHORED) && !(other && other->stays);
    if (may_wake && contacts_are_friends(piece->part, part)) array_push(&nearby, part);
  }
  return ++survey->neighbours <= MOST_NEIGHBOURS;
}

// The box that the part may sweep in this tick.
static Box path_of(const Piece *piece, Twist twist, float *margin) {
  Box box = box_around(instance_solid(piece->part));
  Vec3 move = glms_vec3_scale(twist.linear, (float)tick_seconds);
  float turn = glms_vec3_norm(twist.angular) * (float)tick_seconds * glms_vec3_norm(box.half);
  *margin = NEAR + fminf(glms_vec3_norm(move) + turn, MOST_SWERVE);
  return (Box){glms_vec3_muladds(move, 0.5F, box.centre), glms_vec3_muladds(glms_vec3_abs(move), 0.5F, box.half)};
}

// Finds what the assembly may meet. Returns false, having asked for nothing, if that is too much.
static bool survey(const Assembly *assembly, bool wakes_others) {
  size_t nearby_before = nearby.count, needed_before = needed.count, neighbours = 0;
  bool fits = true;
  for (size_t i = 0; i < assembly->pieces.count && fits; i++) {
    const Piece *piece = assembly->pieces.items[i];
    Vec3 centre = instance_solid(piece->part)->frame.position;
    float margin;
    Box path = path_of(piece, assembly->body ? assembly_velocity_at(assembly, centre) : piece->velocity, &margin);
    Survey found = {piece, wakes_others, 0};
    box_each_part(path, margin, note_neighbour, &found);
    neighbours += found.neighbours;
    fits = found.neighbours <= MOST_NEIGHBOURS && neighbours <= 2 * WORK_SHARE;
  }
  if (!assembly->body) work_left -= (long)neighbours;
  if (fits && quota_take_neighbours(quota_of(assembly->owner), neighbours)) return true;
  nearby.count = nearby_before;
  needed.count = needed_before;
  return false;
}

static void freeze(Assembly *assembly) {
  quota_explain(quota_of(assembly->owner), assembly->pieces.items[0]->part,
                "is frozen, as too many parts are crowded together there. Move or delete some to free it.");
  array_each (piece, &assembly->pieces) {
    (*piece)->stays = true;
    piece_forget_motion(*piece);
    array_push(&changed, (*piece)->part);
  }
  end_assembly(assembly, false);
}

static bool count_in_spot(const IndexEntry *entry, void *context) {
  Survey *found = context;
  const Instance *part = instance_of_entry(entry);
  work_left--;
  if (instance_is_on(part, PROP_CAN_COLLIDE) && assembly_of(part) != found->piece->assembly &&
      contacts_are_friends(found->piece->part, part))
    found->neighbours++;
  return found->neighbours <= MOST_IN_ONE_SPOT;
}

static bool is_in_a_heap(const Piece *piece) {
  Survey found = {.piece = piece};
  if (instance_is_on(piece->part, PROP_CAN_COLLIDE))
    box_each_part((Box){.centre = instance_solid(piece->part)->frame.position}, 0.01F, count_in_spot, &found);
  return found.neighbours > MOST_IN_ONE_SPOT;
}

// A velocity that was given to a part before it was simulated is stored in it until then.
static void take_stored(Instance *part, PropertyId property, Vec3 *velocity, bool *is_set) {
  Vec3 stored = instance_property(part, property).vector;
  if (glms_vec3_eq(stored, 0)) return;
  if (!*is_set) *velocity = stored;
  *is_set = true;
  world_set_property(part, property, value_vector(vec3_of(0, 0, 0)));
}

static void note_nearby(Instance *part) { array_push(&nearby, part); }

static void start(Quota *quota) {
  Assembly *assembly = assembly_new(collected.items, collected.count);
  quota_add_awake(quota, (ptrdiff_t)collected.count);
  array_each (each, &assembly->pieces) {
    Piece *piece = *each;
    take_stored(piece->part, PROP_VELOCITY, &piece->velocity.linear, &piece->has_set_linear);
    take_stored(piece->part, PROP_ANGULAR_VELOCITY, &piece->velocity.angular, &piece->has_set_angular);
  }
  if (is_in_a_heap(assembly->pieces.items[0]) || !survey(assembly, true)) {
    freeze(assembly);
    return;
  }
  assembly_start(assembly);
  array_each (part, &collected) constraints_each_neighbour(*part, note_nearby);
}

static bool is_fixed(const Instance *part) {
  const Piece *piece = piece_find(part);
  return !simulation_takes(part) || (piece && piece->holds);
}

// Collects the part's assembly, with its root first, and says whether it can move.
static bool collect(Instance *part) {
  collected.count = 0;
  assembly_collect(part, &collected);
  work_left -= (long)collected.count;
  Instance *root = assembly_root_among(collected.items, collected.count);
  bool can_move = true;
  array_each (member, &collected) {
    if (assembly_of(*member)) waking_disturb(*member);
    can_move &= !is_fixed(*member);
    if (*member == root) *member = collected.items[0], collected.items[0] = root;
  }
  return can_move;
}

static void leave_queue(bool stays) {
  array_each (part, &collected) {
    Piece *piece = piece_find(*part);
    array_push(&changed, *part);
    if (!piece) continue;
    list_remove(&piece->in_queue);
    piece->stays = stays;
    if (stays) piece_forget_motion(piece);
  }
}

// A part that is only near a moving one does not wait for room, or a heap that is larger than the quota would go on
// waking itself by turns. Returns false if the part has been left waiting.
static bool wake(Instance *part, bool may_wait) {
  bool can_move = collect(part);
  Quota *quota = quota_of(collected.items[0]->owner);
  bool is_too_large = collected.count > quota_limit(quota), has_room = quota_has_room(quota, collected.count);
  if (can_move && !is_too_large && !has_room && !may_wait) return true;
  leave_queue(!can_move || is_too_large);
  if (!can_move) return true;
  if (has_room) {
    start(quota);
  } else if (is_too_large) {
    quota_explain(quota, part, "cannot move: %zu parts are welded together there, and the limit is %zu.",
                  collected.count, quota_limit(quota));
  } else {
    quota_explain(quota, part, "waits for other loose parts to rest, as at most %zu can move at once.",
                  quota_limit(quota));
    list_append(&quota->waiting, &piece_for(part)->in_queue);
  }
  return has_room || is_too_large;
}

static bool has_work_left(const Quota *quota) { return work_left > 0 && quota->work < WORK_SHARE; }

static bool wake_at_owners_cost(Instance *part, bool may_wait) {
  long before = work_left;
  bool is_done = wake(part, may_wait);
  quota_of(part->owner)->work += before - work_left;
  return is_done;
}

static Instance *first_of(const Link *list) { return CONTAINER_OF(list->next, Piece, in_queue)->part; }

static bool can_end_wait(const Quota *quota) { return !list_is_empty(&quota->waiting) && quota_has_room(quota, 1); }

static void wake_nearby(void) {
  for (size_t i = 0; i < nearby.count && work_left > 0; i++) {
    Instance *part = nearby.items[i];
    const Piece *piece = piece_find(part);
    if (simulation_takes(part) && !(piece && (piece->assembly || piece->stays)) && has_work_left(quota_of(part->owner)))
      wake_at_owners_cost(part, false);
  }
  nearby.count = 0;
}

static void wake_or_put_off(Instance *part) {
  Quota *quota = quota_of(part->owner);
  if (has_work_left(quota)) {
    wake_at_owners_cost(part, true);
    return;
  }
  list_remove(&piece_for(part)->in_queue);
  list_append(&quota->waiting, &piece_for(part)->in_queue);
}

static void wake_those_due(void) {
  while (stirs.count && work_left > WORK_PER_TICK - WORK_SHARE)
    box_each_part(stirs.items[--stirs.count], NEAR, stir_part, NULL);
  wake_nearby();
  list_each (Quota, quota, &quotas, link)
    while (can_end_wait(quota) && has_work_left(quota) && wake_at_owners_cost(first_of(&quota->waiting), true))
      wake_nearby();
  while (!list_is_empty(&queue) && work_left > 0) {
    wake_or_put_off(first_of(&queue));
    wake_nearby();
  }
}

void waking_tick(double seconds) {
  tick_seconds = seconds;
  work_left = WORK_PER_TICK;
  quotas_begin_tick();
  list_each (Assembly, assembly, &assemblies, link)
    if (engine_is_crowded(assembly->body) || !survey(assembly, !engine_is_slow(assembly->body))) freeze(assembly);
  wake_those_due();
  array_each (part, &changed) constraints_attach(*part);
  array_each (part, &needed) {
    Piece *piece = piece_for(*part);
    if (!piece->assembly) piece_need_as_scenery(piece);
  }
  changed.count = needed.count = 0;
}

bool waking_has_work(void) {
  if (stirs.count || !list_is_empty(&queue)) return true;
  list_each (Quota, quota, &quotas, link)
    if (can_end_wait(quota)) return true;
  return false;
}

void waking_close(void) {
  array_free(&stirs);
  array_free(&nearby);
  array_free(&needed);
  array_free(&changed);
  array_free(&collected);
}

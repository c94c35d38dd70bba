// Each field of each instance, and each instance's existence, has a trail of changes. A person's change that stays
// seals the trail, so that nothing older on it is taken back. An earlier rollback voids the stretch of the trail that
// it took back, so rolling back twice, or two culprits in turn, works.
#include "edit/rollback.h"
#include "base/memory.h"
#include "edit/fingerprint.h"
#include "edit/hiding.h"
#include "edit/plan.h"
#include "edit/plot_rights.h"

const Hiding *hiding;

// It is kept in place of a map's pointer.
typedef union {
  struct {
    uintptr_t sealed : 1, by_player : 1;
    uintptr_t is_moved_in : 1;                    // a script has moved the instance, which was in the game before
    uintptr_t void_from : sizeof(void *) * 8 - 3; // the position from which changes were taken back before, or 0
  };
  void *packed;
} Trail;
_Static_assert(sizeof(Trail) == sizeof(void *), "a trail fits in a pointer");

#define EXISTENCE field_of(PROP_NONE)

static Map *map_for(Rollback *rollback, uint64_t key) {
  return &rollback->trails[(key >> 32) % COUNT_OF(rollback->trails)];
}

static Trail trail_of(Rollback *rollback, Id id, Field field) {
  uint64_t key = field_fingerprint(id, field);
  return (Trail){.packed = map_get(map_for(rollback, key), key)};
}

static void put_trail(Rollback *rollback, Id id, Field field, Trail trail) {
  uint64_t key = field_fingerprint(id, field);
  if (trail.packed)
    map_put(map_for(rollback, key), key, trail.packed);
  else
    map_remove(map_for(rollback, key), key);
}

static void seal(Rollback *rollback, Id id, Field field, RollbackRole role) {
  Trail trail = trail_of(rollback, id, field);
  trail.sealed = true;
  trail.by_player |= role == ROLLBACK_PLAYER;
  put_trail(rollback, id, field, trail);
}

static Instance *find_saved(Id id) {
  Instance *instance = world_find(id);
  return instance && instance_is_saved(instance) ? instance : NULL;
}

static Instance *find_saved_or_hidden(Id id) {
  return hiding && hiding->is_hidden(id) ? world_find(id) : find_saved(id);
}

static bool move_to(Instance *instance, Id parent_id) {
  Instance *parent = find_saved(parent_id);
  if (!parent) parent = plan_home_for(instance);
  if (!parent || !world_can_parent(instance, parent, &(Problem){0})) return false;
  world_set_parent(instance, parent);
  return true;
}

typedef enum { UNDONE, KEPT, NEEDLESS } Outcome;

static Outcome undo_set(const StoredChange *change, Field field) {
  Instance *instance = find_saved_or_hidden(change->id);
  Reader bytes = change->before;
  Value before = record_read_value(&bytes);
  if (!instance || bytes.failed) return KEPT;
  if (field.property == PROP_PARENT) {
    if (plan_saved_parent(instance) == before.id) return NEEDLESS;
    return move_to(instance, before.id) ? UNDONE : KEPT;
  }
  if (field.property == PROP_RETIRED_ANCHORED) return NEEDLESS;
  if (!record_can_store(instance, field, &before) || !instance_has_room_for(instance, field)) return KEPT;
  Value now = instance_get(instance, field);
  if (value_equal(&now, &before)) return NEEDLESS;
  if (field.property == PROP_CFRAME) world_set_property(instance, PROP_BUILT_CFRAME, NIL);
  world_set(instance, field, before);
  return UNDONE;
}

RollbackFate rollback_fate(const Rollback *preview, Id id) {
  return (RollbackFate)(uintptr_t)map_get(&preview->fates, id);
}

// In a preview, what would already have left `root` is still in it.
static bool would_have_left(const Rollback *rollback, const Instance *item, const Instance *root) {
  for (; rollback->is_preview && item != root; item = item->parent) {
    RollbackFate fate = rollback_fate(rollback, item->id);
    if (fate == FATE_REMOVED || fate == FATE_MOVED) return true;
  }
  return false;
}

static bool holds_later_work(Rollback *rollback, const Instance *root) {
  for (const Instance *item = root->first_child; item; item = instance_next(item, root)) {
    if (would_have_left(rollback, item, root)) continue;
    Trail moves = trail_of(rollback, item->id, field_of(PROP_PARENT));
    if (moves.sealed || trail_of(rollback, item->id, EXISTENCE).sealed) return true;
    if (!plan_is_script_extra(item, item->id > root->id && !moves.is_moved_in)) return true;
  }
  return false;
}

typedef struct {
  Rollback *rollback;
  Id id;
} Subject;

static bool another_player_changed(Field field, void *context) {
  const Subject *subject = context;
  return trail_of(subject->rollback, subject->id, field).by_player;
}

static bool must_keep_added(Rollback *rollback, const StoredChange *change, Instance *instance) {
  Subject subject = {rollback, change->id};
  if (plan_saved_parent(instance) != change->parent && another_player_changed(field_of(PROP_PARENT), &subject))
    return true;
  return holds_later_work(rollback, instance) ||
         !record_matches_where(instance, change->record, another_player_changed, &subject);
}

static Outcome undo_add(Rollback *rollback, const StoredChange *change) {
  Instance *instance = find_saved_or_hidden(change->id);
  if (!instance) return NEEDLESS;
  if (must_keep_added(rollback, change, instance)) return KEPT;
  world_destroy(instance);
  return UNDONE;
}

static Outcome undo_remove(const StoredChange *change) {
  if (find_saved(change->id)) return NEEDLESS;
  Instance *instance = record_restore(change->id, change->record);
  if (instance && instance->class == CLASS_PLOT && !plot_rights_may_return(instance)) return KEPT;
  return instance && move_to(instance, change->parent) ? UNDONE : KEPT;
}

static Outcome foresee_fate(Rollback *preview, Id id, RollbackFate fate) {
  if (fate)
    map_put(&preview->fates, id, (void *)(uintptr_t)fate); // NOLINT(performance-no-int-to-ptr): it is never followed.
  else
    map_remove(&preview->fates, id);
  return UNDONE;
}

static Outcome foresee(Rollback *preview, const StoredChange *change, Field field) {
  Instance *instance = find_saved_or_hidden(change->id);
  RollbackFate fate = rollback_fate(preview, change->id);
  bool would_exist = instance ? fate != FATE_REMOVED : fate == FATE_RETURNED;
  if (change->kind == CHANGE_REMOVE)
    return would_exist ? NEEDLESS : foresee_fate(preview, change->id, instance ? FATE_CHANGED : FATE_RETURNED);
  if (!would_exist) return change->kind == CHANGE_ADD ? NEEDLESS : KEPT;
  if (change->kind == CHANGE_ADD && instance && must_keep_added(preview, change, instance)) return KEPT;
  if (change->kind == CHANGE_ADD) return foresee_fate(preview, change->id, instance ? FATE_REMOVED : FATE_NONE);
  if (!instance || fate == FATE_MOVED) return UNDONE;
  return foresee_fate(preview, change->id, field.property == PROP_PARENT ? FATE_MOVED : FATE_CHANGED);
}

static Outcome undo(Rollback *rollback, const StoredChange *change, Field field) {
  if (rollback->is_preview) return foresee(rollback, change, field);
  if (change->kind == CHANGE_SET) return undo_set(change, field);
  return change->kind == CHANGE_ADD ? undo_add(rollback, change) : undo_remove(change);
}

bool rollback_is_bookkeeping(const StoredChange *change) {
  if (change->kind != CHANGE_SET && change->parent == CLASS_RECORDS && record_class(change->record) == CLASS_PERSON)
    return true;
  const Instance *instance = world_find(change->id);
  if (!instance || !instance->parent) return false;
  if (instance->class == CLASS_CLOCK || instance->parent->class == CLASS_RECORDS)
    return change->kind == CHANGE_ADD || instance->class != CLASS_FOLDER;
  return change->kind == CHANGE_ADD && instance->class == CLASS_FOLDER &&
         instance_property(instance, PROP_HOME_OF).integer;
}

static void visit_culprits(Rollback *rollback, const StoredChange *change, Field field, Trail trail) {
  // Someone who has built a contraption anew, where it had moved to, has placed each of its parts.
  bool is_rebuilt = field.property == PROP_CFRAME && trail_of(rollback, change->id, field_of(PROP_BUILT_CFRAME)).sealed;
  Outcome outcome = trail.sealed || is_rebuilt ? KEPT : undo(rollback, change, field);
  bool is_placed = change->kind == CHANGE_REMOVE || properties[field.property].type == VALUE_INSTANCE ||
                   field.property == PROP_CFRAME;
  if (outcome == UNDONE && !rollback->is_preview && is_placed && field.property != PROP_PARENT)
    built_note_restored(&rollback->restored, world_find(change->id));
  if (outcome == KEPT) seal(rollback, change->id, field, ROLLBACK_CULPRIT);
  if (field.property == PROP_BUILT_CFRAME) return;
  rollback->counts.undone += outcome == UNDONE;
  rollback->counts.kept += outcome == KEPT;
}

// A page leases its serial numbers ahead, so a higher one does not show that a script's instance is the newer.
static void visit_scripts(Rollback *rollback, const StoredChange *change) {
  bool moves =
      change->kind == CHANGE_SET && record_is_parent(change->field) && !reader_equal(change->before, change->after);
  if (!moves && change->kind != CHANGE_ADD) return;
  Trail trail = trail_of(rollback, change->id, field_of(PROP_PARENT));
  if (trail.is_moved_in == moves) return;
  trail.is_moved_in = moves;
  put_trail(rollback, change->id, field_of(PROP_PARENT), trail);
}

void rollback_visit(Rollback *rollback, const StoredChange *change, RollbackRole role, int64_t position) {
  if (role == ROLLBACK_SCRIPT) visit_scripts(rollback, change);
  if (role == ROLLBACK_SCRIPT || rollback_is_bookkeeping(change)) return;
  Reader bytes = change->field;
  Field field = change->kind == CHANGE_SET ? record_read_field(&bytes) : EXISTENCE;
  if (field.property == PROP_RETIRED_VELOCITY) field = field_of(PROP_VELOCITY);
  Trail trail = trail_of(rollback, change->id, field);
  if (bytes.failed || (trail.void_from && position >= (int64_t)trail.void_from)) return;
  if (role == ROLLBACK_EARLIER) {
    trail.void_from = (uint64_t)position;
    put_trail(rollback, change->id, field, trail);
  } else if (role == ROLLBACK_CULPRIT) {
    visit_culprits(rollback, change, field, trail);
  } else {
    seal(rollback, change->id, field, role);
  }
}

void rollback_notice(Rollback *rollback, const Change *change, RollbackRole role) {
  if (!change->in_game || change->kind == CHANGE_DESTROY || (role != ROLLBACK_PLAYER && role != ROLLBACK_OPERATOR))
    return;
  seal(rollback, change->instance->id, change->kind == CHANGE_SET ? change->field : EXISTENCE, role);
}

void rollback_finish(Rollback *rollback) { built_mend(&rollback->restored, NULL); }

void rollback_free(Rollback *rollback) {
  array_free(&rollback->restored.ids);
  for (size_t i = 0; i < COUNT_OF(rollback->trails); i++) map_free(&rollback->trails[i]);
  map_free(&rollback->fates);
}

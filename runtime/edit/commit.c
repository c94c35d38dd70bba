#include "edit/commit.h"
#include "edit/authorship.h"
#include "edit/hiding.h"
#include "edit/plan.h"
#include "world/record.h"

enum { USUAL_BYTES = 64 }; // With the room that a Bytes adds, this holds one changed pose or one new block.

static Commit recording;

static void record(const Change *change) {
  if (change->author.player <= 0 || !change->in_game || change->kind > CHANGE_REMOVE || change->instance->local) return;
  record_put_exact_change(&recording.changes, change);
  if (change->kind != CHANGE_REMOVE || !change->instance->transient) return;
  world_hold(change->instance);
  array_push(&recording.removed, change->instance->id);
}

void commit_begin(void) {
  recording = (Commit){.began = authorship_now(), .first_later = world_next_id()};
  bytes_grow(&recording.changes, USUAL_BYTES);
  world_observe(record);
}

Commit commit_end(const Request *request) {
  world_unobserve(record);
  recording.program = request->program;
  recording.pack = text_retain(request->pack);
  recording.trusted = request->trusted;
  return recording;
}

void commit_free(Commit *commit) {
  array_each (id, &commit->removed) world_release(world_find(*id));
  array_free(&commit->removed);
  bytes_free(&commit->changes);
  text_release(commit->pack);
}

// The request that takes a commit back, while it is being drafted.
typedef struct {
  const Commit *commit;
  UserId player;
  Draft draft;
  Instances returned; // brought back as the request's own, ready to be created again
  Map unsaved;        // the ids of the commit's `removed`
  Map makers;         // as in a Request
  Id gone;            // an instance that is left out, because a script has removed it
} Opposite;

typedef struct {
  const Opposite *opposite;
  Id id;
} Subject;

static bool another_player_changed(Field field, void *context) {
  const Subject *subject = context;
  return authorship_by_other_player(subject->id, field, subject->opposite->player, subject->opposite->commit->began);
}

static bool another_person_changed(const Opposite *opposite, Id id, Field field) {
  return another_player_changed(field, &(Subject){opposite, id}) ||
         authorship_by_operator(id, field, opposite->commit->began);
}

// An instance that a script has removed is left out, so that the rest of the commit can still be taken back.
static bool leaves_out(Opposite *opposite, Id id) {
  if (plan_is_present(world_find(id)) || another_person_changed(opposite, id, field_of(PROP_PARENT))) return false;
  opposite->gone = id;
  return true;
}

// A block whose parent is gone returns to the top of its owner's work.
static Value parent_to_return_to(const Opposite *opposite, const Instance *instance, Id parent) {
  bool is_there = plan_is_present(world_find(parent)) || draft_find(&opposite->draft, parent, field_of(PROP_PARENT));
  const Instance *home = is_there ? NULL : plan_home_for(instance);
  return value_instance(home ? home->id : parent);
}

static bool is_returning(const Instance *instance) {
  return instance && plan_is_own(&(Request){0}, instance) && !instance->destroyed;
}

// An unsaved instance returns only while its maker runs. An extra that a script hung on a saved block, such as a
// prompt, stays away, because the script will see the block arrive and hang another.
static bool may_return_unsaved(const Opposite *opposite, const Instance *instance, const Instance *parent) {
  if (!actor_find(instance->maker)) return false;
  if (!is_returning(parent)) return plan_is_present(parent);
  return map_get(&opposite->unsaved, parent->id) || plan_is_block(instance);
}

static void draft_return(Opposite *opposite, const StoredChange *removal) {
  Instance *parent = world_find(removal->parent), *unsaved = map_get(&opposite->unsaved, removal->id);
  if (unsaved && !may_return_unsaved(opposite, unsaved, parent)) {
    opposite->gone = removal->id;
    return;
  }
  if (unsaved) map_put(&opposite->makers, unsaved->id, (void *)actor_find(unsaved->maker));
  Instance *instance = hiding && hiding->is_hidden(removal->id) ? NULL : record_restore(removal->id, removal->record);
  if (!instance) { // A rollback has brought it back, so this edit conflicts.
    draft_put(&opposite->draft, removal->id, field_of(PROP_PARENT), NIL, NIL);
    return;
  }
  instance->transient = true;
  array_push(&opposite->returned, instance);
  if (is_returning(parent))
    world_set_parent(instance, parent);
  else
    draft_put(&opposite->draft, instance->id, field_of(PROP_PARENT), NIL,
              parent_to_return_to(opposite, instance, removal->parent));
}

static void draft_withdrawal(Opposite *opposite, const StoredChange *addition) {
  if (leaves_out(opposite, addition->id)) return;
  const Instance *instance = world_find(addition->id);
  Subject subject = {opposite, addition->id};
  bool is_free =
      instance && instance->parent &&
      (instance->parent->id == addition->parent || !another_player_changed(field_of(PROP_PARENT), &subject)) &&
      record_matches_where(instance, addition->record, another_player_changed, &subject);
  // An edit that expects no parent conflicts, as every instance in the world has one.
  draft_put(&opposite->draft, addition->id, field_of(PROP_PARENT), is_free ? value_instance(instance->parent->id) : NIL,
            NIL);
}

static void draft_old_value(Opposite *opposite, StoredChange set) {
  if (leaves_out(opposite, set.id)) return;
  const Instance *instance = world_find(set.id);
  Field field = record_read_field(&set.field);
  // The host may have changed a field again after the commit's own edit, and the first old value is the true one.
  if (field.property != PROP_PARENT && draft_find(&opposite->draft, set.id, field)) return;
  // A new part leaves with the built pose that the host gave it, so that a redo brings that back too.
  const Edit *move = draft_find(&opposite->draft, set.id, field_of(PROP_PARENT));
  if (field.property == PROP_BUILT_CFRAME && move && move->after.type == VALUE_NIL) return;
  Value old = record_read_value(&set.before), expected = record_read_value(&set.after);
  if (instance && !another_person_changed(opposite, set.id, field)) expected = instance_get(instance, field);
  if (instance && field.property == PROP_PARENT && !is_returning(world_find(old.id)))
    old = parent_to_return_to(opposite, instance, old.id);
  draft_put(&opposite->draft, set.id, field, expected, old);
}

// Removed instances come back first, parents before children, as the other edits may refer to them.
static void draft_opposite(Opposite *opposite) {
  const Reader changes = bytes_span(&opposite->commit->changes);
  Array(StoredChange) removals = {0};
  StoredChange change;
  for (Reader in = changes; record_next_change(&in, &change);)
    if (change.kind == CHANGE_REMOVE) array_push(&removals, change);
  while (removals.count) draft_return(opposite, &removals.items[--removals.count]);
  array_free(&removals);
  for (Reader in = changes; record_next_change(&in, &change);) {
    if (change.kind == CHANGE_ADD) draft_withdrawal(opposite, &change);
    if (change.kind == CHANGE_SET) draft_old_value(opposite, change);
  }
  // With nothing left to do, the ladder is asked to remove what is gone, and so says that it is.
  if (!opposite->draft.edits.count) draft_put(&opposite->draft, opposite->gone, field_of(PROP_PARENT), NIL, NIL);
}

// Each is left as it was, since a page puts it back if the server refuses its removal.
static void discard_returned(Opposite *opposite) {
  array_each (instance, &opposite->returned) {
    world_destroy(*instance);
    (*instance)->transient = map_get(&opposite->unsaved, (*instance)->id) != NULL;
    world_give_to(*instance, map_get(&opposite->makers, (*instance)->id));
  }
}

bool commit_take_back(const Commit *commit, Editor *editor, double now, Refusal *refusal) {
  Actor host = actor_on_behalf_of(actor->author); // What returns is then the own of a request with no maker.
  const Actor *before = actor_switch(&host);
  Opposite opposite = {commit, editor->id, .gone = 0};
  array_each (id, &commit->removed) map_put(&opposite.unsaved, *id, world_find(*id));
  draft_opposite(&opposite);
  Request request = {.editor = editor,
                     .draft = &opposite.draft,
                     .program = commit->program,
                     .pack = commit->pack,
                     .trusted = commit->trusted,
                     .now = now,
                     .restores = true,
                     .first_later = commit->first_later,
                     .makers = &opposite.makers};
  bool passed = ladder_submit(&request, refusal);
  if (!passed) discard_returned(&opposite);
  array_free(&opposite.returned);
  map_free(&opposite.unsaved);
  map_free(&opposite.makers);
  draft_clear(&opposite.draft);
  actor_switch(before);
  return passed;
}

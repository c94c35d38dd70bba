#include "wire/world/divergence.h"
#include "play/starters.h"
#include "process/job.h"
#include "process/side.h"
#include "wire/world/prediction.h"
#include "wire/world/replica.h"
#include "world/local.h"

// A field that a commit covers gets the server's value when the commit is answered, whatever is written meanwhile.
static void note_change(const Change *change) {
  Difference *known = local_difference(SERVERS_SIDE, change->instance, change->field);
  if (known && !known->is_destroyed && value_equal(&known->value, &change->after))
    local_drop(SERVERS_SIDE, known);
  else if (!known && !prediction_covers(change->instance, change->field))
    local_put(SERVERS_SIDE, change->instance, change->field, change->before);
}

static void clear_gui(Job *job) {
  job_free(job);
  starters_clear_local_gui(replica_player);
}

static void observe(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->local) return;
  if (change->kind == CHANGE_SET && actor->side && !instance->destroyed) note_change(change);
  if (change->kind == CHANGE_SET && change->field.property == PROP_GUI_RESETS) job_make_ready(job_new(NULL, clear_gui));
  if (change->kind == CHANGE_DESTROY) local_drop_instance(SERVERS_SIDE, instance);
}

void divergence_start(void) { world_observe(observe); }

bool divergence_stands(Instance *instance, Field field, Value value) {
  Difference *difference = local_difference(SERVERS_SIDE, instance, field);
  if (!difference) return false;
  bool stands = difference->is_destroyed || value_equal(&difference->value, &value);
  if (stands)
    local_put(SERVERS_SIDE, instance, field, value);
  else
    local_drop(SERVERS_SIDE, difference);
  return stands;
}

Value divergence_end(const Instance *instance, Field field, Value shown) {
  Difference *difference = local_difference(SERVERS_SIDE, instance, field);
  if (!difference) return shown;
  Value value = difference->value;
  value_lend(value);
  local_drop(SERVERS_SIDE, difference);
  return value;
}

bool divergence_has_moved(const Instance *instance) {
  return local_difference(SERVERS_SIDE, instance, field_of(PROP_PARENT)) != NULL;
}

void divergence_make_way(const Instance *instance, Instance *parent) {
  if (!local_differs(SERVERS_SIDE) || instance->destroyed) return;
  for (Instance *at = parent, *above; at && !world_can_parent(instance, parent, &(Problem){0}); at = above) {
    above = at->parent;
    if (divergence_has_moved(at)) side_take_back(&replica_player->editor, at, field_of(PROP_PARENT));
  }
}

#include "wire/world/replica.h"
#include "edit/undo.h"
#include "process/signal.h"
#include "wire/serials.h"
#include "wire/world/decode.h"
#include "wire/world/divergence.h"
#include "wire/world/prediction.h"
#include "world/entering.h"
#include "world/local.h"
#include "world/record.h"

Player *replica_player;

static uint32_t last_rank;
static uint32_t first_rank; // of the snapshot that is being sent; 0 if none is
static uint64_t snapshots;
static bool is_loaded;

bool replica_is_loaded(void) { return is_loaded; }

void replica_forget(void) {
  last_rank = first_rank = 0;
  snapshots = 0;
  is_loaded = false;
}

static void forget_undo(void) {
  if (replica_player) editor_close(&replica_player->editor);
}

// An undo in the page would bring a deleted instance back as the page last had it, and lose the server's newer value.
static void forget_undo_if_stale(const Instance *instance, Field field, const Value *value) {
  Value known = instance_get(instance, field);
  if (!value_equal(&known, value)) forget_undo();
}

void replica_set(Instance *instance, Field field, Value value) {
  if (instance->destroyed) forget_undo_if_stale(instance, field, &value);
  if (!prediction_defer(instance, field, value) && !divergence_stands(instance, field, value))
    world_set(instance, field, value);
}

static void set_sent_field(Instance *instance, const FieldValue *sent, void (*set)(Instance *, Field, Value)) {
  Value value = sent->value.type == VALUE_INSTANCE ? value_instance(serials_to_local(sent->value.id)) : sent->value;
  if (record_can_store(instance, sent->field, &value)) set(instance, sent->field, value);
}

typedef Array(FieldValue) FieldValues;

typedef struct {
  const FieldValues *sent;
  const Instance *instance;
  Array(Field) left_out;
} Comparison;

static void note_if_left_out(Field field, void *context) {
  Comparison *comparison = context;
  if (field.property == PROP_PARENT || !encode_sends_field(comparison->instance, field)) return;
  array_each (sent, comparison->sent)
    if (field_equal(sent->field, field)) return;
  if (field.name) value_lend(value_text(field.name));
  array_push(&comparison->left_out, field);
}

static void note_stored_if_left_out(Field field, const Value *value, void *context) {
  (void)value;
  note_if_left_out(field, context);
}

static Value default_of(const Instance *instance, Field field) {
  if (field.kind != FIELD_PROPERTY) return NIL;
  return field.property == PROP_NAME ? value_string(classes[instance->class].name) : property_default(field.property);
}

static void reset_fields_left_out(Instance *instance, const FieldValues *sent) {
  Comparison comparison = {sent, instance, {0}};
  instance_each_field(instance, note_stored_if_left_out, &comparison);
  prediction_each_covered(instance, note_if_left_out, &comparison);
  for (const Difference *one = local_first(SERVERS_SIDE, instance); one; one = one->next_of_instance)
    note_if_left_out(one->field, &comparison);
  array_each (field, &comparison.left_out) replica_set(instance, *field, default_of(instance, *field));
  array_free(&comparison.left_out);
}

static void list_field(Field field, const Value *value, void *list) {
  array_push((FieldValues *)list, (FieldValue){field, *value});
}

// Gives an instance that scripts may know just the fields of the put, one change at a time.
static void renew(Instance *instance, const WireRecord *record) {
  FieldValues sent = {0};
  traits_each_field(record->traits, &record->frame, record->size, list_field, &sent);
  array_each (other, &record->fields) list_field(other->field, &other->value, &sent);
  reset_fields_left_out(instance, &sent);
  array_each (one, &sent) set_sent_field(instance, one, replica_set);
  instance->transient = record->traits->numbers[TRAIT_TRANSIENT] != 0;
  array_free(&sent);
}

static bool is_covered(const Instance *instance) { return prediction_covers(instance, field_of(PROP_PARENT)); }

// Whether it is in the game, or would be if the unanswered commits and the LocalScripts' moves were taken back.
static bool may_be_in_game(const Instance *instance) {
  if (instance && instance_in_game(instance)) return true;
  while (instance && !is_covered(instance) && !divergence_has_moved(instance)) instance = instance->parent;
  return instance != NULL;
}

// It comes back with only what LocalScripts have put in it, since all else that it holds now follows it.
static void revive(Instance *instance) {
  for (Instance *child = instance->first_child, *next; child; child = next) {
    next = child->next_sibling;
    if (!child->local && !divergence_has_moved(child)) world_set_parent(child, NULL);
  }
  instance->destroyed = false;
}

// A record that does not fit the tree has overtaken others, and will come again after them.
static void place(Instance *instance, Instance *parent) {
  if (!parent || !may_be_in_game(parent)) return;
  bool stays_moved = divergence_stands(instance, field_of(PROP_PARENT), value_instance(parent->id));
  if (!stays_moved) divergence_make_way(instance, parent);
  bool makes_cycle = !stays_moved && instance_is_within(parent, instance);
  if (makes_cycle && !prediction_is_pending()) return;
  instance->rank = ++last_rank;
  if (stays_moved) return;
  if (!instance_in_game(parent)) forget_undo(); // An undo would take the instance for a part of what it brings back.
  if (prediction_defer(instance, field_of(PROP_PARENT), value_instance(parent->id))) return;
  if (makes_cycle) {
    prediction_defer_move(instance, parent);
    return;
  }
  if (!may_be_in_game(instance)) revive(instance);
  if (instance->parent == parent)
    instance_move_last(instance);
  else
    world_set_parent(instance, parent);
}

// A tool that is told of a move into ServerStorage cancels its drag, and loses sight of the instance.
static void take_out(Instance *instance, Operation how) {
  if (instance->id < FIRST_SERIAL || prediction_defer(instance, field_of(PROP_PARENT), NIL)) return;
  bool is_in = may_be_in_game(instance);
  local_drop_instance(SERVERS_SIDE, instance); // If it comes back, it comes as the server has it.
  if (how == OPERATION_HIDE && instance_in_game(instance))
    world_set_parent(instance, world_service(CLASS_SERVER_STORAGE));
  if (how == OPERATION_HIDE) instance->public = instance->personal = false;
  if (how == OPERATION_DESTROY && !instance->destroyed)
    prediction_destroy(instance);
  else if (is_in)
    world_set_parent(instance, NULL);
}

// A server that was killed gives out again the serial numbers that it had not saved.
static Instance *replace(Instance *stale, Id serial, ClassId class) {
  take_out(stale, OPERATION_DESTROY);
  Instance *instance = world_create(class);
  serials_pair(serial, instance->id);
  return instance;
}

// Before the first load no script has run here, so nothing is predicted, diverges or listens.
static void make(const WireRecord *record, ClassId class) {
  Instance *instance = world_recreate(serials_to_local(record->id), class);
  Instance *parent = world_find(serials_to_local(record->parent));
  traits_store(instance, record->traits, &record->frame, record->size);
  array_each (sent, &record->fields) set_sent_field(instance, sent, record_store);
  if (!is_loaded && parent && instance_in_game(parent)) {
    instance->rank = ++last_rank;
    world_enter(instance, parent);
  } else {
    place(instance, parent);
  }
}

static void put(Instance *instance, const WireRecord *record) {
  ClassId class = record->traits->numbers[TRAIT_CLASS];
  bool is_fixed = class_has(class, CLASS_FIXED);
  if (is_fixed ? record->id != class : record->id < FIRST_SERIAL) return;
  if (!instance) {
    make(record, class);
    return;
  }
  if (instance->class != class) instance = replace(instance, record->id, class);
  renew(instance, record);
  if (!is_fixed) place(instance, world_find(serials_to_local(record->parent)));
}

static CFrame servers_pose(const Instance *part) {
  const Value *confirmed = prediction_confirmed(part, field_of(PROP_CFRAME));
  if (confirmed) return confirmed->frame;
  const Difference *difference = local_difference(SERVERS_SIDE, part, field_of(PROP_CFRAME));
  return difference ? difference->value.frame : instance_solid(part)->frame;
}

static void set(Instance *instance, FieldValue sent) {
  if (sent.field.property == PROP_POSITION && sent.value.type == VALUE_VECTOR3 && instance->is_part) {
    CFrame pose = servers_pose(instance);
    pose.position = sent.value.vector;
    sent = (FieldValue){field_of(PROP_CFRAME), value_frame(pose)};
  }
  set_sent_field(instance, &sent, replica_set);
}

static void keep(Instance *instance) {
  if (instance->transient && instance->watched) signal_fire(signal_of(instance, EVENT_KEPT), NULL, 0);
  instance->transient = false;
}

static void move_last(Instance *instance) {
  instance->rank = ++last_rank;
  if (instance->parent && !is_covered(instance)) instance_move_last(instance);
}

static void apply(const WireRecord *record) {
  if (record->id >= FIRST_LOCAL_ID) return;
  Instance *instance = world_find(serials_to_local(record->id));
  if (record->operation == OPERATION_PUT) {
    put(instance, record);
  } else if (instance) {
    switch (record->operation) {
    case OPERATION_SET: set(instance, *record->fields.items); break;
    case OPERATION_PLACE: move_last(instance); break;
    case OPERATION_KEEP: keep(instance); break;
    default: take_out(instance, record->operation);
    }
  }
}

void replica_apply(Reader records) { decode_section(records, apply); }

// No transient instance outlasts a run, so its serial number now stands for a local id that nothing has yet.
void replica_begin_run(void) {
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) {
    Id serial = item->transient ? serials_to_serial(item->id) : 0, unused = world_next_id();
    if (serial < FIRST_SERIAL) continue;
    world_skip_ids_below(unused + 1);
    serials_pair(serial, unused);
  }
}

void replica_begin_snapshot(void) {
  first_rank = last_rank + 1;
  snapshots++;
}

// A reference may have come before the instance that took the place of a stale one.
static void renew_references(Instance *instance) {
  for (PropertyId property = 1; !instance->is_part && property < PROP_LIMIT; property++) {
    if (properties[property].type != VALUE_INSTANCE || property == PROP_PARENT) continue;
    Value value = instance_property(instance, property);
    if (value.type == VALUE_INSTANCE && serials_to_local(value.id) != value.id)
      replica_set(instance, field_of(property), value_instance(serials_to_local(value.id)));
  }
}

static void list_stale(const Instance *root, void *context) {
  Instances *stale = context;
  instance_each_within (item, root) {
    renew_references(item);
    if (item->id >= FIRST_SERIAL && !item->local && item->rank < first_rank && !is_covered(item))
      array_push(stale, item);
  }
}

static void list_stale_out_of_game(Instances *stale) {
  Differences differences = local_list(SERVERS_SIDE);
  array_each (one, &differences)
    if ((*one)->field.property == PROP_PARENT && (*one)->value.type != VALUE_NIL && !instance_in_game((*one)->instance))
      list_stale((*one)->instance, stale);
  array_free(&differences);
}

void replica_end_snapshot(void) {
  Instances stale = {0};
  if (first_rank && snapshots > 1) { // The first finds nothing here that could be stale.
    prediction_drop_below(first_rank);
    list_stale(world_service(CLASS_DATA_MODEL), &stale);
    list_stale(world_service(CLASS_RECORDS), &stale);
    prediction_each_removed(list_stale, &stale);
    list_stale_out_of_game(&stale);
  }
  array_each (instance, &stale) take_out(*instance, OPERATION_DESTROY);
  array_free(&stale);
  first_rank = 0;
  is_loaded = true;
}

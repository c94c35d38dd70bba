#include "wire/commits/request.h"
#include "wire/serials.h"
#include "world/local.h"
#include "world/record.h"
#include "world/timers.h"

// The host alone gives the others their values, as it does for Owner and Layer.
static bool is_for_tools(Field field) {
  const Property *row = &properties[field.property];
  return !row->view_of && !(row->flags & (PROPERTY_READ_ONLY | PROPERTY_INTERNAL | PROPERTY_SECRET));
}

static void put_value(Bytes *out, Value value) {
  if (value.type == VALUE_INSTANCE) value = value_instance(serials_to_serial(value.id));
  record_put_value(out, &value);
}

typedef struct {
  Bytes *out;
  const Draft *draft;
  Id id;
} Creation;

static void put_created_field(Field field, const Value *value, void *context) {
  const Creation *creation = context;
  if (!is_for_tools(field) || draft_find(creation->draft, creation->id, field)) return;
  record_put_field(creation->out, field);
  put_value(creation->out, *value);
}

static void put_created(Bytes *out, const Plan *plan) {
  const Draft *draft = plan->request->draft;
  Map places = {0};
  Id last = 0;
  bytes_put_varint(out, plan->created.count);
  array_each (created, &plan->created) {
    const Instance *instance = *created;
    bool is_placed = draft_find(draft, instance->id, field_of(PROP_PARENT));
    Instance **parent = is_placed ? NULL : map_get(&places, instance->parent->id);
    Id serial = serials_to_serial(instance->id);
    bytes_put_varint(out, serial - last);
    bytes_put_varint(out, instance->class);
    bytes_put_varint(out, parent ? (uint64_t)(parent - plan->created.items) + 1 : 0);
    if (instance->first_child) map_put(&places, instance->id, created);
    last = serial;
  }
  map_free(&places);
  array_each (created, &plan->created) {
    instance_each_field(*created, put_created_field, &(Creation){out, draft, (*created)->id});
    bytes_put_byte(out, 0);
  }
}

// A home folder that the page has had to make has no serial number. The server files the block in its own.
static Value value_after(const Edit *edit) {
  bool moves = edit->field.property == PROP_PARENT && edit->after.type == VALUE_INSTANCE;
  return moves && !serials_to_serial(edit->after.id) ? value_instance(CLASS_WORKSPACE) : edit->after;
}

// The server knows nothing of what a LocalScript has written there.
static Value value_before(const Edit *edit) {
  const Instance *instance = world_find(edit->id);
  const Difference *difference = instance ? local_difference(SERVERS_SIDE, instance, edit->field) : NULL;
  return difference ? difference->value : edit->before;
}

void request_put(Bytes *out, const Plan *plan) {
  put_created(out, plan);
  Id last = 0;
  array_each (item, &plan->request->draft->edits) {
    const Edit *edit = *item;
    Id serial = serials_to_serial(edit->id);
    if (!serial) continue; // The instance stays the tool's own.
    bytes_put_varint(out, zigzag((int64_t)(serial - last)));
    record_put_field(out, edit->field);
    put_value(out, plan_is_own(plan->request, world_find(edit->id)) ? NIL : value_before(edit));
    put_value(out, value_after(edit));
    last = serial;
  }
}

static bool is_own(const Instance *instance) { return plan_is_own(&(Request){.maker = actor->maker}, instance); }

// A reference to something that no tool could have pointed at becomes nil.
static Value read_value(Reader *in, Field field) {
  Value value = record_read_value(in);
  if (value.type != VALUE_INSTANCE || field.property == PROP_PARENT) return value;
  const Instance *referent = world_find(value.id);
  return referent && (referent->public || is_own(referent)) ? value : NIL;
}

// Whether a tool's draft could have come to hold it. What it means is for the ladder to judge.
static bool has_form(Field field, const Value *value) {
  if (field.kind == FIELD_PROPERTY) return is_for_tools(field);
  if (value->type == VALUE_NIL || field.kind == FIELD_ATTRIBUTE) return true;
  if (field.kind == FIELD_TAG) return value->type == VALUE_BOOLEAN && value->boolean;
  return value->type == VALUE_INTEGER && value->integer >= 0 && value->integer <= TIME_LIMIT;
}

static bool read_created_field(Reader *in, Instance *instance, double *weight) {
  Field field = record_read_field(in);
  Value value = read_value(in, field);
  *weight += (double)field_weight(field, &value);
  Problem problem;
  if (in->failed || !has_form(field, &value) || !record_can_store(instance, field, &value)) return false;
  if (!field_convert(field, &value, &problem) || !world_can_refer(field, &value, &problem)) return false;
  if (!instance_has_room_for(instance, field)) return false;
  if (field.kind == FIELD_PROPERTY) property_normalize(field.property, &value);
  if (field.kind == FIELD_TIMER) timers_save_now();
  world_set(instance, field, value);
  return true;
}

// A page's own ladder lets no more through than this, so the server need not build more to refuse it.
static bool read_created_fields(Reader *in, const Instances *created) {
  double weight = 0;
  array_each (instance, created)
    for (size_t count = 0; record_has_another_field(in); count++)
      if (!read_created_field(in, *instance, &weight) || count > FIELDS_PER_INSTANCE + PROP_LIMIT ||
          weight > ladder_most_weight())
        return false;
  return !in->failed;
}

static bool read_created(Reader *in, Id serial, Instances *created) {
  uint64_t class = reader_varint(in), place = reader_varint(in);
  if (in->failed || class >= CLASS_LIMIT || !ladder_may_create_class(class, true) || place > created->count)
    return false;
  Instance *instance = world_recreate(serial, class), *parent = place ? created->items[place - 1] : NULL;
  instance->transient = true;
  array_push(created, instance);
  if (!world_can_parent(instance, parent, &(Problem){0})) return false;
  world_set_parent(instance, parent);
  return true;
}

static RequestForm read_all_created(Reader *in, Instances *created, bool (*use_serial)(void *, Id), void *context) {
  uint64_t count = reader_varint(in);
  if (count > ladder_most_edits()) return REQUEST_MALFORMED;
  for (Id serial = 0; created->count < count;) {
    serial += reader_varint(in);
    if (!in->failed && (!use_serial(context, serial) || world_find(serial))) return REQUEST_UNLEASED;
    if (!read_created(in, serial, created)) return REQUEST_MALFORMED;
  }
  return read_created_fields(in, created) ? REQUEST_SOUND : REQUEST_MALFORMED;
}

// A page names no parent for a block in a home folder that it has had to make.
static bool leaves_unnamed_home(const Instance *instance, Field field, const Value *before) {
  if (!instance || field.property != PROP_PARENT || before->type != VALUE_NIL) return false;
  return instance->parent && plan_is_top_level(instance->parent);
}

static bool read_edit(Reader *in, Id id, Draft *draft) {
  Field field = record_read_field(in);
  Value before = record_read_value(in), after = read_value(in, field);
  if (in->failed || !id || !has_form(field, &after) || draft_find(draft, id, field)) return false;
  if (field.kind == FIELD_PROPERTY && property_convert(field.property, &after, &(Problem){0}))
    property_normalize(field.property, &after);
  if (field.kind == FIELD_TIMER) timers_save_now();
  const Instance *instance = world_find(id);
  if (instance && is_own(instance)) {
    if (field.kind == FIELD_PROPERTY && !instance_is_a(instance, properties[field.property].class)) return false;
    before = instance_get(instance, field);
  }
  if (leaves_unnamed_home(instance, field, &before)) before = value_instance(instance->parent->id);
  draft_put(draft, id, field, before, after);
  return true;
}

// The ladder looks at every edit before it comes to the quota.
static bool is_far_too_large(const Draft *draft) {
  return draft->overflowed || draft->edits.count > ladder_most_fields() ||
         (size_t)draft->last_of_instance.count + draft->parent_edits.count > 4 * ladder_most_edits();
}

RequestForm request_read(Reader in, Draft *draft, bool (*use_serial)(void *context, Id serial), void *context) {
  Instances created = {0};
  RequestForm form = read_all_created(&in, &created, use_serial, context);
  array_free(&created);
  for (Id id = 0; form == REQUEST_SOUND && !reader_is_empty(in);) {
    id += (Id)unzigzag(reader_varint(&in));
    if (!read_edit(&in, id, draft) || is_far_too_large(draft)) form = REQUEST_MALFORMED;
  }
  return form;
}

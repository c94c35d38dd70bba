#include "edit/draft.h"
#include "base/account.h"
#include "edit/culprit.h"

static Edit *find(const Draft *draft, Id id, Field field, int *passed) {
  if (field.property == PROP_PARENT) return map_get(&draft->parent_edits, id);
  Edit *edit = map_get(&draft->last_of_instance, id);
  for (; edit && !field_equal(edit->field, field); edit = edit->previous_of_instance) ++*passed;
  return edit;
}

const Edit *draft_find(const Draft *draft, Id id, Field field) { return find(draft, id, field, &(int){0}); }

static Edit *add(Draft *draft, Id id, Field field, Value before) {
  Map *map = field.property == PROP_PARENT ? &draft->parent_edits : &draft->last_of_instance;
  Edit *edit = metered_alloc(sizeof *edit);
  text_retain(field.name);
  *edit = (Edit){.id = id, .field = field, .before = value_retain(before), .previous_of_instance = map_get(map, id)};
  map_put(map, id, edit);
  array_push(&draft->edits, edit);
  return edit;
}

void draft_put(Draft *draft, Id id, Field field, Value before, Value after) {
  int others = 0;
  Edit *edit = find(draft, id, field, &others);
  if (!edit && others >= DRAFT_EDITS_PER_INSTANCE) {
    draft->overflowed = true;
    return;
  }
  if (edit && value_equal(&edit->after, &after)) return;
  if (!edit) edit = add(draft, id, field, before);
  value_retain(after);
  value_release(edit->after);
  edit->after = after;
  draft->version++;
}

static void hold(const Draft *draft, Instance *instance) {
  Edit *edit = map_get(&draft->parent_edits, instance->id);
  if (!edit->holds) world_hold(instance);
  edit->holds = true;
}

void draft_set(Draft *draft, Instance *instance, Field field, Value value) {
  Problem problem;
  bool known = field.kind != FIELD_PROPERTY || field.property != PROP_NONE;
  if (known && field.kind == FIELD_PROPERTY && property_convert(field.property, &value, &problem)) {
    PropertyId behind = properties[field.property].view_of;
    if (behind) {
      Value whole = draft_get(draft, instance, field_of(behind));
      if (whole.type == properties[behind].type) value = property_merge(field.property, &whole, &value);
      field = field_of(behind);
    }
    if (field.property == PROP_SIZE) culprit_note_size(instance, value.vector);
    property_normalize(field.property, &value);
  }
  draft_put(draft, instance->id, field, known ? instance_get(instance, field) : NIL, value);
  if (field.property == PROP_PARENT && instance->transient && !instance_in_game(instance)) hold(draft, instance);
}

Value draft_get(const Draft *draft, const Instance *instance, Field field) {
  PropertyId behind = properties[field.property].view_of;
  const Edit *edit = draft->edits.count ? draft_find(draft, instance->id, behind ? field_of(behind) : field) : NULL;
  if (!edit || (behind && edit->after.type != properties[behind].type)) return instance_get(instance, field);
  return behind ? property_view(field.property, &edit->after) : edit->after;
}

static Value get_through(const void *draft, const Instance *instance, Field field) {
  return draft_get(draft, instance, field);
}

static void visit_oldest_first(const Edit *edit, FieldVisitor visit, void *context) {
  if (!edit) return;
  visit_oldest_first(edit->previous_of_instance, visit, context);
  visit(edit->field, &edit->after, context);
}

static void each_overlaid(const void *draft, const Instance *instance, FieldVisitor visit, void *context) {
  visit_oldest_first(map_get(&((const Draft *)draft)->last_of_instance, instance->id), visit, context);
}

Lens draft_lens(const Draft *draft) { return (Lens){get_through, each_overlaid, draft}; }

void draft_clear(Draft *draft) {
  if (draft->edits.count == 0) return;
  array_each (edit, &draft->edits) {
    Instance *held = (*edit)->holds ? world_find((*edit)->id) : NULL;
    if (held) world_release(held);
    text_release((*edit)->field.name);
    value_release((*edit)->before);
    value_release((*edit)->after);
    metered_free(*edit, sizeof(Edit));
  }
  array_free(&draft->edits);
  map_free(&draft->last_of_instance);
  map_free(&draft->parent_edits);
  *draft = (Draft){.version = draft->version + 1};
}

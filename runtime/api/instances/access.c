#include "api/instances/access.h"
#include "api/api.h"
#include "process/overrides.h"
#include "world/saved_text.h"

static bool is_drafting(void) { return process_is_tool(process_current()); }

const Lens *api_lens(void) {
  static Lens lens;
  if (!is_drafting()) return NULL;
  lens = draft_lens(&process_current()->draft);
  return &lens;
}

Value api_read(const Instance *instance, Field field) {
  return process_current()->draft.edits.count ? draft_get(&process_current()->draft, instance, field)
                                              : instance_get(instance, field);
}

static void raise_problem(lua_State *L, const Problem *problem) { luaL_error(L, "%s", problem->message); }

static void check_movable(lua_State *L, const Instance *instance) {
  bool is_the_hosts = !class_has(instance->class, CLASS_CREATABLE);
  bool is_for_the_ladder = is_drafting() && instance_in_game(instance);
  if (is_the_hosts && !is_for_the_ladder) luaL_error(L, "%s cannot be moved or destroyed", instance->name->bytes);
}

static void write_parent(lua_State *L, Instance *instance, Value value) {
  Instance *parent = value.type == VALUE_INSTANCE ? world_find(value.id) : NULL;
  Draft *draft = &process_current()->draft;
  Field field = field_of(PROP_PARENT);
  Problem problem;
  if (parent != instance->parent) check_movable(L, instance);
  bool own = process_owns(process_current(), instance);
  if (is_drafting() && !(own && (!parent || process_owns(process_current(), parent) || instance->destroyed))) {
    draft_set(draft, instance, field, value);
    return;
  }
  if (!world_can_parent(instance, parent, &problem) || !saved_text_allows_parent(instance, parent, &problem))
    raise_problem(L, &problem);
  if (draft_find(draft, instance->id, field)) draft_set(draft, instance, field, value);
  world_set_parent(instance, parent);
}

static void write_directly(lua_State *L, Instance *instance, Field field, Value *value) {
  Problem problem;
  PropertyId behind = properties[field.property].view_of;
  // A tool's own instance may hold NaN: the ladder refuses it, with its code, when the tool commits it.
  if ((!is_drafting() || value->type == VALUE_TEXT) && !field_check(field, value, &problem)) raise_problem(L, &problem);
  if (behind) {
    Value whole = instance_property(instance, behind);
    *value = property_merge(field.property, &whole, value);
    field = field_of(behind);
  } else if (field.kind == FIELD_PROPERTY) {
    property_normalize(field.property, value);
  } else if (value->type != VALUE_NIL && !instance_has_room_for(instance, field)) {
    luaL_error(L, "an instance can have at most %d attributes, tags and timers", FIELDS_PER_INSTANCE);
  }
  if (value_has_text(value) && !saved_text_allows_set(instance, field, value, &problem)) raise_problem(L, &problem);
  if (properties[field.property].flags & PROPERTY_REVERTS)
    overrides_note(process_current(), instance, field.property, value);
  if (field.property == PROP_SOURCE) process_sign(process_current(), instance);
  if (field.property == PROP_SOURCE) world_set_property(instance, PROP_SCRIPT_FILE, value_string(""));
  world_set(instance, field, *value);
}

void api_write(lua_State *L, Instance *instance, Field field, Value value) {
  const Property *row = &properties[field.property];
  Problem problem;
  if (row->flags & PROPERTY_READ_ONLY) luaL_error(L, "%s is read-only", row->name);
  if (!field_convert(field, &value, &problem) || (row->refers_to && !world_can_refer(field, &value, &problem)))
    raise_problem(L, &problem);
  if (field.property == PROP_PARENT)
    write_parent(L, instance, value);
  else if (is_drafting() && !process_owns(process_current(), instance))
    draft_set(&process_current()->draft, instance, field, value);
  else
    write_directly(L, instance, field, &value);
}

void api_destroy(lua_State *L, Instance *instance) {
  check_movable(L, instance);
  if (is_drafting() && !process_owns(process_current(), instance))
    draft_set(&process_current()->draft, instance, field_of(PROP_PARENT), NIL);
  else
    world_destroy(instance);
}

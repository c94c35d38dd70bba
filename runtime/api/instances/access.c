#include "api/instances/access.h"
#include "api/api.h"
#include "edit/culprit.h"
#include "play/controls/hotbar.h"
#include "play/gui/gui.h"
#include "process/overrides.h"
#include "process/side.h"
#include "world/local.h"
#include "world/saved_text.h"

static bool is_local(void) { return process_is_local(process_current()); }
static bool is_drafting(void) { return process_is_tool(process_current()) && !is_local(); }

const Lens *api_lens(void) {
  static Lens lens;
  if (!is_drafting() && !local_differs(actor->side)) return NULL;
  lens = is_drafting() ? draft_lens(&process_current()->draft) : local_lens(actor->side);
  return &lens;
}

Value api_read(const Instance *instance, Field field) {
  if (properties[field.property].flags & PROPERTY_LAID_OUT)
    return gui_read(gui_viewer(instance), instance, field.property);
  if (actor->side) return local_get(actor->side, instance, field);
  return process_current()->draft.edits.count ? draft_get(&process_current()->draft, instance, field)
                                              : instance_get(instance, field);
}

Instance *api_parent(const Instance *instance) { return local_parent(actor->side, instance); }

Instance *api_next(const Instance *at, const Instance *root, bool deep) {
  UserId side = local_differs(actor->side) ? actor->side : 0;
  if (!side)
    at = deep || at == root ? instance_next(at, root) : at->next_sibling;
  else
    at = deep ? local_next(side, at, root) : local_next_child(side, root, at == root ? NULL : at);
  while (at && !process_sees(process_current(), at)) at = side ? local_after(side, at, root) : instance_after(at, root);
  return (Instance *)at;
}

// The first of that name may be another player's, and this player may have renamed or moved some.
Instance *api_find_child(Instance *parent, const char *name, size_t length) {
  Instance *child = instance_find_child(parent, name, length);
  if (!local_differs(actor->side) && (!child || process_sees(process_current(), child))) return child;
  const Text *wanted = text_find(name, length);
  for (child = parent; wanted && (child = api_next(child, parent, false));)
    if (local_get(actor->side, child, field_of(PROP_NAME)).text == wanted) return child;
  return NULL;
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
  if (parent != api_parent(instance)) check_movable(L, instance);
  if (is_local()) {
    if (hotbar_take_move(player_of(process_current()), instance, parent)) return;
    if (!side_can_parent(process_current()->editor, instance, parent, &problem)) raise_problem(L, &problem);
    side_set(process_current()->editor, instance, field, value);
    return;
  }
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
    Value whole =
        actor->side ? local_get(actor->side, instance, field_of(behind)) : instance_property(instance, behind);
    *value = property_merge(field.property, &whole, value);
    field = field_of(behind);
  } else if (field.kind == FIELD_PROPERTY) {
    if (field.property == PROP_SIZE && is_drafting()) culprit_note_size(instance, value->vector);
    property_normalize(field.property, value);
  } else if (value->type != VALUE_NIL && !instance_has_room_for(instance, field)) {
    luaL_error(L, "an instance can have at most %d attributes, tags and timers", FIELDS_PER_INSTANCE);
  }
  if (is_local()) {
    side_set(process_current()->editor, instance, field, *value);
    return;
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
  if (field.property == PROP_CHARACTER && value.type == VALUE_NIL && !process_is_tool(process_current())) {
    if (instance_referent(instance, PROP_CHARACTER)) api_destroy(L, instance_referent(instance, PROP_CHARACTER));
    return;
  }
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
  if (is_local())
    side_destroy(process_current()->editor, instance);
  else if (is_drafting() && !process_owns(process_current(), instance))
    draft_set(&process_current()->draft, instance, field_of(PROP_PARENT), NIL);
  else
    world_destroy(instance);
}

#include "play/overlay.h"
#include "process/process.h"
#include "world/local.h"

typedef struct {
  void (*visit)(const OverlayItem *item, void *context);
  void *context;
  const Lens *lens;
  size_t count;
} Walk;

static bool has_room(const Walk *walk) { return walk->count < OVERLAY_LIMIT; }

static void show(Walk *walk, OverlayKind kind, const Instance *instance, Id parent) {
  walk->visit(&(OverlayItem){kind, instance, walk->lens, parent}, walk->context);
  walk->count++;
}

static void visit_private(Walk *walk, const Instance *root, Id parent) {
  for (const Instance *item = root; item && has_room(walk); item = instance_next(item, root))
    show(walk, OVERLAY_PRIVATE, item, item == root ? parent : item->parent->id);
}

static void visit_drafted(Walk *walk, const Process *tool, const Instance *instance) {
  Value parent = draft_get(&tool->draft, instance, field_of(PROP_PARENT));
  Id parent_id = parent.type == VALUE_INSTANCE ? parent.id : 0;
  if (instance_in_game(instance))
    show(walk, parent_id || !instance->parent ? OVERLAY_EDITED : OVERLAY_REMOVED, instance, parent_id);
  else if (parent_id && parent_id != instance_id(instance->parent) && process_owns(tool, instance))
    visit_private(walk, instance, parent_id);
}

static void visit_tool(Walk *walk, const Process *tool) {
  const Draft *draft = &tool->draft;
  Lens lens = draft_lens(draft);
  walk->lens = &lens;
  if (tool->gui->first_child) visit_private(walk, tool->gui, CLASS_WORKSPACE);
  for (size_t i = 0; i < draft->edits.count && has_room(walk); i++) {
    const Edit *edit = draft->edits.items[i], *of_parent = draft_find(draft, edit->id, field_of(PROP_PARENT));
    bool stands_for_instance = of_parent ? edit == of_parent : !edit->previous_of_instance;
    const Instance *instance = stands_for_instance ? world_find(edit->id) : NULL;
    if (instance) visit_drafted(walk, tool, instance);
  }
  walk->lens = NULL;
}

void overlay_each(const Player *player, void (*visit)(const OverlayItem *item, void *context), void *context) {
  Walk walk = {.visit = visit, .context = context};
  array_each (tool, &player->tools) visit_tool(&walk, *tool);
}

Value overlay_get(const Player *player, const Instance *instance, Field field) {
  Value committed = instance_get(instance, field), seen = local_get(player->editor.id, instance, field);
  array_each (tool, &player->tools) {
    Value drafted = draft_get(&(*tool)->draft, instance, field);
    if (!value_equal(&drafted, &committed)) seen = drafted;
  }
  return seen;
}

static bool fits(const Property *property, const Value *value) {
  if (value->type == VALUE_NIL) return property->type == VALUE_INSTANCE;
  if (value->type == VALUE_ENUM && value->item.type != property->initial.item.type) return false;
  return value->type == property->type && value_is_finite(value);
}

static Value get_fitting(const void *player, const Instance *instance, Field field) {
  Value seen = overlay_get(player, instance, field);
  return fits(&properties[field.property], &seen) ? seen : instance_get(instance, field);
}

Lens overlay_lens(const Player *player) { return (Lens){.get = get_fitting, .context = player}; }

// The functions that client/world/view.ts calls to read the shown tree and to learn what changed in it.
#include "page/view.h"
#include "page/characters.h"
#include "page/node.h"
#include "page/page.h"
#include "page/shown.h"
#include "play/humanoid.h"
#include "play/seats.h"
#include "wire/motion/glide.h"
#include "world/limbs.h"

// The addresses of these are the values of `changed`. An instance that comes and goes between two calls of
// view_take_changed is forgotten, which bounds the map.
static char has_come, has_changed;

static Map changed;       // by id
static bool is_followed;  // changes are noted only once the script has asked for them
static Ids overlay_taken; // what the overlay held at the last take
static uint64_t version_taken;
static size_t committed_count;
static double committed_version;

static void note_changed(Id id) {
  if (is_followed && !map_get(&changed, id)) map_put(&changed, id, &has_changed);
}

// A root moves with its seat, and the BodyParts beside it move with it. No change tells of either.
static void note_moved(Id id) {
  const Instance *part = world_find(id), *sitter = part && instance_is_seat(part) ? seats_occupant(part) : NULL;
  note_changed(id);
  if (sitter && (part = humanoid_root(sitter))) note_changed(part->id);
  if (!part || !instance_is_root(part) || !shown_is_figure(part)) return;
  instance_each_child (limb, part->parent)
    if (instance_is_limb(limb) && (limb->first_child || characters_limb_number(limb) < 0)) note_changed(limb->id);
}

static void note_come(Id id) {
  committed_count++;
  if (is_followed && !map_get(&changed, id)) map_put(&changed, id, &has_come);
}

static void note_gone(Id id) {
  committed_count--;
  if (map_get(&changed, id) == &has_come)
    map_remove(&changed, id);
  else
    note_changed(id);
}

void view_note_drawn(Id id) {
  uint64_t version;
  shown_overlay(&version);
  bool has_new_overlay = version != version_taken && shown_overlaid(id);
  if (has_new_overlay || map_get(&changed, id)) map_put(&changed, id, &has_changed);
}

// A root part is drawn as a figure only while a Humanoid is beside it.
static void note_root_of(const Instance *model) {
  const Instance *root = shown_root_part(model);
  if (root && root->zone == ZONE_WORKSPACE) note_changed(root->id);
}

static void observe_humanoid_move(const Change *change) {
  note_root_of(change->instance->parent);
  if (change->before.type == VALUE_INSTANCE) note_root_of(world_find(change->before.id));
}

// A mesh is drawn through its part.
static void note_shaped(const Instance *part) {
  if (part && part->is_part && part->zone == ZONE_WORKSPACE) note_changed(part->id);
}

static void observe_mesh(const Change *change, bool is_move) {
  note_shaped(change->instance->parent);
  if (is_move && change->before.type == VALUE_INSTANCE) note_shaped(world_find(change->before.id));
}

static void observe_move(const Change *change) {
  bool was_in = change->zone_before == ZONE_WORKSPACE, is_in = change->instance->zone == ZONE_WORKSPACE;
  if (!was_in && !is_in) return;
  committed_version++;
  instance_each_within (item, change->instance) {
    shown_note_change(item);
    if (shown_has_class(item->class)) (!was_in ? note_come : !is_in ? note_gone : note_changed)(item->id);
  }
}

static void observe(const Change *change) {
  const Instance *instance = change->instance;
  shown_note_change(instance);
  characters_observe(change);
  bool is_move = change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  if (instance->class == CLASS_HUMANOID && (is_move || change->kind == CHANGE_ADD)) observe_humanoid_move(change);
  if (!instance->is_part && instance_is_a(instance, CLASS_MESH)) observe_mesh(change, is_move);
  if (!change->in_game) return;
  if (is_move) {
    observe_move(change);
  } else if (shown_is_committed(instance)) {
    committed_version++;
    if (change->kind == CHANGE_ADD) note_come(instance->id);
    if (change->kind == CHANGE_REMOVE) note_gone(instance->id);
    if (change->kind == CHANGE_SET && change->field.kind == FIELD_PROPERTY) note_moved(instance->id);
  }
}

#define each_committed(item)                                                                                           \
  instance_each_within (item, world_service(CLASS_DATA_MODEL))                                                         \
    if (shown_is_committed(item))

void view_open(void) {
  each_committed(item) committed_count++;
  world_observe(observe);
}

void view_overlay_changed(void) { shown_forget_overlay(); }

static void put_id(Id id) { bytes_put(&page_buffer, &(double){(double)id}, sizeof(double)); }

// Leaves the Node in the buffer, or nothing if the instance is not shown.
PAGE_EXPORT("view_node") void view_node(double id) {
  const Instance *instance = shown_find((Id)id);
  page_buffer.length = 0;
  if (instance) node_put(&page_buffer, instance, shown_parent(instance), &shown_lens);
}

// Leaves their ids in the buffer.
PAGE_EXPORT("view_children") void view_children(double id) {
  Ids children = {0};
  shown_list_children((Id)id, &children);
  page_buffer.length = 0;
  array_each (child, &children) put_id(*child);
  array_free(&children);
}

PAGE_EXPORT("view_is_private") bool view_is_private(double id) {
  const Overlaid *item = shown_overlaid((Id)id);
  return item && item->kind == OVERLAY_PRIVATE;
}

static void note_overlaid(Id id) {
  if (!id) return;
  array_push(&overlay_taken, id);
  note_changed(id);
}

static void note_overlay(void) {
  uint64_t version;
  const OverlaidList *overlay = shown_overlay(&version);
  if (version == version_taken) return;
  version_taken = version;
  array_each (id, &overlay_taken) note_changed(*id);
  array_free(&overlay_taken);
  array_each (item, overlay) {
    const Instance *instance = world_find(item->id);
    note_overlaid(item->id);
    if (!instance || !instance_is_a(instance, CLASS_MESH)) continue;
    note_overlaid(instance_id(instance->parent));
    note_overlaid(item->parent);
  }
}

// Leaves in the buffer the ids that came, changed or went since the last call, in no order. The first call gives all.
PAGE_EXPORT("view_take_changed") void view_take_changed(void) {
  bool is_first = !is_followed;
  is_followed = true;
  note_overlay();
  page_buffer.length = 0;
  if (is_first) {
    each_committed(item) if (!map_get(&changed, item->id)) put_id(item->id);
  }
  for (size_t i = 0; i < changed.capacity; i++)
    if (changed.entries[i].key) put_id(changed.entries[i].key);
  map_free(&changed);
}

PAGE_EXPORT("view_glide") bool view_glide(double now) { return glide_advance(now, note_moved); }

PAGE_EXPORT("view_count") size_t view_count(void) { return committed_count; }
// The number grows whenever a committed Node may have changed.
PAGE_EXPORT("view_version") double view_version(void) { return committed_version; }

// Leaves the committed Nodes in the buffer: all of them, or those with the name that the buffer holds.
PAGE_EXPORT("view_committed") void view_committed(bool by_name) {
  const Text *name = by_name ? text_find((const char *)page_buffer.data, page_buffer.length) : NULL;
  page_buffer.length = 0;
  if (by_name && !name) return;
  each_committed(item) if (!by_name || item->name == name)
      node_put(&page_buffer, item, shown_committed_parent(item), NULL);
}

#include "page/shown.h"
#include "page/characters.h"
#include "play/seats.h"
#include "wire/motion/glide.h"
#include "wire/world/replica.h"
#include "world/limbs.h"

static OverlaidList overlay;
static Map by_id;     // of Overlaid
static Map by_parent; // of Ids: the children that the overlay gives to an instance
static uint64_t overlay_version;
static bool is_outdated;

bool shown_has_class(ClassId class) {
  return !class_is_a(class, CLASS_SOURCE_CONTAINER) && !class_has(class, CLASS_INTERNAL);
}

bool shown_is_committed(const Instance *instance) {
  if (instance->zone != ZONE_WORKSPACE) return instance->class == CLASS_LIGHTING;
  return instance->is_part || shown_has_class(instance->class);
}

Id shown_committed_parent(const Instance *instance) {
  const Instance *parent = instance->parent;
  while (parent && !shown_has_class(parent->class)) parent = parent->parent;
  return instance_id(parent);
}

const Instance *shown_root_part(const Instance *model) {
  const Instance *child = model && model->class == CLASS_MODEL ? model->first_child : NULL;
  while (child && !instance_is_root(child)) child = child->next_sibling;
  return child;
}

bool shown_is_figure(const Instance *part) {
  bool is_drawn_by_figure = instance_is_root(part) || (characters_limb_number(part) >= 0 && limbs_root(part));
  return is_drawn_by_figure && part->parent && instance_character(part) == part->parent;
}

// The map holds one more than an index, since the list moves as it grows.
static Overlaid *find_overlaid(Id id) {
  uintptr_t position = (uintptr_t)map_get(&by_id, id);
  return position ? &overlay.items[position - 1] : NULL;
}

static uint64_t bit_of(Field field) { return (uint64_t)1 << field.property % 64; }

static void note_drafted(Field field, const Value *value, void *item) {
  (void)value;
  ((Overlaid *)item)->drafted |= bit_of(field);
}

// Of two tools that draft one instance, the one that removes it wins.
static void add_overlaid(Overlaid item) {
  Overlaid *known = find_overlaid(item.id);
  if (!known) {
    array_push(&overlay, item);
    map_put(&by_id, item.id, (void *)overlay.count); // NOLINT(performance-no-int-to-ptr)
    return;
  }
  item.drafted = known->drafted |= item.drafted;
  if (item.kind == OVERLAY_REMOVED || (known->kind != OVERLAY_REMOVED && item.parent)) *known = item;
}

static void take_item(const OverlayItem *item, void *context) {
  (void)context;
  const Instance *instance = item->instance;
  if (item->kind != OVERLAY_PRIVATE && instance->zone != ZONE_WORKSPACE) return;
  if (item->kind == OVERLAY_REMOVED) {
    instance_each_within (gone, instance) add_overlaid((Overlaid){.id = gone->id, .kind = OVERLAY_REMOVED});
  } else if (instance->is_part || shown_has_class(instance->class)) {
    bool stays = item->kind == OVERLAY_EDITED && item->parent == instance_id(instance->parent);
    Overlaid added = {.id = instance->id, .parent = stays ? 0 : item->parent, .kind = item->kind};
    item->lens->each_overlaid(item->lens->context, instance, note_drafted, &added);
    add_overlaid(added);
  }
}

static void file_under_parent(const Overlaid *item) {
  Ids *children = map_get(&by_parent, item->parent);
  if (!children) map_put(&by_parent, item->parent, children = must_alloc(sizeof *children));
  array_push(children, item->id);
}

static void clear_overlay(void) {
  for (size_t i = 0; i < by_parent.capacity; i++) {
    Ids *children = by_parent.entries[i].value;
    if (children) free(children->items);
    free(children);
  }
  map_free(&by_parent);
  map_free(&by_id);
  array_free(&overlay);
}

static void update_overlay(void) {
  if (!is_outdated) return;
  is_outdated = false;
  overlay_version++;
  clear_overlay();
  if (replica_player) overlay_each(replica_player, take_item, NULL);
  array_each (item, &overlay)
    if (item->parent) file_under_parent(item);
}

void shown_forget_overlay(void) { is_outdated = true; }

void shown_note_change(const Instance *instance) { is_outdated = is_outdated || find_overlaid(instance->id); }

const OverlaidList *shown_overlay(uint64_t *version) {
  update_overlay();
  *version = overlay_version;
  return &overlay;
}

const Overlaid *shown_overlaid(Id id) {
  update_overlay();
  return find_overlaid(id);
}

const Instance *shown_find(Id id) {
  const Instance *instance = world_find(id);
  const Overlaid *item = shown_overlaid(id);
  if (!instance || (item && item->kind == OVERLAY_REMOVED)) return NULL;
  return item || shown_is_committed(instance) ? instance : NULL;
}

Id shown_parent(const Instance *instance) {
  const Overlaid *item = shown_overlaid(instance->id);
  return item && item->parent ? item->parent : shown_committed_parent(instance);
}

// What a script holds counts as a child of the script's parent.
static void list_committed_children(const Instance *parent, Ids *children) {
  instance_each_child (child, parent) {
    const Overlaid *item = find_overlaid(child->id);
    if (item && (item->parent || item->kind == OVERLAY_REMOVED)) continue;
    if (shown_is_committed(child))
      array_push(children, child->id);
    else if (child->zone == ZONE_WORKSPACE)
      list_committed_children(child, children);
  }
}

void shown_list_children(Id parent, Ids *children) {
  update_overlay();
  const Instance *instance = world_find(parent);
  if (instance && shown_has_class(instance->class)) list_committed_children(instance, children);
  const Ids *given = map_get(&by_parent, parent);
  for (size_t i = 0; given && i < given->count; i++) array_push(children, given->items[i]);
}

const Instance *shown_mesh(const Instance *part) {
  update_overlay();
  const Instance *mesh = NULL;
  instance_each_child (child, part) {
    if (!instance_is_a(child, CLASS_MESH)) continue;
    const Overlaid *item = find_overlaid(child->id);
    if (!item || (!item->parent && item->kind != OVERLAY_REMOVED)) mesh = child;
  }
  const Ids *given = map_get(&by_parent, part->id);
  for (size_t i = 0; given && i < given->count; i++) {
    const Instance *child = world_find(given->items[i]);
    if (child && instance_is_a(child, CLASS_MESH) && find_overlaid(child->id)->kind != OVERLAY_REMOVED) mesh = child;
  }
  return mesh;
}

static bool is_figures_root(const Instance *part) { return instance_is_root(part) && shown_is_figure(part); }

// Where a root is drawn, if that is not where the replica has it. An edit of a seat carries nobody, so a draft's does
// not count.
static bool find_root_pose(const Instance *root, CFrame *pose) {
  const Instance *seat = seats_under(root);
  if (seat) *pose = seats_pose(seat, shown_overlaid(seat->id) ? NULL : &shown_lens);
  if (!seat && glide_pose(root)) *pose = *glide_pose(root);
  return seat || glide_pose(root);
}

static Value get_shown(const void *context, const Instance *instance, Field field) {
  (void)context;
  const Overlaid *item = shown_overlaid(instance->id);
  bool is_drafted = item && item->drafted & bit_of(field);
  const Instance *root = field.property == PROP_CFRAME ? limbs_root(instance) : NULL;
  CFrame pose;
  if (root && find_root_pose(root, &pose)) return value_frame(limbs_pose(instance, &pose));
  if (field.property == PROP_CFRAME && !is_drafted && is_figures_root(instance) && find_root_pose(instance, &pose))
    return value_frame(pose);
  const CFrame *gliding = field.property == PROP_CFRAME && !is_drafted ? glide_pose(instance) : NULL;
  if (gliding) return value_frame(*gliding);
  if (!is_drafted) return instance_get(instance, field);
  Lens drafts = overlay_lens(replica_player);
  return lens_get(&drafts, instance, field);
}

const Lens shown_lens = {.get = get_shown};

const Lens *shown_lens_for(const Instance *part) {
  bool is_of_body = instance_is_limb(part) || instance_is_root(part);
  return shown_overlaid(part->id) || glide_pose(part) || is_of_body ? &shown_lens : NULL;
}

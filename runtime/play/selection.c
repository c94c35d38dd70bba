// The map `selected` is always current. The ordered list catches up with it when selection_tidy is called.
#include "play/selection.h"
#include "edit/protection.h"
#include "play/full_selection.h"
#include "play/instances.h"
#include "play/keys.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/query.h"

enum { BOXES_PER_SECOND = 10, BOX_BURST = 20 };

typedef Array(Id) Ids;

void (*selection_on_set)(Player *player);

// How many players have each id selected, so that a change to the world costs the same however many are in.
static Map selectors;

static void count_selector(Id id, int step) {
  uintptr_t count = (uintptr_t)map_remove(&selectors, id) + (uintptr_t)step;
  if (count) map_put(&selectors, id, (void *)count);
  if (selectors.count == 0) map_free(&selectors);
}

static bool is_selected(const Player *player, Id id) { return map_get(&player->state->selected, id) != NULL; }

static void drop(Player *player, Id id) {
  if (map_remove(&player->state->selected, id)) count_selector(id, -1);
  player->state->selection_is_stale = true;
}

static void announce(const Player *player) {
  array_each (tool, &player->tools) signal_fire_once(signal_of((*tool)->self, EVENT_SELECTION_CHANGED));
}

bool selection_can_hold(const Instance *instance) {
  if (!is_in_workspace(instance) || instance_living_body(instance) || plan_is_top_level(instance)) return false;
  return instance->is_part ? !instance_is_on(instance, PROP_LOCKED) : instance_is_group(instance);
}

static bool is_inside_selected(const Player *player, const Instance *instance) {
  while ((instance = instance->parent))
    if (instance_is_group(instance) && is_selected(player, instance->id)) return true;
  return false;
}

void selection_tidy(Player *player) {
  if (!player->state->selection_is_stale) return;
  size_t kept = 0;
  array_each (id, &player->selection) {
    const Instance *instance = is_selected(player, *id) ? world_find(*id) : NULL;
    if (is_in_workspace(instance) && !is_inside_selected(player, instance))
      player->selection.items[kept++] = *id;
    else
      drop(player, *id);
  }
  if (kept < player->selection.count) player_mark(player, DIRTY_SELECTION);
  player->selection.count = kept;
  player->state->selection_is_stale = false;
}

static void add(Player *player, Id id) {
  if (player->selection.count == SELECTION_LIMIT || !selection_can_hold(world_find(id)) || is_selected(player, id))
    return;
  map_put(&player->state->selected, id, player);
  count_selector(id, 1);
  array_push(&player->selection, id);
  player->state->selection_is_stale = true;
}

static void note_change(Player *player) {
  selection_tidy(player);
  player_mark(player, DIRTY_SELECTION);
  announce(player);
}

static void clear(Player *player) {
  array_each (id, &player->selection) drop(player, *id);
  player->selection.count = 0;
  full_selection_drop_extras(player);
}

void selection_set(Player *player, const Id *ids, size_t count) {
  selection_tidy(player);
  Ids before = {player->selection.items, player->selection.count, player->selection.capacity};
  clear(player);
  memset(&player->selection, 0, sizeof player->selection);
  for (size_t i = 0; i < count; i++) add(player, ids[i]);
  selection_tidy(player);
  bool is_same = before.count == player->selection.count &&
                 (before.count == 0 || memcmp(before.items, player->selection.items, before.count * sizeof(Id)) == 0);
  if (!is_same) note_change(player);
  array_free(&before);
  if (selection_on_set) selection_on_set(player);
}

void selection_leave(Player *player) {
  clear(player);
  array_free(&player->selection);
  map_free(&player->state->selected);
}

static bool holds_shift(const Player *player) { return player_holds_either(player, "LeftShift", "RightShift"); }
static bool holds_alt(const Player *player) { return player_holds_either(player, "LeftAlt", "RightAlt"); }

// A Picker remembers, during one click or box, which models the player may select whole.
typedef struct {
  Player *player;
  bool alone;
  Map open_models, closed_models;
} Picker;

static bool is_open_model(Picker *picker, Instance *model) {
  if (map_get(&picker->open_models, model->id)) return true;
  if (map_get(&picker->closed_models, model->id)) return false;
  bool is_open = protection_opens_contents(&picker->player->editor, model);
  map_put(is_open ? &picker->open_models : &picker->closed_models, model->id, model);
  return is_open;
}

// What pointing at a part selects: the outermost Model around it, or with Alt the part alone. 0 if nothing.
// For the player's own block it stops short of a Model that holds something that the player cannot change.
static Id unit_of(Picker *picker, const Instance *part) {
  if (!selection_can_hold(part) || part->local) return 0;
  const Instance *unit = part;
  bool has_claim = protection_gives_claim(&picker->player->editor, part);
  for (Instance *above = part->parent; above && !picker->alone; above = above->parent) {
    if (above->class != CLASS_MODEL) continue;
    if (has_claim && !is_open_model(picker, above)) break;
    unit = above;
  }
  return unit->id;
}

static void picker_free(Picker *picker) {
  map_free(&picker->open_models);
  map_free(&picker->closed_models);
}

Id selection_under_pointer(Player *player) {
  Picker picker = {player, .alone = holds_alt(player)};
  Id unit = unit_of(&picker, pointer_cast(player, NULL).target);
  picker_free(&picker);
  return unit;
}

void selection_click(Player *player) {
  Id unit = selection_under_pointer(player);
  selection_tidy(player);
  if (!holds_shift(player)) {
    selection_set(player, &unit, unit != 0);
  } else if (unit) {
    (is_selected(player, unit) ? drop : add)(player, unit);
    note_change(player);
  }
}

typedef struct {
  Vec3 origin, inward[4]; // of the four sides
  Picker picker;
  Ids found;
} Frustum;

static bool take_if_inside(const IndexEntry *entry, void *context) {
  Frustum *frustum = context;
  Vec3 offset = glms_vec3_sub(entry->solid.frame.position, frustum->origin);
  for (size_t i = 0; i < COUNT_OF(frustum->inward); i++)
    if (glms_vec3_dot(offset, frustum->inward[i]) <= 0) return true;
  Id unit = unit_of(&frustum->picker, instance_of_entry(entry));
  if (unit) array_push(&frustum->found, unit);
  return true;
}

// Finds the parts whose centres lie within the four rays, out to the pointer's range.
static void search(Frustum *frustum, const Vec3 corners[4]) {
  Vec3 middle = vec3_of(0, 0, 0);
  for (int i = 0; i < 4; i++) middle = glms_vec3_add(middle, glms_vec3_normalize(corners[i]));
  middle = glms_vec3_normalize(middle);
  float narrowest = 1;
  for (int i = 0; i < 4; i++) {
    Vec3 normal = glms_vec3_cross(corners[i], corners[(i + 1) % 4]);
    frustum->inward[i] = glms_vec3_dot(normal, middle) < 0 ? glms_vec3_negate(normal) : normal;
    narrowest = fminf(narrowest, glms_vec3_dot(glms_vec3_normalize(corners[i]), middle));
  }
  if (!(narrowest > 0)) return;
  float width = 2 * POINTER_RANGE * sqrtf(1 - narrowest * narrowest) + 1;
  Vec3 across = glms_vec3_normalize(glms_vec3_ortho(middle));
  CFrame frame = {.rotation.col = {across, glms_vec3_cross(middle, across), middle},
                  .position = glms_vec3_add(frustum->origin, glms_vec3_scale(middle, POINTER_RANGE / 2))};
  index_overlap_box(&frame, vec3_of(width, width, POINTER_RANGE), take_if_inside, frustum);
}

void selection_box(Player *player, Vec3 origin, const Vec3 corners[4]) {
  if (!allowance_take(&player->state->boxes, scheduler_now(), 1, BOXES_PER_SECOND, BOX_BURST)) return;
  Frustum frustum = {.origin = origin, .picker = {player, .alone = holds_alt(player)}};
  search(&frustum, corners);
  picker_free(&frustum.picker);
  if (frustum.found.count) qsort(frustum.found.items, frustum.found.count, sizeof(Id), compare_ids);
  selection_tidy(player);
  if (!holds_shift(player)) clear(player);
  array_each (id, &frustum.found) add(player, *id);
  if (player->selection.count == SELECTION_LIMIT) player_say(player, "A selection holds at most 10,000 things.");
  note_change(player);
  array_free(&frustum.found);
}

// Tells the players who have selected the instance or one of its ancestors.
static void observe_within(const Instance *instance, const Change *change) {
  bool moves = change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  for (; instance; instance = instance->parent) {
    if (!map_get(&selectors, instance->id)) continue;
    array_each (player, &players) {
      if (!is_selected(*player, instance->id)) continue;
      if (change->kind == CHANGE_REMOVE && instance == change->instance) drop(*player, instance->id);
      (*player)->state->selection_is_stale |= moves;
      announce(*player);
    }
  }
}

static void cancel_for_selectors(const Instance *instance, bool has_left) {
  if (!map_get(&selectors, instance->id)) return;
  array_each (player, &players) {
    if (!is_selected(*player, instance->id)) continue;
    if (has_left) drop(*player, instance->id);
    tools_cancel(*player);
    announce(*player);
  }
}

// A script has moved the instance out of the workspace, perhaps to where no tool can read it. So any drag of it, or of
// a model that held it, is cancelled.
static void observe_leaving_workspace(const Change *change) {
  for (const Instance *above = world_find(change->before.id); above; above = above->parent)
    cancel_for_selectors(above, false);
  instance_each_within (item, change->instance) cancel_for_selectors(item, true);
}

void selection_observe(const Change *change) {
  if (selectors.count == 0) return;
  if (change->kind == CHANGE_SET && change->zone_before == ZONE_WORKSPACE && !is_in_workspace(change->instance))
    observe_leaving_workspace(change);
  observe_within(change->instance, change);
  if (change->kind == CHANGE_SET && change->field.property == PROP_PARENT)
    observe_within(world_find(change->before.id), change);
}

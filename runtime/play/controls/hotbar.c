#include "play/controls/hotbar.h"
#include "play/character.h"
#include "play/controls/held.h"
#include "play/gui/gui.h"
#include "play/humanoid.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/sight.h"
#include "play/starters.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "world/model.h"

#define DROP_STUDS 5.0F   // ahead of the character
#define DROP_DEPTH 100.0F // Nothing falls by itself, so a dropped Tool is put on any ground this near below.
#define PICK_UP_DELAY 1.0 // seconds after a drop
#define FARTHEST_TARGET 2e6F

enum { DEEDS_PER_SECOND = 60, DEED_BURST = 120, KEY_BACKSPACE = 8, CORE_GUI_BACKPACK = 2 };

void (*hotbar_reporter)(const Deed *deed);
uint64_t hotbar_changes;

static Instance *character_of(const Player *player) { return instance_referent(player->instance, PROP_CHARACTER); }

static Instance *backpack_of(const Player *player) { return starters_backpack(player->instance); }

// NULL once the character has died.
static Instance *living_humanoid(const Player *player) {
  const Instance *character = character_of(player);
  Instance *humanoid = is_in_workspace(character) ? instance_find_child_of_class(character, CLASS_HUMANOID) : NULL;
  return humanoid && !instance_is_on(humanoid, PROP_DEAD) ? humanoid : NULL;
}

Player *hotbar_player_of(const Instance *character) {
  array_each (player, &players)
    if (character && character_of(*player) == character) return *player;
  return NULL;
}

Instance *hotbar_in_hand(const Player *player) { return held_tool(character_of(player)); }

static bool has_tool(const Player *player, const Instance *tool) {
  return tool && tool->class == CLASS_HELD_TOOL && tool->parent &&
         (tool->parent == backpack_of(player) || tool->parent == character_of(player));
}

static void give_slots(Id *slots, const Instance *holder) {
  for (const Instance *tool = holder ? holder->first_child : NULL; tool; tool = tool->next_sibling) {
    Id *chosen = NULL;
    for (Id *slot = slots; tool->class == CLASS_HELD_TOOL && slot < slots + HOTBAR_SLOTS; slot++)
      if (*slot == tool->id || (!*slot && !chosen)) chosen = slot;
    if (chosen) *chosen = tool->id;
  }
}

const Id *hotbar_slots(Player *player) {
  Id *slots = player->state->controls.slots;
  for (int i = 0; i < HOTBAR_SLOTS; i++)
    if (slots[i] && !has_tool(player, world_find(slots[i]))) slots[i] = 0;
  give_slots(slots, backpack_of(player));
  give_slots(slots, character_of(player));
  return slots;
}

static bool move(Instance *tool, Instance *parent) {
  if (!parent || !world_can_parent(tool, parent, &(Problem){0})) return false;
  if (tool->parent != parent) world_set_parent(tool, parent);
  return true;
}

void hotbar_put_away(Player *player, const Instance *kept) {
  const Instance *character = character_of(player);
  for (Instance *child = character ? character->first_child : NULL, *next; child; child = next) {
    next = child->next_sibling;
    if (child->class == CLASS_HELD_TOOL && child != kept) move(child, backpack_of(player));
  }
}

static void hold(Player *player, Instance *tool) {
  if (!has_tool(player, tool)) tool = NULL;
  hotbar_put_away(player, tool);
  if (tool) move(tool, character_of(player));
}

void hotbar_keep_prediction(void) {
  Player *player = hotbar_reporter && players.count ? players.items[0] : NULL;
  if (player && player->state->controls.is_predicting) hold(player, world_find(player->state->controls.predicted));
}

void hotbar_end_prediction(Player *player, Id tool) {
  player->state->controls.is_predicting = false;
  hold(player, world_find(tool));
}

static bool equip(Player *player, Id id) {
  Instance *tool = world_find(id);
  if (id && !has_tool(player, tool)) return false;
  if (hotbar_reporter) player->state->controls.is_predicting = true;
  player->state->controls.predicted = id;
  hold(player, tool);
  return true;
}

// Where a dropped Tool's box is to stand: ahead of the character unless a wall is there, and on the ground.
static Vec3 place_for_drop(const Player *player) {
  Vec3 centre = player->editor.position, way = vec3_of(-sinf(player->yaw), 0, -cosf(player->yaw));
  Vec3 place = glms_vec3_muladds(way, DROP_STUDS, centre);
  if (!line_is_clear(centre, place, 1, character_of(player))) place = centre;
  SolidHit hit;
  if (query_raycast(&(Query){.solid_only = true}, place, vec3_of(0, -1, 0), DROP_DEPTH, &hit)) place.y -= hit.distance;
  return place;
}

static void put_down(Player *player, Instance *tool) {
  CFrame box, pivot = model_pivot(tool, NULL);
  Vec3 size, place = place_for_drop(player);
  model_bounding_box(tool, NULL, &box, &size);
  for (int i = 0; i < 3; i++) place.y += fabsf(box.rotation.col[i].y) * size.raw[i] / 2;
  pivot.position = glms_vec3_add(pivot.position, glms_vec3_sub(place, box.position));
  move(tool, world_service(CLASS_WORKSPACE));
  model_pivot_to(tool, NULL, &pivot, model_write_pose, NULL);
  player->state->controls.next_pick_up = scheduler_now() + PICK_UP_DELAY;
}

static bool die(const Player *player, Instance *humanoid) {
  bool may_die = !instance_is_on(player->instance, PROP_MOVES_CHECKED) && humanoid_allows(humanoid, STATE_DEAD);
  if (may_die && !hotbar_reporter) humanoid_kill(humanoid);
  return may_die;
}

static bool apply(Player *player, const Deed *deed) {
  Instance *humanoid = living_humanoid(player), *tool = hotbar_in_hand(player);
  if (!humanoid) return false;
  if (deed->kind == DEED_DIE) return die(player, humanoid);
  if (deed->kind == DEED_EQUIP) return equip(player, deed->tool);
  if (!tool || tool->id != deed->tool) return false;
  if (deed->kind == DEED_DROP) {
    bool can_drop = instance_is_on(tool, PROP_CAN_BE_DROPPED) && held_handle(tool);
    if (can_drop && !hotbar_reporter) put_down(player, tool);
    return can_drop;
  }
  if (deed->kind == DEED_ACTIVATE && glms_vec3_norm(deed->target) <= FARTHEST_TARGET)
    world_set_property(humanoid, PROP_TARGET_POINT, value_vector(deed->target));
  return held_activate(tool, deed->kind == DEED_ACTIVATE);
}

// A page allows itself half of the server's burst, as deeds may wait for the link and then come together.
bool hotbar_do(Player *player, const Deed *deed) {
  double burst = hotbar_reporter ? DEED_BURST / 2 : DEED_BURST;
  if (!allowance_take(&player->state->controls.deeds, scheduler_now(), 1, DEEDS_PER_SECOND, burst)) return false;
  const Actor *caller = actor_switch(NULL);
  hotbar_slots(player); // Tools get their slots in the order in which they came, before this deed changes it.
  held_catch_up();
  bool is_done = apply(player, deed);
  held_catch_up();
  actor_switch(caller);
  if (is_done && hotbar_reporter) hotbar_reporter(deed);
  return is_done;
}

void hotbar_choose(Player *player, Id tool) {
  bool is_held = tool == instance_id(hotbar_in_hand(player));
  if (hotbar_do(player, &(Deed){DEED_EQUIP, .tool = is_held ? 0 : tool}) && !is_held) tools_free_pointer(player);
}

void hotbar_drop(Player *player) { hotbar_do(player, &(Deed){DEED_DROP, .tool = instance_id(hotbar_in_hand(player))}); }

// While something is selected, Backspace belongs to the building tools.
bool hotbar_key(Player *player, int code) {
  if (gui_hidden_core(player) & 1U << CORE_GUI_BACKPACK) return false;
  if (code == KEY_BACKSPACE && hotbar_in_hand(player) && player->selection.count == 0) {
    hotbar_drop(player);
    return true;
  }
  Id tool = code >= '0' && code <= '9' ? hotbar_slots(player)[(code - '1' + HOTBAR_KEYS) % HOTBAR_KEYS] : 0;
  if (tool) hotbar_choose(player, tool);
  return tool != 0;
}

void hotbar_activate(Player *player, const Instance *tool, bool down) {
  hotbar_do(player, &(Deed){down ? DEED_ACTIVATE : DEED_DEACTIVATE, tool->id, pointer_cast(player, NULL).position});
}

void hotbar_click(Player *player, bool down) {
  const Instance *tool = hotbar_in_hand(player);
  if (tool && !instance_is_on(tool, PROP_MANUAL_ACTIVATION)) hotbar_activate(player, tool, down);
}

bool hotbar_take_move(Player *player, const Instance *instance, const Instance *parent) {
  if (!has_tool(player, instance) || instance->local || !parent || parent == instance->parent) return false;
  if (parent == character_of(player)) return hotbar_do(player, &(Deed){DEED_EQUIP, .tool = instance->id});
  if (parent == backpack_of(player)) return hotbar_do(player, &(Deed){DEED_EQUIP, .tool = 0});
  return parent->class == CLASS_WORKSPACE && hotbar_do(player, &(Deed){DEED_DROP, .tool = instance->id});
}

static bool admit_all(const Instance *original, void *context) {
  (void)original;
  (void)context;
  return true;
}

// Playing must not take a Tool out of the saved world. The player gets an unsaved copy, unless one is already there.
static Instance *copy_for(Player *player, const Instance *saved) {
  const Id *slots = hotbar_slots(player);
  for (int i = 0; i < HOTBAR_SLOTS; i++)
    if (slots[i] && world_find(slots[i])->name == saved->name) return NULL;
  Instance *copy = model_clone(saved, NULL, admit_all, NULL);
  instance_each_within (item, copy) {
    item->transient = true;
    item->owner = OWNER_OPERATOR;
  }
  return copy;
}

void hotbar_touch(Player *player, const Instance *part) {
  Instance *tool = part->parent;
  if (!is_in_workspace(tool) || tool->class != CLASS_HELD_TOOL || part != held_handle(tool)) return;
  if (instance_character(tool) || !living_humanoid(player) || scheduler_now() < player->state->controls.next_pick_up)
    return;
  if (!tool->transient) tool = copy_for(player, tool);
  if (tool) move(tool, hotbar_in_hand(player) ? backpack_of(player) : character_of(player));
}

#include "play/interact.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/sight.h"
#include "play/tool.h"
#include "process/scheduler.h"

#define EYE_HEIGHT 2.0F // above the centre of the root part
#define LAG_STUDS 1.0F  // how far the last reported position may trail the one that the browser shows

// Prompts and click detectors are few, so those in the game are listed by id, from the first time that they are needed.
static Map prompts, detectors;
static bool is_filled;

static Map *map_for(ClassId class) {
  return class == CLASS_PROXIMITY_PROMPT ? &prompts : class == CLASS_CLICK_DETECTOR ? &detectors : NULL;
}

static const Map *all_of(ClassId class) {
  if (!is_filled)
    instance_each_within (instance, world_service(CLASS_DATA_MODEL))
      if (map_for(instance->class)) map_put(map_for(instance->class), instance->id, instance);
  is_filled = true;
  return map_for(class);
}

void interact_observe(const Change *change) {
  Map *map = is_filled ? map_for(change->instance->class) : NULL;
  if (map && change->kind == CHANGE_ADD) map_put(map, change->instance->id, change->instance);
  if (map && change->kind == CHANGE_REMOVE) map_remove(map, change->instance->id);
}

void interact_close(void) {
  map_free(&prompts);
  map_free(&detectors);
  is_filled = false;
}

#define each_in_workspace(instance, map)                                                                               \
  for (const MapEntry *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity; entry++)             \
    for (Instance *instance = entry->value; is_in_workspace(instance); instance = NULL)

static bool is_in_sight(const Player *player, Instance *holder, Vec3 place) {
  return line_is_clear(glms_vec3_add(player->editor.position, vec3_of(0, EYE_HEIGHT, 0)), place, 0, holder);
}

// Returns the player's distance from the prompt, or INFINITY if the player cannot use it.
static float reach_of(const Player *player, const Instance *prompt, float slack) {
  if (!player->character || !is_in_workspace(prompt) || !instance_is_on(prompt, PROP_PROMPT_ENABLED)) return INFINITY;
  Instance *holder = prompt->parent;
  if (!holder->is_part && holder->class != CLASS_MODEL) return INFINITY;
  Vec3 place = holder->is_part ? instance_solid(holder)->frame.position : model_pivot(holder, NULL).position;
  float distance = glms_vec3_distance(player->editor.position, place);
  if (distance > instance_property(prompt, PROP_PROMPT_DISTANCE).number + slack) return INFINITY;
  return !instance_is_on(prompt, PROP_REQUIRES_LINE_OF_SIGHT) || is_in_sight(player, holder, place) ? distance
                                                                                                    : INFINITY;
}

static void let_go(Player *player) {
  Hold *hold = &player->state->hold;
  const Instance *prompt = world_find(hold->prompt);
  if (prompt) fire_with(prompt, isinf(hold->due) ? EVENT_TRIGGER_ENDED : EVENT_HOLD_ENDED, player->instance);
  *hold = (Hold){0};
}

static void begin_hold(Player *player, const Instance *prompt, int key) {
  if (player->state->hold.prompt == prompt->id) return;
  let_go(player);
  double seconds = instance_property(prompt, PROP_HOLD_DURATION).number;
  player->state->hold = (Hold){prompt->id, key, seconds > 0 ? scheduler_now() + seconds : INFINITY};
  fire_with(prompt, seconds > 0 ? EVENT_HOLD_BEGAN : EVENT_TRIGGERED, player->instance);
}

void interact_tick(Player *player, double now) {
  Hold *hold = &player->state->hold;
  if (!hold->prompt || isinf(hold->due)) return;
  const Instance *prompt = world_find(hold->prompt);
  if (isinf(reach_of(player, prompt, LAG_STUDS))) {
    let_go(player);
  } else if (now >= hold->due - 1e-9) {
    hold->due = INFINITY;
    fire_with(prompt, EVENT_HOLD_ENDED, player->instance);
    fire_with(prompt, EVENT_TRIGGERED, player->instance);
  }
}

void interact_prompt(Player *player, Id id, bool down) {
  const Instance *prompt = world_find(id);
  if (!down && id == player->state->hold.prompt) let_go(player);
  if (down && prompt && prompt->class == CLASS_PROXIMITY_PROMPT && isfinite(reach_of(player, prompt, LAG_STUDS)))
    begin_hold(player, prompt, 0);
}

static const Instance *nearest_prompt(const Player *player, int key) {
  const Instance *nearest = NULL;
  float least = INFINITY;
  each_in_workspace(prompt, all_of(CLASS_PROXIMITY_PROMPT)) {
    float distance =
        instance_property(prompt, PROP_PROMPT_KEY).item.value == key ? reach_of(player, prompt, 0) : INFINITY;
    if (distance > least || isinf(distance) || (distance == least && prompt->id > instance_id(nearest))) continue;
    nearest = prompt;
    least = distance;
  }
  return nearest;
}

bool interact_key(Player *player, int key, bool down) {
  if (!down) {
    bool was_held = player->state->hold.key == key;
    if (was_held) let_go(player);
    return was_held;
  }
  const Instance *prompt = nearest_prompt(player, key);
  if (prompt) begin_hold(player, prompt, key);
  return prompt != NULL;
}

// Finds the detector nearest above the part in the tree. It goes through the list of detectors, so that a large folder
// is not searched child by child.
static const Instance *detector_over(const Instance *part) {
  const Instance *deepest = instance_find_child_of_class(part, CLASS_CLICK_DETECTOR);
  if (deepest) return deepest;
  each_in_workspace(detector, all_of(CLASS_CLICK_DETECTOR)) {
    if (detector->parent->is_part || !instance_is_within(part, detector->parent)) continue;
    if (!deepest || detector->depth > deepest->depth ||
        (detector->depth == deepest->depth && detector->id < deepest->id))
      deepest = detector;
  }
  return deepest;
}

// Returns the detector that a click would fire. While a tool has the pointer, there is none.
static const Instance *pointed_detector(Player *player) {
  if (!player->character || tools_hold_pointer(player) || all_of(CLASS_CLICK_DETECTOR)->count == 0) return NULL;
  Pointer pointer = pointer_cast(player, NULL);
  const Instance *detector = pointer.target ? detector_over(pointer.target) : NULL;
  float distance = glms_vec3_distance(player->editor.position, pointer.position);
  return detector && distance <= instance_property(detector, PROP_CLICK_DISTANCE).number ? detector : NULL;
}

void interact_click(Player *player, bool is_right) {
  const Instance *detector = pointed_detector(player);
  if (detector) fire_with(detector, is_right ? EVENT_RIGHT_MOUSE_CLICK : EVENT_MOUSE_CLICK, player->instance);
}

static void hover_over(Player *player, const Instance *detector) {
  if (instance_id(detector) == player->state->hovered) return;
  const Instance *previous = world_find(player->state->hovered);
  if (previous) fire_with(previous, EVENT_MOUSE_HOVER_LEAVE, player->instance);
  if (detector) fire_with(detector, EVENT_MOUSE_HOVER_ENTER, player->instance);
  player->state->hovered = instance_id(detector);
}

void interact_hover(Player *player) { hover_over(player, pointed_detector(player)); }

void interact_leave(Player *player) {
  let_go(player);
  hover_over(player, NULL);
}

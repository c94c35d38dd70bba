#include "play/interact.h"
#include "play/handles.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/sight.h"
#include "play/tool.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/attachment.h"
#include "world/local.h"

#define EYE_HEIGHT 2.0F // above the centre of the root part
#define LAG_STUDS 1.0F  // how far the last reported position may trail the one that the browser shows

// These count a player's clicks, changes of hover and presses of prompts.
enum { INTERACTIONS_PER_SECOND = 120, INTERACTION_BURST = 240 };

const InteractReporter *interact_reporter;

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

// Whether the player has this prompt or detector, after all that LocalScripts have done.
static bool is_there_for(const Player *player, const Instance *instance) {
  return (!instance->local || instance->owner == player->editor.id) && !local_is_removed(player->editor.id, instance);
}

// Whether a page leaves it to the server to fire its events. The server does not have what a LocalScript has made.
static bool is_reported(const Instance *instance) { return interact_reporter && !(instance && instance->local); }

static bool is_in_sight(const Player *player, Instance *holder, Vec3 place) {
  Actor looker = actor_on_side(player->editor.id);
  const Actor *before = actor_switch(&looker);
  bool is_clear = line_is_clear(glms_vec3_add(player->editor.position, vec3_of(0, EYE_HEIGHT, 0)), place, 0, holder);
  actor_switch(before);
  return is_clear;
}

// Returns the player's distance from the prompt, or INFINITY if the player cannot use it.
static float reach_of(const Player *player, const Instance *prompt, float slack) {
  if (!player->character || !is_in_workspace(prompt) || !instance_is_on(prompt, PROP_PROMPT_ENABLED)) return INFINITY;
  if (!is_there_for(player, prompt) || !local_get(player->editor.id, prompt, field_of(PROP_PROMPT_ENABLED)).boolean)
    return INFINITY;
  Instance *holder = prompt->parent;
  CFrame frame;
  if (holder->class == CLASS_MODEL)
    frame = model_pivot(holder, NULL);
  else if (!attachment_locate(holder, NULL, &frame))
    return INFINITY;
  if (holder->class == CLASS_ATTACHMENT && holder->parent->is_part) holder = holder->parent;
  Vec3 place = frame.position;
  float distance = glms_vec3_distance(player->editor.position, place);
  if (distance > instance_property(prompt, PROP_PROMPT_DISTANCE).number + slack) return INFINITY;
  return !instance_is_on(prompt, PROP_REQUIRES_LINE_OF_SIGHT) || is_in_sight(player, holder, place) ? distance
                                                                                                    : INFINITY;
}

// ProximityPromptService has the same events as a prompt, in the same order.
static void fire_prompt(const Instance *prompt, EventId event, const Instance *player) {
  _Static_assert(EVENT_HOLD_ENDED - EVENT_TRIGGERED == EVENT_ANY_HOLD_ENDED - EVENT_ANY_TRIGGERED,
                 "the rows must match");
  Signal any = {CLASS_PROMPT_SERVICE, (EventId)(EVENT_ANY_TRIGGERED + (event - EVENT_TRIGGERED)), NULL};
  fire_with(prompt, event, player);
  signal_fire(any, (Value[]){value_instance(prompt->id), value_instance(player->id)}, 2);
}

static void let_go(Player *player) {
  Hold *hold = &player->state->hold;
  const Instance *prompt = world_find(hold->prompt);
  if (is_reported(prompt) && hold->prompt)
    interact_reporter->prompt(hold->prompt, false);
  else if (prompt)
    fire_prompt(prompt, isinf(hold->due) ? EVENT_TRIGGER_ENDED : EVENT_HOLD_ENDED, player->instance);
  *hold = (Hold){0};
}

static void begin_hold(Player *player, const Instance *prompt, int key) {
  if (player->state->hold.prompt == prompt->id) return;
  let_go(player);
  double seconds = instance_property(prompt, PROP_HOLD_DURATION).number;
  player->state->hold = (Hold){prompt->id, key, seconds > 0 ? scheduler_now() + seconds : INFINITY};
  if (is_reported(prompt))
    interact_reporter->prompt(prompt->id, true);
  else
    fire_prompt(prompt, seconds > 0 ? EVENT_HOLD_BEGAN : EVENT_TRIGGERED, player->instance);
}

double interact_next_work(const Player *player) {
  const Hold *hold = &player->state->hold;
  return hold->prompt && !is_reported(world_find(hold->prompt)) ? hold->due : INFINITY;
}

void interact_tick(Player *player, double now) {
  Hold *hold = &player->state->hold;
  if (isinf(interact_next_work(player))) return;
  const Instance *prompt = world_find(hold->prompt);
  if (isinf(reach_of(player, prompt, LAG_STUDS))) {
    let_go(player);
  } else if (now >= hold->due - 1e-9) {
    hold->due = INFINITY;
    fire_prompt(prompt, EVENT_HOLD_ENDED, player->instance);
    fire_prompt(prompt, EVENT_TRIGGERED, player->instance);
  }
}

static bool is_within_rate(Player *player) {
  return allowance_take(&player->state->interactions, scheduler_now(), 1, INTERACTIONS_PER_SECOND, INTERACTION_BURST);
}

void interact_prompt(Player *player, Id id, bool down) {
  const Instance *prompt = world_find(id);
  if (!down && id == player->state->hold.prompt) let_go(player);
  if (!down || !prompt || prompt->class != CLASS_PROXIMITY_PROMPT || !is_within_rate(player)) return;
  if (isfinite(reach_of(player, prompt, LAG_STUDS))) begin_hold(player, prompt, 0);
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
static const Instance *detector_over(const Player *player, const Instance *part) {
  instance_each_child (child, part)
    if (child->class == CLASS_CLICK_DETECTOR && is_there_for(player, child)) return child;
  const Instance *deepest = NULL;
  each_in_workspace(detector, all_of(CLASS_CLICK_DETECTOR)) {
    if (detector->parent->is_part || !instance_is_within(part, detector->parent) || !is_there_for(player, detector))
      continue;
    if (!deepest || detector->depth > deepest->depth ||
        (detector->depth == deepest->depth && detector->id < deepest->id))
      deepest = detector;
  }
  return deepest;
}

// Returns the detector that the part belongs to, if that point of it is in range.
static const Instance *detector_at(const Player *player, const Instance *part, Vec3 point, float slack) {
  const Instance *detector = detector_over(player, part);
  float distance = glms_vec3_distance(player->editor.position, point);
  return detector && distance <= instance_property(detector, PROP_CLICK_DISTANCE).number + slack ? detector : NULL;
}

static void hover_over(Player *player, const Instance *detector) {
  if (instance_id(detector) == player->state->hovered) return;
  const Instance *previous = world_find(player->state->hovered);
  if (previous) fire_with(previous, EVENT_MOUSE_HOVER_LEAVE, player->instance);
  if (detector) fire_with(detector, EVENT_MOUSE_HOVER_ENTER, player->instance);
  player->state->hovered = instance_id(detector);
}

static void act_on(Player *player, PointingKind kind, const Instance *detector) {
  if (kind == POINTING_HOVER)
    hover_over(player, detector);
  else if (detector)
    fire_with(detector, kind == POINTING_CLICK ? EVENT_MOUSE_CLICK : EVENT_RIGHT_MOUSE_CLICK, player->instance);
}

static void report(Player *player, PointingKind kind, const Instance *detector, const Pointer *pointer) {
  if (kind == POINTING_HOVER ? instance_id(detector) == player->state->hovered : !detector) return;
  if (kind == POINTING_HOVER) player->state->hovered = instance_id(detector);
  Pointing pointing = {.kind = kind};
  if (detector) {
    const CFrame *frame = &instance_solid(pointer->target)->frame;
    pointing = (Pointing){kind, pointer->target->id, cframe_point_to_object(frame, pointer->origin),
                          cframe_vector_to_object(frame, pointer->direction)};
  }
  interact_reporter->point(&pointing);
}

static void act_or_report(Player *player, PointingKind kind, const Instance *detector, const Pointer *pointer) {
  bool was_reported = is_reported(world_find(player->state->hovered));
  if (kind == POINTING_HOVER && was_reported && !is_reported(detector)) report(player, kind, NULL, NULL);
  if (kind == POINTING_HOVER && !was_reported && is_reported(detector)) hover_over(player, NULL);
  if (is_reported(detector))
    report(player, kind, detector, pointer);
  else
    act_on(player, kind, detector);
}

// While a tool has the pointer, it points at no detector. Returns whether it found one.
static bool use_pointer(Player *player, PointingKind kind) {
  if (script_side() == SIDE_SERVER) return false;
  bool may_hit = player->character && !tools_hold_pointer(player) && all_of(CLASS_CLICK_DETECTOR)->count > 0;
  Actor looker = actor_on_side(player->editor.id);
  const Actor *before = actor_switch(&looker);
  Pointer pointer = may_hit ? pointer_cast(player, NULL) : (Pointer){0};
  actor_switch(before);
  const Instance *detector = pointer.target ? detector_at(player, pointer.target, pointer.position, 0) : NULL;
  act_or_report(player, kind, detector, &pointer);
  return detector != NULL;
}

bool interact_click(Player *player, bool is_right) {
  return use_pointer(player, is_right ? POINTING_RIGHT_CLICK : POINTING_CLICK);
}

void interact_hover(Player *player) {
  if (!handles_are_held(player)) use_pointer(player, POINTING_HOVER);
}

static bool stops_pointer(const Player *player, const Instance *part) {
  return is_in_workspace(part) && part->is_part && !instance_is_within(part, world_find(player->character)) &&
         (instance_is_on(part, PROP_CAN_COLLIDE) || instance_is_on(part, PROP_CAN_QUERY));
}

static const Instance *reported_detector(const Player *player, const Pointing *pointing) {
  const Instance *part = world_find(pointing->part);
  bool is_ray = glms_vec3_norm(pointing->origin) <= POINTER_RANGE + 2 * LONGEST_PART_SIDE &&
                fabsf(glms_vec3_norm(pointing->direction) - 1) < 0.01F;
  if (!player->character || !is_ray || !stops_pointer(player, part)) return NULL;
  Solid unplaced = *instance_solid(part);
  unplaced.frame = CFRAME_IDENTITY;
  Vec3 direction = glms_vec3_normalize(pointing->direction);
  SolidHit hit;
  if (!solid_raycast(&unplaced, pointing->origin, direction, POINTER_RANGE, &hit)) return NULL;
  Vec3 point = glms_vec3_muladds(direction, hit.distance, pointing->origin);
  return detector_at(player, part, cframe_point_to_world(&instance_solid(part)->frame, point), LAG_STUDS);
}

void interact_point(Player *player, const Pointing *pointing) {
  act_on(player, pointing->kind, is_within_rate(player) ? reported_detector(player, pointing) : NULL);
}

void interact_leave(Player *player) {
  let_go(player);
  act_or_report(player, POINTING_HOVER, NULL, NULL);
}

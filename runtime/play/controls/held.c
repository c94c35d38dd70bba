#include "play/controls/held.h"
#include "play/body.h"
#include "play/character.h"
#include "play/controls/held_touch.h"
#include "play/controls/hotbar.h"
#include "play/controls/user_input.h"
#include "play/figure.h"
#include "play/instances.h"
#include "process/job.h"
#include "process/options.h"
#include "process/scheduler.h"

#define SAME_POSE 1e-3F // Offsets that differ by less than this differ only by rounding.

// From Activated to the middle of the swing. Scripts often wait a moment before they let a touch count.
#define SWING_SECONDS 0.1

// An equipped Tool.
typedef struct {
  Id tool, character, root, weld;
  bool is_announced, is_active; // Equipped has fired; Activated has, and Deactivated has not
  bool needs_measuring, needs_placing;
  double swing_at; // 0 if no swing is under way
  HeldContacts contacts;
} Hand;

static Array(Hand) hands;
static Array(Id) changed_tools;
static bool is_queued, is_placing;

static Instance *find_part(const Instance *parent, const char *name) {
  instance_each_child (child, parent)
    if (child->is_part && strcmp(child->name->bytes, name) == 0) return child;
  return NULL;
}

Instance *held_tool(const Instance *character) {
  return character ? instance_find_child_of_class(character, CLASS_HELD_TOOL) : NULL;
}

Instance *held_handle(const Instance *tool) { return find_part(tool, "Handle"); }

static Hand *hand_with(Id tool) {
  array_each (hand, &hands)
    if (hand->tool == tool) return hand;
  return NULL;
}

static const Instance *tool_above(const Instance *item) {
  while (item && item->class != CLASS_HELD_TOOL) item = item->parent;
  return item;
}

bool held_is_equipped(const Instance *tool) { return hand_with(tool->id) != NULL; }

const Instance *held_carrier(const Instance *part) {
  const Instance *tool = hands.count ? tool_above(part) : NULL;
  const Hand *hand = tool ? hand_with(tool->id) : NULL;
  return hand && hand->root && held_handle(tool) ? tool : NULL;
}

CFrame held_pose_in_hand(const Instance *tool, const Instance *part) {
  Value grip = instance_property(tool, PROP_GRIP), offset = instance_property(part, PROP_HELD_OFFSET);
  CFrame handle = cframe_inverse(&grip.frame);
  return offset.type == VALUE_CFRAME ? cframe_multiply(&handle, &offset.frame) : handle;
}

static bool is_same_pose(const CFrame *a, const CFrame *b) {
  float most = glms_vec3_distance(a->position, b->position);
  for (int i = 0; i < 3; i++) most = fmaxf(most, glms_vec3_distance(a->rotation.col[i], b->rotation.col[i]));
  return most < SAME_POSE;
}

// A character that is put in a Tool is still moved by its player, whose page would undo each move by the hand.
static bool is_carried(const Instance *item) { return item->is_part && !character_player(item); }

// The poses that a page is sent are rounded, and of different moments, so it keeps any offset that it has.
static void measure(const Instance *tool, const Instance *handle) {
  instance_each_within (part, tool) {
    if (!is_carried(part)) continue;
    CFrame offset = cframe_to_object(&instance_solid(handle)->frame, &instance_solid(part)->frame);
    Value known = instance_property(part, PROP_HELD_OFFSET);
    if (known.type == VALUE_NIL || (script_side() != SIDE_PAGE && !is_same_pose(&known.frame, &offset)))
      world_set_property(part, PROP_HELD_OFFSET, value_frame(cframe_orthonormalize(&offset)));
    world_set_property(part, PROP_CAN_COLLIDE, value_boolean(false));
  }
}

static void place(const Instance *tool, const Solid *root) {
  CFrame reach = cframe_at(glms_vec3_scale(HAND_OFFSET, root->size.y / ROOT_SIZE.y));
  CFrame hand = cframe_multiply(&root->frame, &reach);
  instance_each_within (part, tool) {
    if (!is_carried(part)) continue;
    CFrame in_hand = held_pose_in_hand(tool, part), pose = cframe_multiply(&hand, &in_hand);
    if (cframe_is_finite(&pose)) world_set_property(part, PROP_CFRAME, value_frame(pose));
  }
}

static void carry(Hand *hand) {
  const Instance *tool = world_find(hand->tool), *root = world_find(hand->root);
  const Instance *handle = tool && root ? held_handle(tool) : NULL;
  if (handle && hand->needs_measuring) measure(tool, handle);
  if (handle) place(tool, instance_solid(root));
  if (handle && script_side() != SIDE_PAGE) held_touch_follow(tool, &hand->contacts);
  hand->needs_measuring = hand->needs_placing = false;
}

static void announce(Hand *hand) {
  if (hand->is_announced) return;
  hand->is_announced = true;
  Player *holder = script_side() != SIDE_SERVER ? hotbar_player_of(world_find(hand->character)) : NULL;
  Value mouse = holder ? value_instance(user_input_lend_mouse(holder)->id) : NIL;
  signal_fire((Signal){hand->tool, EVENT_EQUIPPED, NULL}, &mouse, 1);
}

static void run_announcing(Job *job) {
  job_free(job);
  const Actor *caller = actor_switch(NULL);
  array_each (hand, &hands) announce(hand);
  actor_switch(caller);
}

// The scripts of a Tool that has just been picked up must hear Equipped, so this lets them start first.
static void run_after_starts(Job *job) {
  job->run = run_announcing;
  job_make_ready(job);
}

bool held_activate(const Instance *tool, bool down) {
  Hand *hand = hand_with(tool->id);
  if (!hand || (!down && !hand->is_active)) return false;
  hand->is_active &= down;
  if (!instance_is_on(tool, PROP_HELD_ENABLED)) return !down;
  announce(hand);
  hand->is_active = down;
  signal_fire(signal_of(tool, down ? EVENT_HELD_ACTIVATED : EVENT_HELD_DEACTIVATED), NULL, 0);
  if (down && script_side() != SIDE_PAGE && !hand->swing_at) hand->swing_at = scheduler_now() + SWING_SECONDS;
  return true;
}

void held_tick(double now) {
  array_each (hand, &hands) {
    if (!hand->swing_at || now < hand->swing_at) continue;
    hand->swing_at = 0;
    const Instance *tool = world_find(hand->tool);
    if (is_in_workspace(tool) && held_carrier(tool)) held_touch_swing(tool);
  }
}

double held_next_work(void) {
  double next = INFINITY;
  array_each (hand, &hands)
    if (hand->swing_at) next = fmin(next, hand->swing_at);
  return next;
}

// The living body that the Tool is a child of, or NULL.
static Instance *body_with(const Instance *tool) {
  return is_in_workspace(tool) && instance_living_body(tool->parent) == tool->parent ? tool->parent : NULL;
}

static bool can_work(const Instance *tool) { return held_handle(tool) || !instance_is_on(tool, PROP_REQUIRES_HANDLE); }

// Returns whether the hand still holds its Tool.
static bool keep_or_let_go(Hand *hand) {
  const Instance *tool = world_find(hand->tool);
  if (tool && instance_id(body_with(tool)) == hand->character && can_work(tool)) return true;
  held_touch_end(&hand->contacts);
  Player *holder = hand->is_announced ? hotbar_player_of(world_find(hand->character)) : NULL;
  if (holder) user_input_take_back_mouse(holder);
  if (world_find(hand->weld)) world_destroy(world_find(hand->weld));
  if (!tool || !hand->is_announced) return false;
  // A Tool that is destroyed in the hand is unequipped too, so that scripts can undo what they did.
  if (hand->is_active) signal_fire_relayed(signal_of(tool, EVENT_HELD_DEACTIVATED), NULL, 0);
  signal_fire_relayed(signal_of(tool, EVENT_UNEQUIPPED), NULL, 0);
  return false;
}

// The weld holds nothing, but Roblox's classic sword does no harm unless it finds one.
static Id add_grip(const Instance *tool, const Instance *body) {
  Instance *arm = find_part(body, "Right Arm"), *handle = held_handle(tool);
  if (!arm || !handle) return 0;
  Instance *weld = figure_add(CLASS_WELD, "RightGrip", arm);
  world_set_property(weld, PROP_JOINT_PART0, value_instance(arm->id));
  world_set_property(weld, PROP_JOINT_PART1, value_instance(handle->id));
  return weld->id;
}

static void take_up(const Instance *tool, const Instance *body) {
  if (!hand_with(tool->id)) {
    array_push(&hands, (Hand){.tool = tool->id, .character = body->id});
    job_make_ready(job_new(NULL, run_after_starts));
  }
  Hand *hand = hand_with(tool->id);
  hand->root = instance_id(find_part(body, ROOT_NAME));
  hand->needs_measuring = hand->needs_placing = true;
  if (!hand->weld && script_side() != SIDE_PAGE) hand->weld = add_grip(tool, body);
}

// Of the Tools that a player's character is given, the last stays in hand.
static void make_room(const Instance *body) {
  Player *player = script_side() != SIDE_PAGE ? hotbar_player_of(body) : NULL;
  Instance *newest = NULL;
  instance_each_child (child, body)
    if (child->class == CLASS_HELD_TOOL) newest = child;
  if (player) hotbar_put_away(player, newest);
}

static void follow_changed_tools(void) {
  hotbar_keep_prediction();
  for (size_t i = 0; i < changed_tools.count; i++) {
    const Instance *body = body_with(world_find(changed_tools.items[i]));
    if (body) make_room(body);
  }
  array_keep(hand, &hands, keep_or_let_go(hand));
  array_each (id, &changed_tools) {
    const Instance *tool = world_find(*id), *body = body_with(tool);
    if (body && can_work(tool)) take_up(tool, body);
  }
  changed_tools.count = 0;
}

void held_catch_up(void) {
  const Actor *caller = actor_switch(NULL);
  if (changed_tools.count) follow_changed_tools();
  is_placing = true;
  array_each (hand, &hands)
    if (hand->needs_placing) carry(hand);
  is_placing = false;
  actor_switch(caller);
}

static void run_catch_up(Job *job) {
  job_free(job);
  held_catch_up();
  is_queued = false;
}

// The job goes ahead of the others, so that no handler finds a Tool's parts away from the hand.
static void queue_catch_up(void) {
  if (is_queued) return;
  is_queued = true;
  const Actor *caller = actor_switch(NULL);
  list_append(jobs_ready.next, &job_new(NULL, run_catch_up)->queue);
  actor_switch(caller);
}

static void note_tool(const Instance *tool) {
  if (!tool) return;
  if (!changed_tools.count || changed_tools.items[changed_tools.count - 1] != tool->id)
    array_push(&changed_tools, tool->id);
  hotbar_changes++;
  queue_catch_up();
}

// A script may move one part of a held Tool, which then keeps that place beside the Handle.
static void note_move(const Instance *part) {
  const Instance *tool = tool_above(part);
  if (!tool && !instance_is_root(part)) return;
  array_each (hand, &hands) {
    if (hand->root != part->id && hand->tool != instance_id(tool)) continue;
    hand->needs_measuring |= tool && part != held_handle(tool);
    hand->needs_placing = true;
    queue_catch_up();
  }
}

static void note_grip(const Instance *tool) {
  Hand *hand = hand_with(tool->id);
  if (hand) hand->needs_placing = true;
  if (hand) queue_catch_up();
}

void held_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (!change->in_game || is_placing) return;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  bool is_rearranged = change->kind != CHANGE_SET || property == PROP_PARENT || property == PROP_NAME;
  if (property == PROP_GRIP) {
    note_grip(instance);
  } else if (instance->class == CLASS_HELD_TOOL) {
    if (is_rearranged || (property && property != PROP_WORLD_PIVOT)) note_tool(instance);
  } else if (instance->is_part && is_rearranged) {
    note_tool(tool_above(instance));
    if (change->before.type == VALUE_INSTANCE) note_tool(tool_above(world_find(change->before.id)));
  } else if (hands.count && (property == PROP_CFRAME || property == PROP_HELD_OFFSET)) {
    note_move(instance);
  } else if (instance->class == CLASS_HUMANOID && is_rearranged) {
    note_tool(held_tool(instance->parent));
  }
}

void held_close(void) {
  array_each (hand, &hands) array_free(&hand->contacts);
  array_free(&hands);
  array_free(&changed_tools);
  is_queued = false;
}

#include "play/input.h"
#include "edit/undo.h"
#include "play/chat.h"
#include "play/controls/hotbar.h"
#include "play/controls/user_input.h"
#include "play/drag.h"
#include "play/driving.h"
#include "play/gui/gui.h"
#include "play/handles.h"
#include "play/interact.h"
#include "play/keys.h"
#include "play/movement.h"
#include "play/player_state.h"
#include "play/pushing.h"
#include "play/rescue.h"
#include "play/seats.h"
#include "play/selection.h"
#include "play/tool.h"
#include "play/window.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/people.h"

// Far enough for any camera, and near enough that squares of coordinates stay finite.
#define COORDINATE_LIMIT 1e6F
// Longer than the pause before a held key repeats.
#define REPEAT_SECONDS 1.0

static bool is_point(Vec3 v) { return vec3_is_finite(v) && glms_vec3_max(glms_vec3_abs(v)) <= COORDINATE_LIMIT; }
static bool is_direction(Vec3 v) { return is_point(v) && glms_vec3_norm(v) > 1e-6F; }

static bool move_pointer(Player *player, const UserInput *input, bool is_sunk) {
  (void)input;
  if (!is_sunk) user_input_fire_mouse(player, EVENT_MOVE, NULL);
  return false;
}

static void aim(Player *player, const Input *input) {
  if (!is_point(input->origin) || !is_direction(input->direction)) return;
  player->state->has_aimed = true;
  player->state->aim_origin = input->origin;
  player->state->aim_direction = glms_vec3_normalize(input->direction);
  if (input->value.type == VALUE_VECTOR3 && is_point(input->value.vector))
    player->state->controls.devices.position = glms_vec2(input->value.vector);
  user_input_offer(player, (UserInput){.type = TYPE_MOVEMENT, STATE_CHANGE}, move_pointer);
  interact_hover(player);
}

static void turn(Player *player, Vec3 pixels) {
  if (!is_point(pixels)) return;
  Devices *devices = &player->state->controls.devices;
  devices->moved = glms_vec2_add(devices->moved, glms_vec2(pixels));
  user_input_offer(player, (UserInput){TYPE_MOVEMENT, STATE_CHANGE, .delta = {{pixels.x, pixels.y, 0}}}, move_pointer);
}

static bool roll_wheel(Player *player, const UserInput *input, bool is_sunk) {
  if (!is_sunk) user_input_fire_mouse(player, input->delta.z > 0 ? EVENT_WHEEL_FORWARD : EVENT_WHEEL_BACKWARD, NULL);
  return false;
}

static void wheel(Player *player, bool is_forward) {
  user_input_offer(player, (UserInput){TYPE_WHEEL, STATE_CHANGE, .delta.z = is_forward ? 1 : -1}, roll_wheel);
}

// A release is never sunk, so that nothing is left holding the button.
static bool use_button(Player *player, const UserInput *input, bool is_sunk) {
  static const EventId events_by_button[2][2] = {{EVENT_BUTTON1_UP, EVENT_BUTTON1_DOWN},
                                                 {EVENT_BUTTON2_UP, EVENT_BUTTON2_DOWN}};
  bool down = input->state == STATE_BEGIN, is_left = input->type == TYPE_BUTTON_1;
  if (down && is_sunk) return true;
  bool is_detected = down && interact_click(player, !is_left);
  if (down && is_left && !is_detected && drag_selects(player)) selection_click(player);
  user_input_fire_mouse(player, events_by_button[!is_left][down], NULL);
  if (is_left && (!down || drag_pointer_use(player) == USE_WIELD)) hotbar_click(player, down);
  return false;
}

static void button(Player *player, const Input *input) {
  if (input->number != 1 && input->number != 2) return;
  int index = (int)input->number - 1;
  player->state->buttons[index] = input->down;
  user_input_offer(player, (UserInput){.type = TYPE_BUTTON_1 + index, input->down ? STATE_BEGIN : STATE_END},
                   use_button);
}

// Escape ends what the player is in the middle of. Only if there is nothing does it drop the selection.
static void escape(Player *player) {
  if (!tools_cancel(player) && !drag_is_picking(player)) selection_set(player, NULL, 0);
}

static bool is_chord(const Player *player) {
  return player_holds_either(player, "LeftControl", "RightControl") ||
         player_holds_either(player, "LeftAlt", "RightAlt");
}

// A building tool's key comes before the hotbar's.
static bool use_key(Player *player, const UserInput *input, bool is_sunk) {
  bool down = input->state == STATE_BEGIN;
  if (down && is_sunk) return true;
  if (input->key >= ' ' && input->key <= '~') {
    Value character = value_bytes(&(char){(char)input->key}, 1);
    user_input_fire_mouse(player, down ? EVENT_MOUSE_KEY_DOWN : EVENT_MOUSE_KEY_UP, &character);
  }
  if (!down || is_chord(player)) return false;
  return tools_key(player, enum_item_valued(ENUM_KEY_CODE, input->key)->name) || hotbar_key(player, input->key);
}

// A page sends none of these but Escape: see WAYS_OUT in client/control/keyboard.ts.
static bool is_way_out(const char *key) {
  static const char *const keys[] = {"Escape", "Home", "Return", "KeypadEnter", "Slash", "Backquote"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (strcmp(key, keys[i]) == 0) return true;
  return false;
}

// No action is offered a way out, or a key that a prompt takes.
static void key(Player *player, const Input *input) {
  UserInput press = {TYPE_KEYBOARD, input->down ? STATE_BEGIN : STATE_END, .key = key_code(input->text)};
  if (!press.key) return;
  player->state->keys[press.key] = input->down;
  bool is_prompts = (!input->down || !is_chord(player)) && interact_key(player, press.key, input->down);
  if (!is_prompts && !is_way_out(input->text)) {
    user_input_offer(player, press, use_key);
    return;
  }
  bool is_processed = is_prompts || use_key(player, &press, false);
  if (input->down && press.key == key_code("Escape")) escape(player);
  user_input_announce(player, press, is_processed);
}

static void box(Player *player, const Input *input) {
  bool is_sound = is_point(input->origin);
  for (size_t i = 0; i < COUNT_OF(input->corners); i++) is_sound &= is_direction(input->corners[i]);
  if (is_sound && drag_selects(player)) selection_box(player, input->origin, input->corners);
}

static void nudge(const Player *player, Vec3 direction) {
  if (!is_direction(direction) || handles_are_held(player)) return;
  int axis = 0;
  for (int i = 1; i < 3; i++) axis = fabsf(direction.raw[i]) > fabsf(direction.raw[axis]) ? i : axis;
  Value along = value_vector(vec3_of(0, 0, 0));
  along.vector.raw[axis] = copysignf(1, direction.raw[axis]);
  tools_nudge(player, along);
}

// A held key repeats, so the player is told only now and then that there is nothing left.
static void step_history(Player *player, bool is_redo) {
  if (!player_has_tools(player)) return;
  Refusal refusal;
  tools_cancel(player);
  double now = scheduler_now(), *quiet_until = &player->state->quiet_until[is_redo];
  UndoResult result = (is_redo ? undo_step_forward : undo_step_back)(&player->editor, now, &refusal);
  if (result == UNDO_REFUSED) player_refuse(player, &refusal);
  if (result == UNDO_NOTHING && now >= *quiet_until)
    player_say(player, is_redo ? "There is nothing to redo." : "There is nothing to undo.");
  *quiet_until = result == UNDO_NOTHING ? now + REPEAT_SECONDS : 0;
}

static void trust(Player *player, int64_t friend, bool trusted) {
  if (friend <= 0 || friend > INT32_MAX || friend == player->editor.id) return;
  if (!people_set_trust(player->editor.id, (UserId) friend, trusted))
    player_say(player, "You cannot trust more players. Stop trusting one first.");
  player_mark(player, DIRTY_PLAYERS);
}

static void dispatch(Player *player, const Input *input) {
  switch (input->kind) {
  case INPUT_AIM: aim(player, input); break;
  case INPUT_BUTTON: button(player, input); break;
  case INPUT_KEY: key(player, input); break;
  case INPUT_TOOL: tools_switch(player, input->text, input->down); break;
  case INPUT_PRESS: handles_press(player, input->id, input->number); break;
  case INPUT_DRAG:
    if (fabs(input->amount) <= COORDINATE_LIMIT) handles_drag(player, input->amount);
    break;
  case INPUT_RELEASE: handles_release(player); break;
  case INPUT_GRAB: drag_offer(player, input->down); break;
  case INPUT_BOX: box(player, input); break;
  case INPUT_NUDGE: nudge(player, input->direction); break;
  case INPUT_FIELD: window_input(player, input->id, input->text, input->value); break;
  case INPUT_CLOSE: window_dismiss(player, input->id); break;
  case INPUT_UNDO: step_history(player, false); break;
  case INPUT_REDO: step_history(player, true); break;
  case INPUT_MOVE:
    if (is_point(input->origin) && isfinite(input->amount)) movement_input(player, input);
    break;
  case INPUT_GET_OUT:
    if (script_side() != SIDE_PAGE && !seats_get_up(player)) rescue_input(player);
    break;
  case INPUT_DRIVE:
    if (script_side() != SIDE_PAGE) driving_input(player, -input->direction.z, input->direction.x);
    break;
  case INPUT_GET_UP: seats_get_up(player); break;
  case INPUT_LEAN:
    if (is_direction(input->direction)) pushing_begin(&player->state->body, input->direction);
    break;
  case INPUT_PROMPT: interact_prompt(player, input->id, input->down); break;
  case INPUT_GUI: gui_input(player, input); break;
  case INPUT_CHAT: chat_input(player, input->text); break;
  case INPUT_TRUST: trust(player, input->number, input->down); break;
  case INPUT_EQUIP: hotbar_choose(player, input->id); break;
  case INPUT_DROP: hotbar_drop(player); break;
  case INPUT_TURN: turn(player, input->direction); break;
  case INPUT_WHEEL: wheel(player, input->down); break;
  case INPUT_JUMP: user_input_fire(player, EVENT_JUMP_REQUEST, NULL, 0); break;
  case INPUT_TOUCH_SCREEN: player->state->controls.devices.is_touch = input->down; break;
  case INPUT_FRAME:
    if (input->amount > 0 && input->amount <= 1) camera_step_frame(input->amount);
    break;
  }
}

void play_input(Player *player, const Input *input) {
  const Actor *caller = actor_switch(NULL);
  size_t mark = value_mark_temporaries();
  tools_catch_up(player);
  player->state->offers_drag = false;
  if (!player->state->kick_reason) dispatch(player, input);
  value_drop_temporaries_since(mark);
  actor_switch(caller);
}

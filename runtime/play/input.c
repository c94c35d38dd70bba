#include "play/input.h"
#include "edit/undo.h"
#include "play/chat.h"
#include "play/drag.h"
#include "play/handles.h"
#include "play/interact.h"
#include "play/keys.h"
#include "play/movement.h"
#include "play/player_state.h"
#include "play/rescue.h"
#include "play/selection.h"
#include "play/tool.h"
#include "play/window.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/people.h"

// The values of Enum.UserInputType and Enum.UserInputState.
enum { TYPE_BUTTON_1 = 0, TYPE_MOVEMENT = 4, TYPE_KEYBOARD = 8 };
enum { STATE_BEGIN, STATE_CHANGE, STATE_END };

// Far enough for any camera, and near enough that squares of coordinates stay finite.
#define COORDINATE_LIMIT 1e6F
// Longer than the pause before a held key repeats.
#define REPEAT_SECONDS 1.0

static void fire_user_input(const Player *player, int type, int state, int key, bool processed) {
  static const EventId events_by_state[] = {EVENT_INPUT_BEGAN, EVENT_INPUT_CHANGED, EVENT_INPUT_ENDED};
  Signal signal = signal_of(world_service(CLASS_USER_INPUT_SERVICE), events_by_state[state]);
  if (!signal_is_heard(signal)) return;
  Value pairs[] = {value_string("KeyCode"),        value_enum(ENUM_KEY_CODE, key),
                   value_string("UserInputType"),  value_enum(ENUM_USER_INPUT_TYPE, type),
                   value_string("UserInputState"), value_enum(ENUM_USER_INPUT_STATE, state)};
  Value arguments[] = {value_table(0, COUNT_OF(pairs) / 2), value_boolean(processed)};
  for (size_t i = 0; i < COUNT_OF(pairs); i++) arguments[0].table->items[i] = value_retain(pairs[i]);
  signal_fire_for(&player->editor, signal, arguments, 2);
}

static bool is_point(Vec3 v) { return vec3_is_finite(v) && glms_vec3_max(glms_vec3_abs(v)) <= COORDINATE_LIMIT; }
static bool is_direction(Vec3 v) { return is_point(v) && glms_vec3_norm(v) > 1e-6F; }

static void aim(Player *player, const Input *input) {
  if (!is_point(input->origin) || !is_direction(input->direction)) return;
  player->state->has_aimed = true;
  player->state->aim_origin = input->origin;
  player->state->aim_direction = glms_vec3_normalize(input->direction);
  tools_fire_mouse(player, EVENT_MOVE);
  fire_user_input(player, TYPE_MOVEMENT, STATE_CHANGE, 0, false);
  interact_hover(player);
}

static void button(Player *player, const Input *input) {
  static const EventId events_by_button[2][2] = {{EVENT_BUTTON1_UP, EVENT_BUTTON1_DOWN},
                                                 {EVENT_BUTTON2_UP, EVENT_BUTTON2_DOWN}};
  if (input->number != 1 && input->number != 2) return;
  int index = (int)input->number - 1;
  player->state->buttons[index] = input->down;
  bool is_detected = input->down && interact_click(player, index == 1);
  if (input->down && index == 0 && !is_detected && drag_selects(player)) selection_click(player);
  tools_fire_mouse(player, events_by_button[index][input->down]);
  fire_user_input(player, TYPE_BUTTON_1 + index, input->down ? STATE_BEGIN : STATE_END, 0, false);
}

// Escape ends what the player is in the middle of. Only if there is nothing does it drop the selection.
static void escape(Player *player) {
  if (!tools_cancel(player) && !drag_is_picking(player)) selection_set(player, NULL, 0);
}

static void key(Player *player, const Input *input) {
  int code = key_code(input->text);
  if (!code) return;
  player->state->keys[code] = input->down;
  bool is_chord =
      player_holds_either(player, "LeftControl", "RightControl") || player_holds_either(player, "LeftAlt", "RightAlt");
  bool processed = (!input->down || !is_chord) && interact_key(player, code, input->down);
  if (input->down && !is_chord && !processed) processed = tools_key(player, input->text);
  if (input->down && code == key_code("Escape")) escape(player);
  fire_user_input(player, TYPE_KEYBOARD, input->down ? STATE_BEGIN : STATE_END, code, processed);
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
  case INPUT_GET_OUT: rescue_input(player); break;
  case INPUT_PROMPT: interact_prompt(player, input->id, input->down); break;
  case INPUT_CHAT: chat_input(player, input->text); break;
  case INPUT_TRUST: trust(player, input->number, input->down); break;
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

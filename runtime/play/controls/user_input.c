#include "play/controls/user_input.h"
#include "play/gui/gui.h"
#include "play/player_state.h"
#include "process/job.h"
#include "process/signal.h"

static Devices *devices_of(const Player *player) { return &player->state->controls.devices; }

const Devices *user_input_devices(const Player *player) { return devices_of(player); }

Value user_input_object(const Player *player, const UserInput *input) {
  Vec2 at = glms_vec2_sub(devices_of(player)->position, (Vec2){{0, gui_inset()}});
  if (input->type == TYPE_KEYBOARD) at = GLMS_VEC2_ZERO;
  Value pairs[] = {value_string("KeyCode"),        value_enum(ENUM_KEY_CODE, input->key),
                   value_string("UserInputType"),  value_enum(ENUM_USER_INPUT_TYPE, input->type),
                   value_string("UserInputState"), value_enum(ENUM_USER_INPUT_STATE, input->state),
                   value_string("Position"),       value_vector(vec3_of(at.x, at.y, input->delta.z)),
                   value_string("Delta"),          value_vector(vec3_of(input->delta.x, input->delta.y, 0))};
  Value object = value_table(0, COUNT_OF(pairs) / 2);
  for (size_t i = 0; i < COUNT_OF(pairs); i++) object.table->items[i] = value_retain(pairs[i]);
  return object;
}

void user_input_fire(const Player *player, EventId event, const Value *arguments, int count) {
  signal_fire_for(&player->editor, (Signal){CLASS_USER_INPUT_SERVICE, event, NULL}, arguments, count);
}

static void fire_object(const Player *player, EventId event, const UserInput *input, bool is_processed) {
  if (signal_is_heard((Signal){CLASS_USER_INPUT_SERVICE, event, NULL}))
    user_input_fire(player, event, (Value[]){user_input_object(player, input), value_boolean(is_processed)}, 2);
}

// A finger acts as the left button does, and fires the events of touches as well.
static void fire_touch(const Player *player, UserInput input, bool is_processed) {
  static const EventId events_by_state[] = {EVENT_TOUCH_STARTED, EVENT_TOUCH_MOVED, EVENT_TOUCH_LIFTED};
  if (input.type != TYPE_BUTTON_1 && input.delta.x == 0 && input.delta.y == 0) return;
  input.type = TYPE_TOUCH;
  fire_object(player, events_by_state[input.state], &input, is_processed);
  if (input.state != STATE_END) return;
  Value arguments[] = {value_table(1, 0), value_boolean(is_processed)};
  arguments[0].table->items[0] = (Value){VALUE_VECTOR2, .vector2 = devices_of(player)->position};
  user_input_fire(player, EVENT_TOUCH_TAP, arguments, 2);
}

static void fire(const Player *player, const UserInput *input, bool is_processed) {
  static const EventId events_by_state[] = {EVENT_INPUT_BEGAN, EVENT_INPUT_CHANGED, EVENT_INPUT_ENDED};
  fire_object(player, events_by_state[input->state], input, is_processed);
  if (devices_of(player)->is_touch) fire_touch(player, *input, is_processed);
}

static void finish_offer(Player *player) {
  Devices *devices = devices_of(player);
  InputEffect effect = devices->effect;
  devices->effect = NULL;
  if (effect) fire(player, &devices->offered, effect(player, &devices->offered, devices->is_sunk) || devices->is_sunk);
}

static void run_finish(Job *job) {
  job_free(job);
  const Actor *caller = actor_switch(NULL);
  array_each (player, &players) finish_offer(*player);
  actor_switch(caller);
}

static void begin(Player *player, const UserInput *input) {
  Devices *devices = devices_of(player);
  finish_offer(player);
  devices->offered = *input;
  devices->offers++;
  devices->is_sunk = false;
  int type = devices->is_touch && input->type != TYPE_KEYBOARD ? TYPE_TOUCH : input->type;
  if (type == devices->last_type) return;
  devices->last_type = type;
  user_input_fire(player, EVENT_LAST_INPUT_CHANGED, (Value[]){value_enum(ENUM_USER_INPUT_TYPE, type)}, 1);
}

void user_input_announce(Player *player, UserInput input, bool is_processed) {
  begin(player, &input);
  fire(player, &input, is_processed);
}

// The actions' handlers run in their order when the signal is delivered, and the job after them.
void user_input_offer(Player *player, UserInput input, InputEffect effect) {
  begin(player, &input);
  devices_of(player)->effect = effect;
  if (!bindings_find(player, EVENT_ACTION_OFFERED, NULL)) {
    finish_offer(player);
    return;
  }
  Value arguments[] = {user_input_object(player, &input), value_integer(devices_of(player)->offers)};
  signal_fire_for(&player->editor, (Signal){CLASS_CONTEXT_ACTION_SERVICE, EVENT_ACTION_OFFERED, NULL}, arguments, 2);
  job_make_ready(job_new(NULL, run_finish));
}

bool user_input_sink(Player *player, int64_t offer, bool is_sunk) {
  Devices *devices = devices_of(player);
  if (offer != devices->offers || !devices->effect || devices->is_sunk == is_sunk) return false;
  devices->is_sunk = is_sunk;
  return true;
}

static bool is_heard_locally(const Player *player, Id instance, EventId event) {
  const Topic *topic = connections_topic((Signal){instance, event, NULL});
  if (!topic) return false;
  list_each (Connection, connection, (Link *)&topic->connections, of_topic)
    if (process_is_local(connection->process) && player_of(connection->process) == player) return true;
  return false;
}

bool user_input_hears_buttons(const Player *player) {
  Id mouse = devices_of(player)->mouse;
  return is_heard_locally(player, CLASS_USER_INPUT_SERVICE, EVENT_INPUT_BEGAN) ||
         is_heard_locally(player, CLASS_CONTEXT_ACTION_SERVICE, EVENT_ACTION_OFFERED) ||
         is_heard_locally(player, mouse, EVENT_BUTTON1_DOWN) || is_heard_locally(player, mouse, EVENT_BUTTON2_DOWN);
}

static Id make_mouse(const Player *player) {
  const Actor *caller = actor_switch(NULL);
  Instance *mouse = world_create(CLASS_MOUSE);
  actor_switch(caller);
  mouse->local = mouse->transient = true;
  mouse->owner = player->editor.id;
  world_hold(mouse);
  return mouse->id;
}

static void end_mouse(Id *id) {
  Instance *mouse = world_find(*id);
  *id = 0;
  if (!mouse) return;
  world_destroy(mouse);
  world_release(mouse);
}

Instance *user_input_mouse(Player *player) {
  if (!devices_of(player)->mouse) devices_of(player)->mouse = make_mouse(player);
  return world_find(devices_of(player)->mouse);
}

Instance *user_input_lend_mouse(Player *player) {
  user_input_take_back_mouse(player);
  devices_of(player)->lent_mouse = make_mouse(player);
  Instance *mouse = world_find(devices_of(player)->lent_mouse);
  mouse->public = true; // Otherwise only this player's LocalScripts would hear the Equipped that passes it.
  return mouse;
}

void user_input_take_back_mouse(Player *player) { end_mouse(&devices_of(player)->lent_mouse); }

void user_input_fire_mouse(const Player *player, EventId event, const Value *argument) {
  Id mice[] = {devices_of(player)->mouse, devices_of(player)->lent_mouse};
  for (size_t i = 0; i < COUNT_OF(mice); i++)
    if (mice[i]) signal_fire((Signal){mice[i], event, NULL}, argument, argument != NULL);
  array_each (tool, &player->tools)
    if ((*tool)->play) signal_fire(signal_of((*tool)->play, event), argument, argument != NULL);
}

static Devices *direct(Player *player) {
  camera_note_director(player);
  return devices_of(player);
}

void user_input_set_mouse_behavior(Player *player, int behavior) { direct(player)->mouse_behavior = behavior; }
void user_input_hide_pointer(Player *player, bool hides) { direct(player)->hides_pointer = hides; }

void user_input_free_mouse(Player *player) {
  devices_of(player)->mouse_behavior = 0;
  devices_of(player)->hides_pointer = false;
}

void user_input_end_frame(Player *player) {
  Devices *devices = devices_of(player);
  devices->delta = devices->moved;
  devices->moved = GLMS_VEC2_ZERO;
}

void user_input_leave(Player *player) {
  end_mouse(&devices_of(player)->mouse);
  user_input_take_back_mouse(player);
}

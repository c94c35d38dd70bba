#include "play/gui/events.h"
#include "play/controls/user_input.h"
#include "play/gui/gui.h"
#include "play/player_state.h"
#include "play/starters.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/local.h"

// What the server takes from one player. Entering and leaving stop at half the burst, so that clicks still get through.
enum { EVENTS_PER_SECOND = 120, EVENT_BURST = 240 };
// MaxDistance is from the camera, of which the server knows only that it is near the character.
#define CAMERA_STUDS 32.0F

void (*gui_reporter)(Id button, const GuiEvent *event);

static Value input_object(const Instance *object, const GuiEvent *event) {
  bool is_change = event->id == EVENT_GUI_INPUT_CHANGED || event->device == TYPE_MOVEMENT;
  int state = is_change ? STATE_CHANGE : event->id == EVENT_GUI_INPUT_BEGAN ? STATE_BEGIN : STATE_END;
  while (object && !instance_is_a(object, CLASS_LAYER_COLLECTOR)) object = object->parent;
  float y = object && object->class == CLASS_SCREEN_GUI ? event->y - gui_inset() : event->y;
  Value pairs[] = {value_string("KeyCode"),        value_enum(ENUM_KEY_CODE, 0),
                   value_string("UserInputType"),  value_enum(ENUM_USER_INPUT_TYPE, event->device),
                   value_string("UserInputState"), value_enum(ENUM_USER_INPUT_STATE, state),
                   value_string("Position"),       value_vector(vec3_of(event->x, y, 0)),
                   value_string("Delta"),          value_vector(vec3_of(0, 0, 0))};
  Value input = value_table(0, COUNT_OF(pairs) / 2);
  for (size_t i = 0; i < COUNT_OF(pairs); i++) input.table->items[i] = value_retain(pairs[i]);
  return input;
}

static void fire_for(const Editor *editor, const Instance *object, const GuiEvent *event) {
  Signal signal = signal_of(object, event->id);
  if (!signal_is_heard(signal)) return;
  Value arguments[] = {value_number(event->x), value_number(event->y)};
  int count = 1;
  switch (event->id) {
  case EVENT_GUI_CLICK_1:
  case EVENT_GUI_CLICK_2:
  case EVENT_FOCUSED: count = 0; break;
  case EVENT_FOCUS_LOST: arguments[0] = value_boolean(event->x > 0); break;
  case EVENT_GUI_ACTIVATED:
    arguments[count++] = value_integer(0);
    // fall through
  case EVENT_GUI_INPUT_BEGAN:
  case EVENT_GUI_INPUT_CHANGED:
  case EVENT_GUI_INPUT_ENDED: arguments[0] = input_object(object, event); break;
  default: count = 2;
  }
  signal_fire_for(editor, signal, arguments, count);
}

static bool is_hover(EventId id) { return id == EVENT_GUI_MOUSE_ENTER || id == EVENT_GUI_MOUSE_LEAVE; }

static bool is_for_server(const Instance *object, EventId id) {
  return instance_is_a(object, CLASS_GUI_BUTTON) && !object->local &&
         (events[id].class == CLASS_GUI_BUTTON || is_hover(id));
}

void gui_fire(Player *player, const Instance *object, const GuiEvent *event) {
  fire_for(&player->editor, object, event);
  if (!is_for_server(object, event->id)) return;
  if (gui_reporter)
    gui_reporter(object->id, event);
  else
    gui_receive(player, object->id, event);
}

static float distance_to(const Instance *place, Vec3 point) {
  if (!place->is_part) return glms_vec3_distance(model_pivot(place, NULL).position, point);
  const Solid *solid = instance_solid(place);
  Vec3 outside =
      glms_vec3_sub(glms_vec3_abs(cframe_point_to_object(&solid->frame, point)), glms_vec3_scale(solid->size, 0.5F));
  return glms_vec3_norm(glms_vec3_maxv(outside, vec3_of(0, 0, 0)));
}

static bool is_within(UserId side, const Instance *instance, const Instance *root) {
  return root && local_is_within(side, instance, root);
}

const char *gui_why_unshown(const Player *player, const Instance *layer, UserId side, float slack) {
  const Instance *workspace = world_service(CLASS_WORKSPACE);
  bool is_own = is_within(side, layer, starters_gui(player->instance));
  if (layer->class == CLASS_SCREEN_GUI) return is_own ? NULL : "is not in that player's PlayerGui";
  if (!instance_is_a(layer, CLASS_WORLD_GUI) || !(is_own || is_within(side, layer, workspace)) ||
      (side && layer->local && layer->owner != side))
    return "is neither in the workspace nor in that player's PlayerGui";
  if (isinf(slack)) return NULL;
  Value adornee = local_get(side, layer, field_of(PROP_GUI_ADORNEE));
  const Instance *place = adornee.type == VALUE_INSTANCE ? world_find(adornee.id) : local_parent(side, layer);
  while (place && place->class == CLASS_ATTACHMENT) place = place->parent;
  if (!place || !instance_is_a(place, CLASS_PV_INSTANCE) || !is_within(side, place, workspace))
    return "is on no part of the workspace";
  if (layer->class == CLASS_BILLBOARD_GUI &&
      local_get(side, layer, field_of(PROP_HIDE_FROM)).id == player->instance->id)
    return "is hidden from that player";
  double most = local_get(side, layer, field_of(PROP_GUI_MAX_DISTANCE)).number;
  return most > 0 && distance_to(place, player->editor.position) > most + slack ? "is beyond its MaxDistance" : NULL;
}

// The player's own LocalScripts may have shown anything in the PlayerGui. In the workspace the server's word counts.
static bool could_press(const Player *player, const Instance *button, EventId event) {
  if (is_within(0, button, starters_gui(player->instance))) return true;
  if (event == EVENT_GUI_ACTIVATED && !instance_is_on(button, PROP_BUTTON_ACTIVE)) return false;
  const Instance *at = button;
  for (; at && (instance_is_a(at, CLASS_GUI_OBJECT) || at->class == CLASS_FOLDER); at = at->parent)
    if (at->class != CLASS_FOLDER && !(instance_is_on(at, PROP_GUI_VISIBLE) && instance_is_on(at, PROP_INTERACTABLE)))
      return false;
  return at && !gui_why_unshown(player, at, 0, CAMERA_STUDS) && instance_is_on(at, PROP_LAYER_ENABLED);
}

void gui_receive(Player *player, Id id, const GuiEvent *event) {
  const Instance *button = world_find(id);
  if (!button || event->id >= EVENT_COUNT || !is_for_server(button, event->id)) return;
  if (!isfinite(event->x) || !isfinite(event->y) || !enum_item_valued(ENUM_USER_INPUT_TYPE, event->device)) return;
  double burst = is_hover(event->id) ? EVENT_BURST / 2.0 : EVENT_BURST;
  if (allowance_take(&player->state->gui_events, scheduler_now(), 1, EVENTS_PER_SECOND, burst) &&
      could_press(player, button, event->id))
    fire_for(&signal_server, button, event);
}

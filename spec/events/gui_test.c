// What a hand-made report of a GUI button can do, which is no more than its player could.
#include "../host/check.h"
#include "play/starters.h"
#include "stage.h"

enum { OWN = 6000, OTHERS = 6002, SIGN = 6004, STARTER = 6006, HIDDEN = 6008 };

static Instance *add_button(Id id, ClassId layer, Instance *parent) {
  return add(id, CLASS_TEXT_BUTTON, add(id + 1, layer, parent));
}

static void add_buttons(void) {
  Player *bo = player_join(people_add("Bo", &(Problem){0}), false, NULL, NULL);
  host_tick(scheduler_now() + 1);
  add_button(OWN, CLASS_SCREEN_GUI, starters_gui(ana->instance));
  add_button(OTHERS, CLASS_SCREEN_GUI, starters_gui(bo->instance));
  add_button(SIGN, CLASS_SURFACE_GUI, world_find(FAR));
  add_button(STARTER, CLASS_SCREEN_GUI, world_service(CLASS_STARTER_GUI));
  add_button(HIDDEN, CLASS_SURFACE_GUI, world_find(STORED));
  Instance *script = world_create(CLASS_SCRIPT);
  world_set_property(script, PROP_SOURCE,
                     value_string("local function note() workspace:SetAttribute('Pressed', "
                                  "(workspace:GetAttribute('Pressed') or 0) + 1) end\n"
                                  "for _, item in ipairs(game:GetDescendants()) do if item:IsA('GuiButton') then\n"
                                  "  item.Activated:Connect(note) item.MouseEnter:Connect(function() end)\n"
                                  "  item.Destroying:Connect(note) item.InputBegan:Connect(note)\n"
                                  "end end"));
  world_set_parent(script, world_service(CLASS_SERVER_SCRIPT_SERVICE));
  scheduler_settle();
}

// Returns whether a script heard it.
static bool is_heard(Id button, int event, float x, uint8_t device) {
  int64_t before = listener_count("Pressed");
  Bytes message = {0};
  bytes_put_byte(&message, ASK_BUTTON);
  bytes_put_varint(&message, button);
  bytes_put_byte(&message, (uint8_t)event);
  bytes_put(&message, (float[]){x, 0}, 2 * sizeof x);
  bytes_put_byte(&message, device);
  page_sends(message.data, message.length - 1); // malformed, and so not heard
  page_sends(message.data, message.length);
  bytes_free(&message);
  return listener_count("Pressed") == before + 1;
}

static bool presses(Id button) { return is_heard(button, EVENT_GUI_ACTIVATED, 0, 0); }

static void only_a_button_that_the_player_has_is_pressed(void) {
  CHECK(presses(OWN) && presses(SIGN));
  Id others[] = {OTHERS, STARTER, HIDDEN, OWN + 1, NEAR, 0, 999999};
  for (size_t i = 0; i < COUNT_OF(others); i++) CHECK(!presses(others[i]));
}

static void only_a_buttons_own_events_are_fired(void) {
  for (int event = 0; event < 256; event++) CHECK(is_heard(OWN, event, 0, 0) == (event == EVENT_GUI_ACTIVATED));
  CHECK(!is_heard(OWN, EVENT_GUI_ACTIVATED, NAN, 0) && !is_heard(OWN, EVENT_GUI_ACTIVATED, 0, 200));
}

static bool presses_with(Id id, PropertyId property, Value value) {
  Value before = instance_property(world_find(id), property);
  world_set_property(world_find(id), property, value);
  bool is_pressed = presses(SIGN);
  world_set_property(world_find(id), property, before);
  return is_pressed;
}

static void a_surface_must_be_shown_and_in_range(void) {
  CHECK(!presses_with(SIGN, PROP_GUI_VISIBLE, value_boolean(false)));
  CHECK(!presses_with(SIGN, PROP_INTERACTABLE, value_boolean(false)));
  CHECK(!presses_with(SIGN, PROP_BUTTON_ACTIVE, value_boolean(false)));
  CHECK(!presses_with(SIGN + 1, PROP_LAYER_ENABLED, value_boolean(false)));
  CHECK(!presses_with(SIGN + 1, PROP_GUI_MAX_DISTANCE, value_number(1)));
  CHECK(presses_with(SIGN + 1, PROP_GUI_MAX_DISTANCE, value_number(10)));
}

static void a_flood_is_thinned_and_hovering_leaves_room_for_clicks(void) {
  host_tick(scheduler_now() + 10);
  for (int i = 0; i < 1000; i++) is_heard(OWN, EVENT_GUI_MOUSE_ENTER, 0, 0);
  int heard = 0;
  for (int i = 0; i < 1000; i++) heard += presses(OWN);
  CHECK(heard == 120);
}

int main(void) {
  stage_open();
  add_buttons();
  page_open();
  RUN(only_a_button_that_the_player_has_is_pressed);
  RUN(only_a_buttons_own_events_are_fired);
  RUN(a_surface_must_be_shown_and_in_range);
  RUN(a_flood_is_thinned_and_hovering_leaves_room_for_clicks);
  stream_close(stream);
  streams_stop();
  while (players.count) player_leave(players.items[0]);
  return !host_close(&(Problem){0}) || check_summary();
}

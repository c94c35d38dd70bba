// What a hand-made message of the events channel can do, which is no more than a player or a tool could.
#include "../host/check.h"
#include "play/controls/hotbar.h"
#include "play/input.h"
#include "play/interact.h"
#include "play/starters.h"
#include "stage.h"

static Bytes message;

static bool send_message(void) {
  bool is_sound = page_sends(message.data, message.length);
  message.length = 0;
  return is_sound;
}

static void begin(void) {
  stream_close(stream);
  host_tick(scheduler_now() + 10);
  page_open();
}

static bool listen_to(Id instance, EventId event, bool begins) {
  bytes_put_byte(&message, ASK_LISTEN);
  bytes_put_byte(&message, begins);
  events_put_signal(&message, instance, (Signal){.event = event});
  return send_message();
}

// The ray runs along X, and starts that far from the part's centre.
static bool point(PointingKind kind, Id part, float x, float y) {
  bytes_put_byte(&message, ASK_POINT);
  bytes_put_byte(&message, (uint8_t)kind);
  bytes_put_varint(&message, part);
  bytes_put(&message, (Vec3[]){vec3_of(x, y, 0), vec3_of(x < 0 ? 1 : -1, 0, 0)}, 2 * sizeof(Vec3));
  return send_message();
}

static bool press(Id prompt, bool down) {
  bytes_put_byte(&message, ASK_PROMPT);
  bytes_put_varint(&message, prompt);
  bytes_put_byte(&message, down);
  return send_message();
}

static void a_click_needs_a_point_of_the_part_in_range(void) {
  begin();
  CHECK(point(POINTING_CLICK, NEAR, 9, 0) && point(POINTING_CLICK, NEAR, -9, 2.1F));
  CHECK(point(POINTING_CLICK, NEAR, NAN, 0) && point(POINTING_CLICK, NEAR, -1e30F, 0));
  Id others[] = {FAR, GHOSTLY, STORED, NEAR + 1, CLASS_WORKSPACE, 0, 999999};
  for (size_t i = 0; i < COUNT_OF(others); i++) CHECK(point(POINTING_CLICK, others[i], -9, 0));
  CHECK(fired[EVENT_MOUSE_CLICK] == 0);
  CHECK(point(POINTING_CLICK, NEAR, -9, 0));
  CHECK(fired[EVENT_MOUSE_CLICK] == 1 && last_source == NEAR + 1);
}

static bool send_remote(RemoteKind kind, Id remote, Value argument) {
  bytes_put_varint(&message, remote);
  bytes_put_varint(&message, 1);
  bytes_put_varint(&message, 1);
  record_put_value(&message, &argument);
  bool is_sound = page_sends_remote((uint8_t)kind, bytes_span(&message));
  message.length = 0;
  return is_sound;
}

static void a_page_reaches_only_the_remotes_and_instances_that_it_can_see(void) {
  begin();
  int64_t before = listener_count("Heard");
  Id targets[] = {REMOTE, FUNCTION, SECRET_REMOTE, SECRET_FUNCTION, BELL, 0, 999999};
  for (size_t i = 0; i < COUNT_OF(targets); i++)
    for (RemoteKind kind = 0; kind < REMOTE_KIND_COUNT; kind++)
      CHECK(send_remote(kind, targets[i], value_instance(STORED)));
  CHECK(listener_count("Heard") == before + 2 && listener_count("Leaked") == 0);
  CHECK(!send_remote(REMOTE_KIND_COUNT, REMOTE, NIL));
}

static void a_remote_is_no_reason_to_write_to_the_disk(void) {
  begin();
  const Instance *person = people_find(ana->editor.id);
  CHECK(stream_admit(stream, 1) && stream_admit(stream, 2) && send_remote(REMOTE_EVENT, REMOTE, NIL));
  streams_save();
  CHECK(instance_property(person, PROP_LAST_HANDLED).integer == 2);
  CHECK(stream_admit(stream, 3) && send_remote(REMOTE_EVENT, REMOTE, NIL));
  streams_save();
  CHECK(instance_property(person, PROP_LAST_HANDLED).integer == 2 && !stream_admit(stream, 3));
}

static void a_page_that_passes_the_limits_of_remotes_is_dropped(void) {
  static const char megabyte[1 << 20];
  begin();
  CHECK(!send_remote(REMOTE_EVENT, REMOTE, value_bytes(megabyte, sizeof megabyte)));
  int taken = 0;
  while (taken < 10000 && send_remote(REMOTE_EVENT, SECRET_REMOTE, NIL)) taken++;
  CHECK(taken == UNANSWERED_COST_LIMIT + TO_SERVER_RATE * REMOTE_BURST_SECONDS);
}

static void a_flood_of_clicks_is_thinned(void) {
  begin();
  for (int i = 0; i < 1000; i++) CHECK(point(POINTING_CLICK, NEAR, -9, 0));
  CHECK(press(LEVER + 1, true));
  CHECK(fired[EVENT_MOUSE_CLICK] == 240 && fired[EVENT_TRIGGERED] == 0);
}

static void the_server_looks_for_no_detector_itself(void) {
  begin();
  play_input(ana, &(Input){INPUT_AIM, .origin = vec3_of(20, 4, 0), .direction = vec3_of(1, 0, 0)});
  CHECK(fired[EVENT_MOUSE_HOVER_ENTER] == 0);
  CHECK(point(POINTING_HOVER, NEAR, -9, 0) && point(POINTING_HOVER, NEAR, -8, 0) && point(POINTING_HOVER, 0, 0, 0));
  CHECK(fired[EVENT_MOUSE_HOVER_ENTER] == 1 && fired[EVENT_MOUSE_HOVER_LEAVE] == 1);
}

static void a_prompt_needs_range_sight_and_the_hold(void) {
  begin();
  CHECK(press(FAR_LEVER + 1, true) && press(WALLED_LEVER + 1, true) && press(NEAR + 1, true));
  world_set_property(world_find(LEVER + 1), PROP_HOLD_DURATION, value_number(1));
  CHECK(press(LEVER + 1, true));
  host_tick(scheduler_now() + 0.9);
  CHECK(press(LEVER + 1, false) && press(LEVER + 1, true));
  host_tick(scheduler_now() + 0.9);
  CHECK(fired[EVENT_TRIGGERED] == 0);
  host_tick(scheduler_now() + 0.2);
  CHECK(fired[EVENT_TRIGGERED] == 1 && last_source == LEVER + 1);
}

static void a_page_hears_only_what_it_listens_to_and_may_see(void) {
  begin();
  CHECK(!ring(BELL, NIL));
  CHECK(listen_to(BELL, EVENT_EVENT, true) && listen_to(SECRET_BELL, EVENT_EVENT, true));
  CHECK(ring(BELL, value_instance(NEAR)));
  CHECK(!ring(BELL, value_instance(STORED)) && !ring(SECRET_BELL, NIL));
  Value arguments[] = {NIL, value_instance(STORED)};
  signal_fire((Signal){BELL, EVENT_EVENT, NULL}, arguments, 2);
  CHECK(page_is_sent((uint8_t[]){EVENT_EVENT, 0, 2, VALUE_NIL, VALUE_NIL}, 5));
  CHECK(listen_to(BELL, EVENT_EVENT, false));
  CHECK(!ring(BELL, NIL));
}

static void listening_is_bounded(void) {
  begin();
  CHECK(!listen_to(BELL, EVENT_INVOKED, true) && !listen_to(BELL, EVENT_RECEIVED, true));
  for (Id id = 1; id <= RELAYED_LIMIT; id++) CHECK(listen_to(id, EVENT_TOUCHED, true));
  CHECK(listen_to(1, EVENT_TOUCHED, true) && !listen_to(1, EVENT_TOUCH_ENDED, true));
  CHECK(listen_to(1, EVENT_TOUCHED, false) && listen_to(1, EVENT_TOUCH_ENDED, true));
}

static void one_message_changes_only_so_many_subscriptions(void) {
  begin();
  bytes_put_byte(&message, ASK_LISTEN);
  for (int i = 0; i < 1000000; i++) {
    bytes_put_byte(&message, i % 2);
    events_put_signal(&message, BELL, (Signal){.event = EVENT_EVENT});
  }
  CHECK(!send_message());
}

static void a_page_that_is_sent_nothing_has_no_growing_backlog(void) {
  static const char filling[10000];
  begin();
  CHECK(listen_to(BELL, EVENT_EVENT, true));
  Value text = value_bytes(filling, sizeof filling);
  for (int i = 0; i < 1000; i++) signal_fire((Signal){BELL, EVENT_EVENT, NULL}, &text, 1);
  stream_put(stream, &message, 100 << 20);
  size_t length = message.length;
  message.length = 0;
  CHECK(length > 1000000 && length < 1100000);
}

static void time_that_only_passes_is_no_news(void) {
  begin();
  for (int i = 0; i < 1000; i++) {
    host_tick(scheduler_now() + 0.37);
    CHECK(!stream_has_news(stream));
  }
}

static bool is_sent_reason(const char *reason) {
  ladder_suspend(reason);
  return stream_has_news(stream) && page_is_sent(reason ? reason : "", reason ? strlen(reason) : 1);
}

static void a_suspension_is_news(void) {
  begin();
  CHECK(is_sent_reason("The disk is full") && is_sent_reason("The disk is slow") && is_sent_reason(NULL));
}

static bool do_deed(int kind, Id tool, float target) {
  bytes_put_byte(&message, ASK_DEED);
  bytes_put_byte(&message, (uint8_t)kind);
  bytes_put_varint(&message, tool);
  bytes_put(&message, (Vec3[]){vec3_of(target, 0, 0)}, sizeof(Vec3));
  return send_message();
}

static void a_page_uses_only_its_players_own_tools(void) {
  enum { OWN = 5100, LYING, HIDDEN };
  begin();
  Instance *own = add(OWN, CLASS_HELD_TOOL, starters_backpack(ana->instance));
  world_set_property(own, PROP_REQUIRES_HANDLE, value_boolean(false));
  add(LYING, CLASS_HELD_TOOL, world_service(CLASS_WORKSPACE));
  add(HIDDEN, CLASS_HELD_TOOL, world_service(CLASS_SERVER_STORAGE));
  Id others[] = {LYING, HIDDEN, NEAR, ana->character, CLASS_WORKSPACE, 999999};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    for (int kind = DEED_EQUIP; kind <= DEED_DROP; kind++) CHECK(do_deed(kind, others[i], 0) && !hotbar_in_hand(ana));
  const Instance *humanoid = instance_find_child_of_class(world_find(ana->character), CLASS_HUMANOID);
  CHECK(do_deed(DEED_ACTIVATE, OWN, 5) && do_deed(DEED_EQUIP, OWN, 0) && do_deed(DEED_ACTIVATE, OWN, NAN));
  CHECK(hotbar_in_hand(ana) == own && instance_property(humanoid, PROP_TARGET_POINT).vector.x == 0);
  for (int i = 1; i <= 1000; i++) do_deed(DEED_ACTIVATE, OWN, (float)i);
  float last_taken = instance_property(humanoid, PROP_TARGET_POINT).vector.x;
  CHECK(last_taken > 50 && last_taken <= 120);
  CHECK(!do_deed(DEED_DIE + 1, OWN, 0));
}

int main(void) {
  stage_open();
  RUN(a_click_needs_a_point_of_the_part_in_range);
  RUN(a_flood_of_clicks_is_thinned);
  RUN(a_page_reaches_only_the_remotes_and_instances_that_it_can_see);
  RUN(a_remote_is_no_reason_to_write_to_the_disk);
  RUN(a_page_that_passes_the_limits_of_remotes_is_dropped);
  RUN(the_server_looks_for_no_detector_itself);
  RUN(a_prompt_needs_range_sight_and_the_hold);
  RUN(a_page_hears_only_what_it_listens_to_and_may_see);
  RUN(listening_is_bounded);
  RUN(one_message_changes_only_so_many_subscriptions);
  RUN(a_page_that_is_sent_nothing_has_no_growing_backlog);
  RUN(time_that_only_passes_is_no_news);
  RUN(a_suspension_is_news);
  RUN(a_page_uses_only_its_players_own_tools);
  stream_close(stream);
  streams_stop();
  player_leave(ana);
  bytes_free(&message);
  return !host_close(&(Problem){0}) || check_summary();
}

#include "play/controls/controls.h"
#include "play/controls/held.h"
#include "play/player_state.h"

Screen controls_screen = {.viewport = {{{1280, 720}}, 1, 0}, .inset = 58};

// A script may look for the Camera among the workspace's children, so it is there before the first one runs.
static void started(Process *process) {
  if (process_is_local(process)) camera_of(player_of(process));
}

static void stopped(Process *process) {
  if (!process_is_local(process)) return;
  bindings_remove_made_by(player_of(process), process);
  camera_release(player_of(process), process);
}

static const ProcessWatcher watcher = {.started = started, .stopped = stopped};

static void observe(const Change *change) {
  if (change->instance->class == CLASS_CAMERA)
    camera_observe(change);
  else
    held_observe(change);
}

void controls_open(void) {
  world_observe_for(observe, ROUTINE_POSE | ROUTINE_PROPERTY | ROUTINE_PARENT | ROUTINE_PRESENCE);
  process_watch(&watcher);
}

void controls_close(void) {
  process_unwatch(&watcher);
  world_unobserve(observe);
  held_close();
  camera_close();
}

void controls_tick(double now) {
  held_tick(now);
  camera_tick(now);
}

double controls_next_work(void) { return fmin(held_next_work(), camera_next_work()); }

void controls_take_screen(Player *player) {
  camera_resize(player, controls_screen.viewport);
  Devices *devices = &player->state->controls.devices;
  devices->is_touch = controls_screen.is_touch;
  if (!devices->offers) devices->last_type = devices->is_touch ? TYPE_TOUCH : TYPE_KEYBOARD;
}

void controls_leave(Player *player) {
  camera_leave(player);
  user_input_leave(player);
}

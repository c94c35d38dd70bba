#include "play/handles.h"
#include "play/drag.h"
#include "play/player_state.h"
#include "process/signal.h"

// Returns the Handles or ArcHandles with that id, if one of the player's tools is showing them.
static Instance *shown_handles(const Player *player, Id id) {
  Instance *handles = world_find(id);
  if (!handles || (handles->class != CLASS_HANDLES && handles->class != CLASS_ARC_HANDLES)) return NULL;
  array_each (tool, &player->tools)
    if (instance_is_within(handles, (*tool)->gui)) return handles;
  return NULL;
}

static void fire_handle(const Player *player, EventId of_handles, EventId of_arcs, const double *amount) {
  const Instance *handles = shown_handles(player, player->state->handles);
  if (!handles) return;
  bool is_arc = handles->class == CLASS_ARC_HANDLES;
  Value arguments[] = {value_enum(is_arc ? ENUM_AXIS : ENUM_NORMAL_ID, player->state->handle),
                       value_number(amount ? *amount : 0)};
  signal_fire(signal_of(handles, is_arc ? of_arcs : of_handles), arguments, amount ? 2 : 1);
}

void handles_release(Player *player) {
  drag_release(player);
  fire_handle(player, EVENT_HANDLE_UP, EVENT_ARC_UP, NULL);
  player->state->handles = 0;
}

bool handles_offer(const Instance *handles, int64_t handle) {
  int64_t present = instance_property(handles, handles->class == CLASS_HANDLES ? PROP_FACES : PROP_AXES).integer;
  return instance_is_on(handles, PROP_VISIBLE) && instance_referent(handles, PROP_ADORNEE) && handle >= 0 &&
         handle <= FACE_FRONT && (present >> handle & 1);
}

void handles_press(Player *player, Id id, int64_t handle) {
  const Instance *handles = shown_handles(player, id);
  if (!handles || !handles_offer(handles, handle)) return;
  handles_release(player);
  player->state->handles = id;
  player->state->handle = (int)handle;
  fire_handle(player, EVENT_HANDLE_DOWN, EVENT_ARC_DOWN, NULL);
}

void handles_drag(const Player *player, double amount) {
  fire_handle(player, EVENT_HANDLE_DRAG, EVENT_ARC_DRAG, &amount);
}

bool handles_are_held(const Player *player) {
  return shown_handles(player, player->state->handles) != NULL || drag_is_captured(player);
}

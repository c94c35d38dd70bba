#include "play/drag.h"
#include "play/player_state.h"
#include "play/tool.h"
#include "process/signal.h"

// Returns NULL unless that is the Mouse of one of the player's running tools.
static const Instance *running_mouse(const Player *player, Id id) {
  array_each (tool, &player->tools)
    if (id && instance_id((*tool)->play) == id) return (*tool)->play;
  return NULL;
}

static bool has_pointer(const Program *program) {
  return tool_is_listed(program) && strcmp(program->group, "pointer") == 0;
}

// A tool that starts by itself and runs beside the tool in hand leaves the say to that one.
static bool selects_in_hand(const Player *player) {
  array_each (tool, &player->tools) {
    const Program *program = (*tool)->program;
    if (program->selects && (!program->enabled || has_pointer(program))) return true;
  }
  return false;
}

static bool listens_in_hand(const Player *player) {
  array_each (tool, &player->tools) {
    const Program *program = (*tool)->program;
    if (tool_is_listed(program) && !program->enabled && (has_pointer(program) || (*tool)->play)) return true;
  }
  return false;
}

bool drag_is_picking(const Player *player) { return running_mouse(player, player->state->picking_mouse) != NULL; }

bool drag_mouse_selects(const Player *player, const Instance *mouse) {
  return player->state->picking_mouse != mouse->id;
}

void drag_set_mouse_selects(Player *player, const Instance *mouse, bool selects) {
  if (selects != drag_mouse_selects(player, mouse)) player->state->picking_mouse = selects ? 0 : mouse->id;
}

bool drag_selects(const Player *player) {
  if (drag_is_picking(player)) return false;
  return selects_in_hand(player) || (tools_select(player) && !tools_hold_pointer(player) && !hotbar_in_hand(player));
}

PointerUse drag_pointer_use(const Player *player) {
  if (drag_is_captured(player)) return USE_CAPTURED;
  if (drag_is_picking(player)) return USE_LOOK;
  if (selects_in_hand(player)) return USE_BOX;
  if (listens_in_hand(player)) return USE_HOLD;
  if (hotbar_in_hand(player)) return USE_WIELD;
  if (drag_selects(player)) return USE_SELECT;
  return user_input_hears_buttons(player) ? USE_PLAY : USE_LOOK;
}

void drag_offer(Player *player, bool by_touch) {
  if (drag_is_captured(player)) return;
  player->state->offers_drag = true;
  Value argument = value_boolean(by_touch);
  array_each (tool, &player->tools)
    if ((*tool)->play) signal_fire(signal_of((*tool)->play, EVENT_DRAG_BEGAN), &argument, 1);
}

bool drag_capture(Player *player, const Instance *mouse) {
  if (player->state->offers_drag) player->state->handles = mouse->id;
  player->state->offers_drag = false;
  return player->state->handles == mouse->id;
}

bool drag_is_captured(const Player *player) { return running_mouse(player, player->state->handles) != NULL; }

void drag_release(Player *player) {
  const Instance *mouse = running_mouse(player, player->state->handles);
  if (!mouse) return;
  signal_fire(signal_of(mouse, EVENT_DRAG_ENDED), NULL, 0);
  player->state->handles = 0;
}

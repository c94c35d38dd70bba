// What this layer's modules keep for each player. No other layer includes this.
#pragma once
#include "play/body.h"
#include "play/controls/state.h"
#include "play/dragging.h"
#include "play/interact.h"
#include "play/keys.h"
#include "play/pack_state.h"

struct PlayerState {
  char *kick_reason; // set once the player is to be kicked at the next tick

  unsigned dirty;
  uint64_t draft_versions; // the sum of the versions of the tools' drafts, at the last player_take_dirty

  bool has_aimed, buttons[2], keys[KEY_CODE_LIMIT];
  Vec3 aim_origin, aim_direction;
  Id handles;       // the Handles or ArcHandles being dragged, or the Mouse that has captured the drag
  int handle;       // which NormalId or Axis of those
  bool offers_drag; // the last input began a drag, which no tool has captured yet
  Id picking_mouse; // the Mouse whose Selects is false
  Id hovered;       // the ClickDetector under the pointer
  Hold hold;
  Dragging dragging;
  double quiet_until[2]; // by undo and redo: when the player may next be told that there is nothing to step to

  unsigned hidden_core; // see gui/gui.h
  Allowance gui_events;

  Map selected;
  bool selection_is_stale;
  bool tools_switched; // ToolsEnabled changed, and the tools have yet to follow
  PackStates pack_states;
  struct Kept *kept; // NULL until kept_for has looked it up
  Controls controls;
  bool has_spawned; // since joining
  Body body;
  Allowance chats, heard, outputs, refusals, boxes, sends, escapes, interactions;
};

// What the modules of this folder keep for each player.
#pragma once
#include "play/controls/bindings.h"
#include "play/controls/camera.h"
#include "play/controls/hotbar.h"
#include "play/controls/user_input.h"

typedef struct {
  Id slots[HOTBAR_SLOTS];
  bool is_predicting; // in a page: the server has yet to answer an equip
  Id predicted;       // the Tool that it asked for, or 0
  double next_pick_up;
  Allowance deeds;

  Viewpoint viewpoint;
  Devices devices;
  Bindings bindings;
} Controls;

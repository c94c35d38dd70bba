// Dragging Handles and ArcHandles. A player can drag only those that the player's own tools are showing.
#pragma once
#include "play/player.h"

// Whether the Handles or ArcHandles show that NormalId or Axis.
bool handles_offer(const Instance *handles, int64_t handle);

// Each fires the matching event of the handles. A press first releases whatever was held.
void handles_press(Player *player, Id id, int64_t handle);
void handles_drag(const Player *player, double amount);
// These two also count a drag that a tool has captured.
void handles_release(Player *player);
bool handles_are_held(const Player *player);

// Presses on the world itself: whether a click selects, and who gets a drag. A tool that captures a drag holds it as it
// would a handle, so whatever ends a handle's drag ends this one too.
#pragma once
#include "play/player.h"

// What the left button or a finger is for. It mirrors `PointerUse` in client/wire/runtime.ts.
typedef enum {
  USE_LOOK,     // a drag turns the camera
  USE_SELECT,   // likewise, but a click selects, and a box can be asked for
  USE_BOX,      // a click selects, and a drag draws a box
  USE_HOLD,     // a tool hears the button at once
  USE_CAPTURED, // a tool has the drag
  USE_WIELD,    // the button activates a held Tool, and scripts hear both buttons at once
  USE_PLAY,     // LocalScripts hear both buttons at once, and a drag still turns the camera
} PointerUse;

PointerUse drag_pointer_use(const Player *player);
// Whether clicks and boxes change the selection now.
bool drag_selects(const Player *player);
// Whether a running tool has set its Mouse's Selects to false.
bool drag_is_picking(const Player *player);
bool drag_mouse_selects(const Player *player, const Instance *mouse);
void drag_set_mouse_selects(Player *player, const Instance *mouse, bool selects);

// Fires DragBegan. The drag can be captured until the player's next input.
void drag_offer(Player *player, bool by_touch);
// Returns false if no drag is on offer, or another Mouse has taken it.
bool drag_capture(Player *player, const Instance *mouse);
bool drag_is_captured(const Player *player);
// Fires DragEnded, if a tool has the drag.
void drag_release(Player *player);

// What a player does. Sockets and specs both come through play_input. It mirrors `Input` in client/wire/messages.ts,
// except console, download and upload, which are not game input.
#pragma once
#include "play/player.h"

typedef enum {
  INPUT_AIM,          // origin, direction, value (a Vector3 that holds the pixel; or nil)
  INPUT_BUTTON,       // number (1 or 2), down
  INPUT_KEY,          // text, down
  INPUT_TOOL,         // text (its name), down (whether it is to run)
  INPUT_PRESS,        // id, number (a NormalId or an Axis)
  INPUT_DRAG,         // amount
  INPUT_RELEASE,      //
  INPUT_GRAB,         // down (whether by a finger)
  INPUT_BOX,          // origin, corners
  INPUT_NUDGE,        // direction
  INPUT_FIELD,        // id (the window), text (the field's name), value
  INPUT_CLOSE,        // id
  INPUT_UNDO,         //
  INPUT_REDO,         //
  INPUT_MOVE,         // origin (the position), amount (yaw), down (flying), number (epoch)
  INPUT_GET_OUT,      //
  INPUT_DRIVE,        // direction (X steers to the right, and -Z is the throttle)
  INPUT_GET_UP,       //
  INPUT_LEAN,         // direction (in which the character walks against a loose part)
  INPUT_PROMPT,       // id, down
  INPUT_GUI,          // text (the action), id, number, value: see gui/gui.c
  INPUT_CHAT,         // text
  INPUT_TRUST,        // number (a UserId), down
  INPUT_EQUIP,        // id (a Tool of the hotbar)
  INPUT_DROP,         //
  INPUT_TURN,         // direction (the pixels by which a drag or a locked mouse has moved)
  INPUT_WHEEL,        // down (whether forward)
  INPUT_JUMP,         //
  INPUT_TOUCH_SCREEN, // down (whether the player has one); only specs send it
  INPUT_FRAME,        // amount (seconds since the last frame)
} InputKind;

typedef struct {
  InputKind kind;
  bool down;
  int64_t number;
  double amount;
  Id id;
  const char *text; // not NULL where the kind has one
  Vec3 origin, direction, corners[4];
  Value value; // nil, a boolean, a number, a text, a Vector3, or a table that lists three texts
} Input;

// Applies the input, and trusts none of it: NaN, stale ids, unknown names and other players' handles are ignored.
// Handlers are only queued. Call scheduler_settle before the next input, so that they see the pointer as it was.
void play_input(Player *player, const Input *input);

// A player's keys and pointer, as scripts hear of them. Each is offered to the bound actions first, which may sink it.
#pragma once
#include "play/player.h"

// The values of Enum.UserInputType and Enum.UserInputState.
enum { TYPE_BUTTON_1, TYPE_BUTTON_2, TYPE_WHEEL = 3, TYPE_MOVEMENT, TYPE_TOUCH = 7, TYPE_KEYBOARD };
enum { STATE_BEGIN, STATE_CHANGE, STATE_END };

typedef struct {
  int type, state;
  int key;    // an Enum.KeyCode value, or 0
  Vec3 delta; // pixels; Z is 1 or -1 for a wheel
} UserInput;

// Does what the input does by itself, unless it `is_sunk`. Returns whether the game has processed it.
typedef bool (*InputEffect)(Player *player, const UserInput *input, bool is_sunk);

typedef struct {
  bool is_touch;      // The player has a touch screen, and no mouse.
  int last_type;      // of the last input
  Vec2 position;      // of the pointer, in pixels
  Vec2 moved, delta;  // by how much the mouse has turned the camera: in this frame so far, and in the last one
  int mouse_behavior; // an Enum.MouseBehavior value
  bool hides_pointer;
  Id mouse, lent_mouse;

  // The last input that was offered.
  UserInput offered;
  InputEffect effect; // NULL once it has run
  int64_t offers;     // how many there have been
  bool is_sunk;
} Devices;

// An InputObject, which is a plain table, as a temporary.
Value user_input_object(const Player *player, const UserInput *input);
// Fires an event of UserInputService for that player alone.
void user_input_fire(const Player *player, EventId event, const Value *arguments, int count);
// Offers the input to the player's actions, then runs `effect`, and then fires UserInputService's event. With no
// actions, the effect runs at once.
void user_input_offer(Player *player, UserInput input, InputEffect effect);
// Leaves out the actions, for input that the host has taken or that no pack may take.
void user_input_announce(Player *player, UserInput input, bool is_processed);
// An action calls this to sink the offer of that number, or to give it back. Returns false if nothing changed.
bool user_input_sink(Player *player, int64_t offer, bool is_sunk);
// Whether a LocalScript listens to the mouse's buttons, so that it must hear of a press before the release.
bool user_input_hears_buttons(const Player *player);

// The Mouse that the player's LocalScripts share.
Instance *user_input_mouse(Player *player);
// A new Mouse, for the Tool that the player has taken in hand. As in Roblox, its connections end when it is taken back,
// so that a script can connect anew at each Equipped.
Instance *user_input_lend_mouse(Player *player);
void user_input_take_back_mouse(Player *player);
// Fires the event on those two, and on the building tools' own. `argument` may be NULL.
void user_input_fire_mouse(const Player *player, EventId event, const Value *argument);

const Devices *user_input_devices(const Player *player);
// These are for the running LocalScript. Freeing undoes both.
void user_input_set_mouse_behavior(Player *player, int behavior);
void user_input_hide_pointer(Player *player, bool hides);
void user_input_free_mouse(Player *player);

void user_input_end_frame(Player *player);
void user_input_leave(Player *player);

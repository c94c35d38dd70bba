// What a player does with Tools: equipping, activating, dropping and picking up. A page shows the first two at once,
// and reports each deed. The server checks it and does it.
#pragma once
#include "play/player.h"

enum { HOTBAR_SLOTS = 100, HOTBAR_KEYS = 10 };

// The last is a LocalScript's, which as in Roblox can kill its own character, if the player's moves are not checked.
typedef enum { DEED_EQUIP, DEED_ACTIVATE, DEED_DEACTIVATE, DEED_DROP, DEED_DIE } DeedKind;

typedef struct {
  DeedKind kind;
  Id tool;     // 0 with DEED_EQUIP empties the hand
  Vec3 target; // where the player points
} Deed;

// A page sets this, to pass on what its player does.
extern void (*hotbar_reporter)(const Deed *deed);
// Trusts none of the deed. Returns whether it was done.
bool hotbar_do(Player *player, const Deed *deed);

// Has the page hold that Tool, or none, whatever older news comes from the server, until the prediction ends.
void hotbar_keep_prediction(void);
// Takes the server's word for what the page's player holds, once every DEED_EQUIP has been answered.
void hotbar_end_prediction(Player *player, Id tool);

// Grows whenever a Tool in the game changes.
extern uint64_t hotbar_changes;
// The player's Tools, as HOTBAR_SLOTS ids. Each keeps its slot for as long as the player has it, and a free slot is 0.
const Id *hotbar_slots(Player *player);

// The player of this side whose character that is, or NULL.
Player *hotbar_player_of(const Instance *character);
// The Tool in the player's character, or NULL.
Instance *hotbar_in_hand(const Player *player);
// Moves the Tools of the player's character to the Backpack, except `kept`, which may be NULL.
void hotbar_put_away(Player *player, const Instance *kept);

// These take the player's input. Choosing the Tool that is in hand puts it away. A key returns whether it was used.
void hotbar_choose(Player *player, Id tool);
void hotbar_drop(Player *player);
bool hotbar_key(Player *player, int code);
void hotbar_click(Player *player, bool down);
// Does the same for a script, which ManualActivationOnly does not stop.
void hotbar_activate(Player *player, const Instance *tool, bool down);

// As in Roblox, the server follows a LocalScript that moves one of its player's Tools into the hand, or from there to
// the Backpack or the workspace. Returns whether this was such a move, and is done.
bool hotbar_take_move(Player *player, const Instance *instance, const Instance *parent);

// The player's character has touched the part, which may be the Handle of a Tool that lies in the workspace.
void hotbar_touch(Player *player, const Instance *part);

// The keys and mouse buttons that a player is holding.
#pragma once
#include "play/player.h"

enum { KEY_CODE_LIMIT = 512 };

// The value of the Enum.KeyCode with that name, or 0 if there is none below KEY_CODE_LIMIT.
int key_code(const char *name);
bool player_holds_key(const Player *player, int code);
// For a modifier, which has a key on each side. The keys are given by name.
bool player_holds_either(const Player *player, const char *left_key, const char *right_key);
// The buttons are 1 and 2.
bool player_holds_button(const Player *player, int button);

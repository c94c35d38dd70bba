#include "play/keys.h"
#include "play/player_state.h"

int key_code(const char *name) {
  const EnumItem *item = enum_item_named(ENUM_KEY_CODE, name);
  return item && item->value < KEY_CODE_LIMIT ? item->value : 0;
}

bool player_holds_key(const Player *player, int code) { return code < KEY_CODE_LIMIT && player->state->keys[code]; }

bool player_holds_button(const Player *player, int button) {
  return (button == 1 || button == 2) && player->state->buttons[button - 1];
}

bool player_holds_either(const Player *player, const char *left_key, const char *right_key) {
  return player_holds_key(player, key_code(left_key)) || player_holds_key(player, key_code(right_key));
}

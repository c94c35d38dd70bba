// A profile is what a page is told about its own player: the name, the personal link and, for an admin, the secrets of
// the world's links. The player can change the first two.
#pragma once
#include "play/player.h"

// Sends the profile. Call it when any of that has changed.
void profile_send(Player *player);
// Renames a person, who may be away, and tells everyone.
bool profile_rename(Instance *person, const char *name, Problem *problem);

// These handle a page's requests, and answer each with a profile.
void profile_ask_rename(Player *player, const char *name);
void profile_replace_link(Player *player);

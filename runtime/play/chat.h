// What players say to each other.
#pragma once
#include "play/player.h"

// Sends the line to everyone and fires Chatted, or tells the speaker why it was not sent.
void chat_input(Player *player, const char *text);

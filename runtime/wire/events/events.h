// The events channel carries what a tool can see or do besides instances' fields, commits and packs: its player's
// standing, the time, the signals that the server fires, clicks, prompts and remotes.
#pragma once
#include "play/player.h"

// In a page: asks the server for the selection as a file.
void events_ask_download(void);
// On the server: answers that. The entry point sets this.
extern void (*events_download)(Player *player);

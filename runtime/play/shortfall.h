// Tells whoever runs a Roblox game of something that it uses, and that does less here than in Roblox.
#pragma once
#include "world/world.h"

// Logs the text, unless a notice with the same subject has been given since the program started. In a page it is the
// output of the running script. Returns whether it was new.
bool shortfall_tell(const char *subject, const char *text);
// Gives a notice for each class of inert instance that enters the game.
void shortfall_observe(const Change *change);

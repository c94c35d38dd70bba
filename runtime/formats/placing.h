// A player's model files: those dropped into the page, and those downloaded from it.
#pragma once
#include "formats/import.h"
#include "play/player.h"

// Places the file where the player points, as one request through the ladder. On failure it fills `refusal`.
bool placing_upload(Player *player, Reader file, Import *import, Refusal *refusal);
// Appends the player's selection as a .rbxmx, without scripts.
bool placing_download(const Player *player, Bytes *file, Problem *problem);

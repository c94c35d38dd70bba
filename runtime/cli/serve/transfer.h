// Downloads and uploads from the page, as NetOptions wants them.
#pragma once
#include "play/player.h"

void transfer_download(Player *player);
void transfer_upload(Player *player, const char *name, const uint8_t *bytes, size_t length);

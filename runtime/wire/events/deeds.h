// What a player does with held Tools, on the events channel. The page shows an equip at once. The server then says how
// many equips it has read, and what the player holds, and the page goes by that once none is unanswered.
#pragma once
#include "wire/channel.h"

// What the server keeps for one page. It starts zeroed.
typedef struct {
  uint64_t equips_read;
  bool is_answered; // A new link is answered too, as the last one may have lost an equip.
} DeedCounts;

// The server's half. Reading fails only for malformed bytes.
bool deeds_read(DeedCounts *counts, Player *player, Reader *in);
bool deeds_have_news(const DeedCounts *counts);
void deeds_put(DeedCounts *counts, const Player *player, Bytes *out);

// The page's half.
void deeds_open_link(void);
void deeds_read_news(Reader *in);

#include "play/settings.h"

double chat_lines_per_second = 1, sends_per_second = 60, speed_tolerance = 1.25;
double clipboard_megabytes = 8, away_hours = 24, away_megabytes = 256;
double saved_items_per_player = 500, saved_mb_per_player = 32, saved_mb_per_world = 512, data_store_mb = 128;
double editor_for_everyone = 0;

const Setting play_settings[] = {
    {"chat_lines_per_second", &chat_lines_per_second, 0.01, 1000, "How fast a player may chat, after a burst of 8."},
    {"sends_per_second", &sends_per_second, 1, 10000, "How often a player's tools may call tool:Send."},
    {"speed_tolerance", &speed_tolerance, 1, 1000, "A move is refused past this multiple of the character's speed."},
    {"clipboard_megabytes", &clipboard_megabytes, 0, 1024, "Memory for a player's clipboard; 1 holds 4,096 parts."},
    {"away_hours", &away_hours, 0, 1e5,
     "How long undo, the clipboard, the tool and the place are kept for a player who has left."},
    {"away_megabytes", &away_megabytes, 0, 1e6,
     "Memory for all that is so kept. Whoever left first is forgotten first."},
    {"saved_items_per_player", &saved_items_per_player, 0, 2000,
     "Items, such as the Library's builds, that one pack's tools may save for a player."},
    {"saved_mb_per_player", &saved_mb_per_player, 0, 4096, "Megabytes of those. 1 holds about 10,000 parts."},
    {"saved_mb_per_world", &saved_mb_per_world, 0, 1e6, "Megabytes of all players' saved items. They take memory too."},
    {"data_store_mb", &data_store_mb, 0, 1e6, "Megabytes in one pack's DataStores. They take memory too."},
    {"editor_for_everyone", &editor_for_everyone, 0, 1,
     "Whether every player may write tools in the page, as in a class. Admins always may."},
    {0},
};

// The operator's settings for this layer. play_settings describes each.
#pragma once
#include "base/setting.h"

extern double saved_items_per_player, saved_mb_per_player, saved_mb_per_world, data_store_mb;
extern double editor_for_everyone;
extern const Setting play_settings[];
extern double chat_lines_per_second, sends_per_second, speed_tolerance, clipboard_megabytes, away_hours, away_megabytes;

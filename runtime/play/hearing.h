// What one player hears at this moment. A page plays it, and a spec can ask for it.
#pragma once
#include "play/sounds.h"

enum { MOST_HEARD = 32 };

typedef struct {
  Playback *playback;
  Text *sound_id;
  float gain; // after its groups and its distance
  bool has_place;
  Vec3 place;
} Heard;

// Lists the loudest sounds for a player whose ears are at that point, loudest first, and returns how many there are.
size_t hearing_list(UserId listener, Vec3 ears, Heard heard[MOST_HEARD]);

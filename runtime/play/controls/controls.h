// What the rest of this layer calls for held Tools, the camera and bound actions.
#pragma once
#include "play/controls/camera.h"

typedef struct {
  Viewport viewport;
  float inset; // see gui_inset
  bool is_touch;
} Screen;

// What a player who joins is taken to have. A page sets it, so that its first LocalScript reads the truth.
extern Screen controls_screen;

void controls_open(void);
void controls_close(void);
void controls_tick(double now);
double controls_next_work(void);
// Gives the player `controls_screen`: on joining, and when that has changed.
void controls_take_screen(Player *player);
// Call it once the player's tools have stopped.
void controls_leave(Player *player);

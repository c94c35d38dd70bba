// The events of GuiObjects. All reach the player's own LocalScripts. A button's also reach the server's scripts, if the
// server agrees that the player could have pressed it.
#pragma once
#include "play/player.h"

typedef struct {
  EventId id;
  float x, y; // on the screen, with the inset, or on a billboard or surface. For FocusLost, `x` is 1 after Enter
  int device; // a value of Enum.UserInputType
} GuiEvent;

// A page sets this, to pass on a button's events.
extern void (*gui_reporter)(Id button, const GuiEvent *event);

void gui_fire(Player *player, const Instance *object, const GuiEvent *event);
// Takes a page's report, and trusts none of it.
void gui_receive(Player *player, Id button, const GuiEvent *event);

// NULL if the layer is where the player is shown it, on that side of world/local.h; else words to follow its name. The
// character may be `slack` studs beyond its MaxDistance. Enabled does not count.
const char *gui_why_unshown(const Player *player, const Instance *layer, UserId side, float slack);

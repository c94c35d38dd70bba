// Roblox's GUI. The Lua files of this folder lay it out and decide what a pointer does, for a page and a spec alike.
// A `viewer` is the player whose screen and side count, or NULL for the server.
#pragma once
#include "play/input.h"

// What play/ calls. Nothing here costs anything until a GUI is first laid out.
void gui_open(void);
void gui_close(void);
void gui_tick(double now);
double gui_next_work(void);
// Takes an INPUT_GUI.
void gui_input(Player *player, const Input *input);

// The height of the host's bar, in pixels, which ScreenGuis start below.
float gui_inset(void);
// The whole screen, with the inset.
Vec2 gui_screen_size(const Player *viewer);
// The viewer for whom the running script reads the instance: its own player, or in a spec the one who alone has it.
Player *gui_viewer(const Instance *instance);
// Reads a property that is PROPERTY_LAID_OUT.
Value gui_read(Player *viewer, const Instance *instance, PropertyId property);
// From now on, that property's signal fires for the viewer in each tick in which it has changed.
void gui_watch(Player *viewer, const Instance *instance, PropertyId property);

void gui_set_focus(Player *player, const Instance *box, bool has_focus, bool is_entered);
// The TextBox that the player is typing in, or NULL.
Instance *gui_focus(Player *player);

// A bit for each Enum.CoreGuiType that the player's LocalScripts have switched off. They come back when their pack
// stops.
unsigned gui_hidden_core(const Player *player);
void gui_hide_core(Player *player, unsigned hidden);
void gui_notify(Player *player, const char *title, const char *text, const char *icon, double seconds);

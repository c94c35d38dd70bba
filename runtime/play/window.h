// Windows: lists of typed fields that a tool or a service shows to one player.
#pragma once
#include "base/map.h"
#include "play/player.h"
#include "play/widget.h"

typedef struct Window {
  Instance *instance; // its id is the window's
  Player *player;
  Process *process; // a tool or a service
  Text *title;
  size_t count;
  Widget *widgets;
  Map pictures;      // those that the page has: how many instances each was taken from, by the id of its root
  uint64_t previews; // look_digest_previews, when the player was last told
} Window;

enum { WINDOWS_PER_PROCESS = 8 };

// Opens an empty window, which the current process pays for. Destroying its instance closes it.
Window *window_open(Player *player, Text *title, Problem *problem);
// Returns NULL once the window is closed.
Window *window_find(Id id);
void window_set_title(Window *window, Text *title);
// Copies the widgets. In a tool's window, a remembered one takes the value that the player last gave it, if that still
// fits.
void window_set_widgets(Window *window, const Widget *widgets, size_t count);
Widget *window_widget(const Window *window, const Text *name);
// The newest of the tool's windows that has such a field, or NULL.
Window *window_with(const Process *tool, const Text *name);
// `value` comes from form_convert or form_read. It clears the field's error.
void window_set_value(Window *window, Widget *widget, Value value);
void window_set_error(Window *window, Widget *widget, Text *error);

// A remembered value is an attribute of the player's Person, named "pack/tool/field". One that cannot be remembered, or
// that the Person has no room for, is left out. In a page, the hook passes each on to the server.
bool window_can_remember(const Text *name, const Value *value);
void window_remember(const Player *player, Text *name, Value value);
extern void (*window_on_remembered)(Text *name);

// Sets a field to what the player typed and fires Edited, or shows at the field why it cannot.
void window_input(Player *player, Id window, const char *name, Value typed);
// Handles the player's closing of a window. If it is a tool's, and nothing listens to Closed, the tool stops.
void window_dismiss(Player *player, Id window);
// Closes the player's windows of that process. With NULL it closes all, and fires Closed, as the player is leaving.
void window_close_all(Player *player, const Process *process);
// Frees a window when its instance is destroyed.
void window_observe(const Change *change);

// A player's running tools: turning them on and off, passing input to them, and passing on what they say.
#pragma once
#include "play/player.h"

// A LocalScript is a tool too, but is not listed in the top bar.
static inline bool tool_is_listed(const Program *program) { return program->kind == PROGRAM_TOOL && program->path; }
// Returns the tool's Mouse, which is made when it is first asked for.
Instance *tool_mouse(Process *process);

enum { SEND_VALUES_LIMIT = 32 };

// Fires Received in the services of the tool's pack. The first argument is the Player, and the others are temporaries,
// in which instances that only the tool can see become nil. Returns false if the player has sent too much.
bool tool_send(Process *process, Value *arguments, int count);
// How many messages a player may send at once. A large one has the cost of several.
double tool_send_burst(void);
// A page sets this, to pass the values on to the server instead. It returns false if it cannot take them.
extern bool (*tool_send_away)(const Origin *origin, const Value *values, int count, double cost);
// Fires Received for what a page has passed on, unless that is more than tool_send would have let through.
void tool_receive(Player *player, const Origin *origin, Value *arguments, int count);

// Keeps `player->tools` up to date, and sends each tool's output and refusals to its player.
extern const ProcessWatcher tools_watcher;
// This is false while the player's ToolsEnabled is off.
bool player_has_tools(const Player *player);
// Starts or stops the player's tools, if ToolsEnabled has changed.
void tools_catch_up(Player *player);
void tools_switch(Player *player, const char *name, bool running);
// Toggles the tool that has that key, and returns whether there is one.
bool tools_key(Player *player, const char *key);
// Stops the tools of a player who is leaving.
void tools_leave(Player *player);

// Drops the tools' drafts and ends the player's drag. Returns false if there was neither.
bool tools_cancel(Player *player);
// Whether the player holds a handle or a mouse button.
bool tools_are_dragging(const Player *player);
// Fires Nudged. The tools that start by themselves hear it only if no other tool listens.
void tools_nudge(const Player *player, Value direction);
// Stops the tool that has the pointer, as when the player takes a held Tool in hand.
void tools_free_pointer(Player *player);
// Whether a running tool lets clicks select, and whether one is in the "pointer" group.
bool tools_select(const Player *player);
bool tools_hold_pointer(const Player *player);

// A tool that the player has turned on, or has turned off though it starts by itself.
typedef struct {
  char *name; // "pack/name"
  bool running;
} ToolChoice;
typedef Array(ToolChoice) ToolChoices;

// The list is empty on the server, where kept.h holds the one that the page has reported.
ToolChoices tools_choices(const Player *player);
void tool_choices_free(ToolChoices *choices);
void tools_restore(Player *player, const ToolChoices *choices);

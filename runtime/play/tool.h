// A player's running tools: turning them on and off, passing input to them, and passing on what they say.
#pragma once
#include "play/player.h"

// A LocalScript is a tool too, but is not listed in the top bar.
static inline bool tool_is_listed(const Program *program) { return program->kind == PROGRAM_TOOL && program->path; }
// Returns the tool's Mouse, which is made when it is first asked for.
Instance *tool_mouse(Process *process);
// Fires Received in the services of the tool's pack. Returns false if the player has sent too much.
bool tool_send(Process *process, const Value *arguments, int count);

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
// Fires Nudged. The tools that start by themselves hear it only if no other tool listens.
void tools_nudge(const Player *player, Value direction);
void tools_fire_mouse(const Player *player, EventId event);
// Whether a running tool lets clicks select, and whether one is in the "pointer" group.
bool tools_select(const Player *player);
bool tools_hold_pointer(const Player *player);

// A tool that the player has turned on, or has turned off though it starts by itself.
typedef struct {
  char *name; // "pack/name"
  bool running;
} ToolChoice;
typedef Array(ToolChoice) ToolChoices;

// The caller frees the list and its names.
ToolChoices tools_choices(const Player *player);
void tools_restore(Player *player, const ToolChoices *choices);

// A player's tools, as the layers above use them.
#pragma once
#include "play/player.h"

enum { SELECTION_LIMIT = 10000, MEMO_LIMIT = 65536 };

// A LocalScript is a tool too, but not one of the top bar.
static inline bool tool_is_listed(const Program *program) { return program->kind == PROGRAM_TOOL && program->path; }

// Made when first asked for.
Instance *tool_mouse(Process *process);
// What her tools of one pack have left for each other; NULL at first.
Text *tool_memo(const Process *process);
void tool_set_memo(const Process *process, Text *text);
// Replaces the clipboard of those tools with copies of the instances, as the tool sees them. Fails if they are too
// large.
bool tool_set_clipboard(Process *process, Instance *const *originals, size_t count, Problem *problem);
size_t tool_clipboard_count(const Process *process);
// A new copy of one item, as the tool's own.
Instance *tool_copy_from_clipboard(Process *process, size_t index);
// False while her ToolsEnabled is off.
bool player_has_tools(const Player *player);
// Fires Received in the services of the tool's pack. False if she has sent too much.
bool tool_send(Process *process, const Value *arguments, int count);

bool player_holds_key(const Player *player, int key_code);
bool player_holds_button(const Player *player, int button);

// Whether Handles or ArcHandles show that NormalId or Axis.
bool handles_offer(const Instance *handles, int64_t handle);

// Brings `player->selection` up to date with the world.
void selection_tidy(Player *player);
// Keeps those of up to SELECTION_LIMIT ids that can be selected.
void selection_set(Player *player, const Id *ids, size_t count);

// What one player's tools of one pack share: the memo and the clipboard. It is filed by the pack's name, so it outlives
// the tools and a reload.
#pragma once
#include "play/player.h"

enum { MEMO_LIMIT = 65536 };

typedef struct {
  Text *pack, *memo;
  Array(Instance *) clipboard; // detached, held, and out of every script's sight
  size_t clipboard_bytes;
} PackState;
typedef Array(PackState) PackStates;

size_t pack_states_bytes(const PackStates *states);
void pack_states_free(PackStates *states);

// The memo is NULL until a tool sets it.
Text *tool_memo(const Process *process);
void tool_set_memo(const Process *process, Text *text);

// Replaces the clipboard with copies of the instances, as the tool sees them. Fails if they are too large.
bool tool_set_clipboard(Process *process, Instance *const *originals, size_t count, Problem *problem);
size_t tool_clipboard_count(const Process *process);
// Returns a new copy of one item, which belongs to the tool.
Instance *tool_copy_from_clipboard(Process *process, size_t index);

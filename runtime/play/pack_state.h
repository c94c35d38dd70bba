// What one player's tools of one pack share: the memo and the clipboard. It is filed by the pack's name, so it outlives
// the tools and a reload.
#pragma once
#include "play/player.h"

enum { MEMO_LIMIT = 65536 };

typedef enum { PART_MEMO, PART_CLIPBOARD, PACK_PART_COUNT } PackPart;

typedef struct {
  Text *pack, *memo;
  Array(Instance *) clipboard; // detached, held, and out of every script's sight
  size_t clipboard_bytes;
  uint64_t versions[PACK_PART_COUNT]; // how often each has been set
} PackState;
typedef Array(PackState) PackStates;

const PackStates *pack_states_of(const Player *player);
// Makes it if it is missing, which may move the others.
PackState *pack_state_of(const Player *player, Text *pack);
void pack_state_set_memo(PackState *state, Text *text);
// Takes over these detached trees.
void pack_state_set_clipboard(PackState *state, Instance *const *items, size_t count);

size_t pack_states_bytes(const PackStates *states);
void pack_states_free(PackStates *states);

// The memo is NULL until a tool sets it.
Text *tool_memo(const Process *process);
void tool_set_memo(const Process *process, Text *text);

// Whether that tool, a Process, may have a copy of the instance.
bool tool_may_copy(const Instance *original, void *process);
// Replaces the clipboard with copies of the instances, as the tool sees them. Fails if they are too large.
bool tool_set_clipboard(Process *process, Instance *const *originals, size_t count, Problem *problem);
size_t tool_clipboard_count(const Process *process);
// Fills `copies` with a new copy of each item, which belongs to the tool.
void tool_copy_clipboard(Process *process, Instance **copies);

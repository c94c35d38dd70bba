// Each player's history: a stack of that player's commits. Undoing one is a request like any other.
#pragma once
#include "edit/ladder.h"

typedef enum { UNDO_DONE, UNDO_NOTHING, UNDO_REFUSED } UndoResult;

extern const Setting undo_settings[];

// A refused step is dropped, so that the next undo reaches the one before; unless waiting could help (RUNG_QUOTA).
UndoResult undo_step_back(Editor *editor, double now, Refusal *refusal);
UndoResult undo_step_forward(Editor *editor, double now, Refusal *refusal);

// About how much memory the history takes.
size_t editor_history_bytes(const Editor *editor);
// Frees the player's history.
void editor_close(Editor *editor);

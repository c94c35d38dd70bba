// Each player's history: a stack of that player's commits. Undoing one is a request like any other.
//
// A step is one commit, or several in a row whose requests had the same `step_token`.
#pragma once
#include "edit/ladder.h"

typedef enum { UNDO_DONE, UNDO_NOTHING, UNDO_REFUSED } UndoResult;

extern const Setting undo_settings[];

// These take back each commit of a step in turn. A refused one is dropped, and the others go on. But if waiting could
// help (RUNG_QUOTA), it stays with the rest of its step, for the next call.
UndoResult undo_step_back(Editor *editor, double now, Refusal *refusal);
UndoResult undo_step_forward(Editor *editor, double now, Refusal *refusal);
// Whether the next undo or redo is of a step that may have several commits.
bool undo_next_is_joinable(const Editor *editor, bool is_redo);

// About how much memory the history takes.
size_t editor_history_bytes(const Editor *editor);
// Frees the player's history.
void editor_close(Editor *editor);

// What the page's script reads of the replica, to draw it and to walk in it.
#pragma once
#include "world/value.h"

// Starts to follow the replica, which is open and still empty.
void view_open(void);
// Notes that the player's drafts, ghosts or handles have changed.
void view_overlay_changed(void);
// Notes that the script has drawn the instance as it is now, which may be later than it took the change. It must
// then hear if the instance goes, or loses a draft.
void view_note_drawn(Id id);

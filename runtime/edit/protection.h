// Whose things a request may change. A thing is open to a player who owns it, is trusted by its owner or is an admin,
// and to everyone if it is unprotected. So that nobody is locked out of their own blocks, two more things are open:
// a part that was pushed into one of them, and a group that holds one of them and nothing that is closed.
// So is all that other players have in their plots, and a joint on one of their parts. A spawn is open only to admins,
// whoever owns it.
#pragma once
#include "edit/plan.h"

bool protection_has_owners_power(const Request *request, const Instance *instance);

// Whether all that the plan changes or destroys is open.
bool protection_allows(const Plan *plan, Problem *problem);

// Whether all that the request does to another's thing is to send it out of the player's own group or block, back to
// its owner's folder, or to undo that. A player always may.
bool protection_only_sends_home(const Request *request, const Instance *target);

// Whether the part is the player's own, was pushed into a block that is, or is in the player's plot.
bool protection_gives_claim(const Editor *editor, const Instance *part);
// Whether a body that `pusher` owns may move the part. Scripts' bodies move anything, and anything moves theirs.
bool protection_lets_push(int64_t pusher, const Instance *part);
// Whether the player's stock tools could change all that the group holds.
bool protection_opens_contents(Editor *editor, const Instance *group);

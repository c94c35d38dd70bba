// What plots forbid and allow. Ground is open to a player in a plot whose owner is that player or trusts that player,
// and outside all plots unless they are required. All that a request leaves behind must be on open ground. From other
// ground, players can only take their own things away. None of this holds an admin, or anyone while plots are off.
#pragma once
#include "edit/plan.h"
#include "world/plots.h"

bool plot_rights_allow(const Plan *plan, Problem *problem);

// Whether plots are on, and there is one.
bool plot_rights_apply(void);
// Whether the solid reaches into a plot where the player may not build.
bool plot_rights_shut_out(UserId player, const Solid *solid);
// Whether the request could leave that solid behind.
bool plot_rights_have_room(const Request *request, const Solid *solid);

// Whether it is some player's part, or something on a part, that reaches into a plot of `owner`. It is then open to
// that owner.
bool plot_rights_give_claim(UserId owner, const Instance *instance);

// Whether some player's part reaches into the area.
bool plot_rights_has_blocks(Area area);
// Lists one part of each player whose work reaches into the area, and at most `most_others` of the parts there that no
// player owns, apart from characters. The caller frees the list.
Instances plot_rights_list_occupants(Area area, size_t most_others);

// Whether a plot that was removed can come back: no other plot lies there, and no stranger has built there.
bool plot_rights_may_return(const Instance *plot);

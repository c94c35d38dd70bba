// Characters against loose parts. Physics knows no characters, so one that walks into a loose part pushes it from here.
#pragma once
#include "play/body.h"

// Whether the part is a loose one of another player's. Such a part is a floor, but it never shoves the player and holds
// nobody up for long, so it can be no trap. Trust and protection make no difference, as its owner chooses those.
bool pushing_gives_way(UserId player, const Instance *part);

// Has a player's body push that way for a moment. The direction need not be level or a unit long.
void pushing_begin(Body *body, Vec3 direction);
bool pushing_goes_on(const Body *body);
// Pushes, for that long, the nearest loose part ahead of the body that `pusher` may move. `velocity` is level, and is
// the most that the part is brought to.
void pushing_apply(const Body *body, UserId pusher, Vec3 velocity, float seconds);

// Roblox's Tools in characters' hands. A Tool is equipped while it is a child of a living body. Each side follows that
// in its own tree: it fires Equipped and Unequipped, and keeps the Tool's parts at the hand.
#pragma once
#include "world/world.h"

// Where the raised right hand is, from the centre of a root part that is 5 studs tall. client/draw/figure.ts agrees.
#define HAND_OFFSET ((Vec3){{1.21F, 0.8F, -1.3F}})

// The character's first Tool, or NULL. `character` may be NULL.
Instance *held_tool(const Instance *character);
// The Tool's part named Handle, or NULL.
Instance *held_handle(const Instance *tool);
// Whether Equipped has fired for it, and Unequipped has not.
bool held_is_equipped(const Instance *tool);
// The equipped Tool whose Handle carries this part, or NULL.
const Instance *held_carrier(const Instance *part);
// The pose of a carried part, relative to the hand.
CFrame held_pose_in_hand(const Instance *tool, const Instance *part);

// Fires Activated or Deactivated on this side, if the Tool is equipped and Enabled. Returns whether it was activated,
// or was active and no longer is.
bool held_activate(const Instance *tool, bool down);

// Acts now on the changes that have been observed. Otherwise that happens when the scheduler next settles.
void held_catch_up(void);
void held_tick(double now);
double held_next_work(void);
void held_observe(const Change *change);
void held_close(void);

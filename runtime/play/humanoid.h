// What any Humanoid does, a player's or not.
#pragma once
#include "world/world.h"

// Values of Enum.HumanoidStateType.
enum {
  STATE_GETTING_UP = 2,
  STATE_JUMPING = 3,
  STATE_FREEFALL = 5,
  STATE_FLYING = 6,
  STATE_LANDED = 7,
  STATE_RUNNING = 8,
  STATE_SEATED = 13,
  STATE_DEAD = 15,
};

// The HumanoidRootPart beside it, or else the Torso, or else its Model's PrimaryPart; or NULL.
Instance *humanoid_root(const Instance *humanoid);
// Whether a ForceField is beside it or in its root part.
bool humanoid_is_shielded(const Instance *humanoid);
bool humanoid_allows(const Instance *humanoid, int state);
// The workspace's Gravity, but at least 1, so that every jump ends.
double humanoid_gravity(UserId side);
// Both are in studs a second, and are 0 while it cannot do that. `side` is as in world/local.h.
float humanoid_walk_speed(const Instance *humanoid, UserId side);
float humanoid_jump_speed(const Instance *humanoid, UserId side);

// Call this after lowering Health. It dies if it has none left, is in the workspace, and may die.
void humanoid_die_if_spent(Instance *humanoid);
// Takes all its Health, and kills it whatever SetStateEnabled says.
void humanoid_kill(Instance *humanoid);

// Fires HealthChanged, Seated and Died. A page does so too, from its replica's changes.
void humanoid_observe(const Change *change);
void humanoid_fire_state(const Instance *humanoid, int before, int after);

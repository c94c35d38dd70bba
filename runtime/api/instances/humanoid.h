#pragma once
#include "api/type.h"
#include "world/instance.h"

// In Roblox a rig's joints make all of it follow its root. If the instance is such a root, this moves the whole Model
// so that the root has the CFrame at index 3, and returns true.
bool humanoid_move_rig(lua_State *L, Instance *instance);
// Kills the character whose head, torso or root the part is, or each character in the Model.
void humanoid_break_joints(lua_State *L, Instance *part_or_model);

// The speed at which a body is going, if the part is its root; else zero.
Vec3 humanoid_velocity(const Instance *part);
// The root of the character that the part is in, or NULL.
Instance *humanoid_root_of(const Instance *part);

// BodyParts. Each is kept at its Offset from the HumanoidRootPart beside it. The server and each page work that out for
// themselves, and tell no observer. A BodyPart is not in the spatial index either. So a walking body costs the wire and
// the index no more than its root does.
#pragma once
#include "world/instance.h"
#include <string.h>

#define ROOT_NAME "HumanoidRootPart"

static inline bool instance_is_limb(const Instance *instance) { return instance->class == CLASS_BODY_PART; }
static inline bool instance_is_root(const Instance *instance) {
  return instance->name->length == strlen(ROOT_NAME) && instance->is_part && !instance_is_limb(instance) &&
         strcmp(instance->name->bytes, ROOT_NAME) == 0;
}

// The root that a BodyPart follows. NULL if there is none, or if the instance is no BodyPart.
Instance *limbs_root(const Instance *limb);
CFrame limbs_pose(const Instance *limb, const CFrame *root_pose);
// Where the root must be for the BodyPart to have that pose.
CFrame limbs_root_pose(const Instance *limb, const CFrame *pose);

// The world calls this once a root has moved, and once a BodyPart has a new Offset or parent.
void limbs_follow(const Instance *root_or_limb);

#include "world/limbs.h"

// Only so many children of a Model can be a body's, so that a huge one does not slow its root.
enum { CHILDREN_SEARCHED = 64 };

static Instance *first_of_body(const Instance *member) {
  return member->parent && member->parent->class == CLASS_MODEL ? member->parent->first_child : NULL;
}

Instance *limbs_root(const Instance *limb) {
  Instance *child = instance_is_limb(limb) ? first_of_body(limb) : NULL;
  for (int i = 0; child && i < CHILDREN_SEARCHED; child = child->next_sibling, i++)
    if (instance_is_root(child)) return child;
  return NULL;
}

CFrame limbs_pose(const Instance *limb, const CFrame *root_pose) {
  CFrame offset = instance_property(limb, PROP_BODY_OFFSET).frame;
  return cframe_multiply(root_pose, &offset);
}

CFrame limbs_root_pose(const Instance *limb, const CFrame *pose) {
  CFrame offset = instance_property(limb, PROP_BODY_OFFSET).frame, back = cframe_inverse(&offset);
  return cframe_multiply(pose, &back);
}

void limbs_follow(const Instance *root_or_limb) {
  const Instance *root = instance_is_limb(root_or_limb) ? limbs_root(root_or_limb) : root_or_limb;
  Instance *child = root ? first_of_body(root) : NULL;
  for (int i = 0; child && i < CHILDREN_SEARCHED; child = child->next_sibling, i++) {
    if (!instance_is_limb(child)) continue;
    CFrame pose = limbs_pose(child, &instance_solid(root)->frame);
    if (cframe_is_finite(&pose)) ((Part *)child)->entry.solid.frame = pose;
  }
}

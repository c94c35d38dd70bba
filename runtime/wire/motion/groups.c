#include "wire/motion/groups.h"
#include "base/map.h"
#include "world/joints.h"

static uint32_t leader_of(Membership *by_slot, uint32_t slot) {
  while (by_slot[slot].leader != slot) slot = by_slot[slot].leader = by_slot[by_slot[slot].leader].leader;
  return slot;
}

static void unite(Membership *by_slot, const Mover *a, const Mover *b) {
  uint32_t first = leader_of(by_slot, (uint32_t)a->slot), second = leader_of(by_slot, (uint32_t)b->slot);
  by_slot[first > second ? first : second].leader = first > second ? second : first;
}

// A joint is met from both its ends, so the first to meet it leaves itself there for the second.
static void unite_by_joints(Membership *by_slot) {
  Map by_joint = {0};
  InstanceArray joints = {0};
  list_each (Mover, mover, &movers, by_time) {
    joints.count = 0;
    if (mover->is_moving && mover->instance->is_part) joints_collect(mover->instance, &joints);
    array_each (joint, &joints) {
      const Mover *other = map_get(&by_joint, (*joint)->id);
      if (!other) map_put(&by_joint, (*joint)->id, mover);
      if (other && joint_is_active(*joint)) unite(by_slot, mover, other);
    }
  }
  array_free(&joints);
  map_free(&by_joint);
}

void groups_find(Membership *by_slot, size_t count) {
  for (uint32_t slot = 0; slot < count; slot++) by_slot[slot] = (Membership){slot, 0};
  if (joints_count()) unite_by_joints(by_slot);
  for (uint32_t slot = 0; slot < count; slot++) {
    by_slot[slot].leader = leader_of(by_slot, slot);
    by_slot[by_slot[slot].leader].size++;
  }
}

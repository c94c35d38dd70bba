// Bullet's dynamic tree by itself, optimised after loading, with the host's exact test.
#include "contestant.h"
#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <vector>

struct Box {
  Solid solid;
  btDbvtNode *leaf;
};

// A node that the ray enters at that distance.
struct Entered {
  const btDbvtNode *node;
  btScalar distance;
};

static btDbvt *tree;
static std::vector<Box> boxes;
static std::vector<Entered> stack;

static btVector3 converted(Vec3 v) { return {v.x, v.y, v.z}; }

static btDbvtVolume bounds_of(const Solid *solid) {
  Vec3 reach = glms_vec3_adds(solid_world_reach(solid), 5e-4F);
  return btDbvtVolume::FromCE(converted(solid->frame.position), converted(reach));
}

static void load(const Scene *scene) {
  tree = new btDbvt;
  boxes.resize(scene->count);
  for (size_t i = 0; i < scene->count; i++)
    boxes[i] = {scene->boxes[i], tree->insert(bounds_of(&scene->boxes[i]), &boxes[i])};
  tree->optimizeTopDown();
  stack.resize(2 * scene->count);
}

// Bullet's own rayTest visits every box along the whole ray, however near its first hit is. So this walks the tree
// itself: it takes the nearer child first, and shortens the ray at each hit.
static float cast(const SceneRay *ray) {
  btVector3 origin = converted(ray->origin), inverse;
  for (int i = 0; i < 3; i++) inverse[i] = ray->direction.raw[i] == 0 ? BT_LARGE_FLOAT : 1 / ray->direction.raw[i];
  float range = RAY_RANGE, nearest = -1;
  auto enter = [&](const btDbvtNode *node) {
    btVector3 low = (node->volume.Mins() - origin) * inverse, high = (node->volume.Maxs() - origin) * inverse;
    btScalar in = 0, out = range;
    for (int i = 0; i < 3; i++) {
      in = btMax(in, btMin(low[i], high[i]));
      out = btMin(out, btMax(low[i], high[i]));
    }
    return Entered{node, in <= out ? in : BT_LARGE_FLOAT};
  };
  Entered *top = stack.data();
  for (*top++ = enter(tree->m_root); top > stack.data();) {
    Entered at = *--top;
    while (at.distance <= range && at.node->isinternal()) {
      Entered first = enter(at.node->childs[0]), second = enter(at.node->childs[1]);
      if (second.distance < first.distance) btSwap(first, second);
      if (second.distance <= range) *top++ = second;
      at = first;
    }
    if (at.distance > range) continue;
    SolidHit hit;
    if (solid_raycast(&static_cast<Box *>(at.node->data)->solid, ray->origin, ray->direction, range, &hit))
      nearest = range = hit.distance;
  }
  return nearest;
}

static void move(size_t box, Vec3 position) {
  boxes[box].solid.frame.position = position;
  btDbvtVolume bounds = bounds_of(&boxes[box].solid);
  tree->update(boxes[box].leaf, bounds);
}

const Contestant bullet = {"Bullet", load, cast, nullptr, move};

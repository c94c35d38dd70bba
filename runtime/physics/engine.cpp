// The one file that knows Bullet.
#include "physics/engine.h"
#include "physics/direct.h"
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" // GCC finds fault with btBoxShape once it has a subclass
#endif
#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <btBulletDynamicsCommon.h>
#pragma GCC diagnostic pop
#include <memory>
#include <vector>

namespace {

// A body rests once it has been slower than this, in studs and radians a second, for that many seconds.
constexpr btScalar SLOW_SPEED = 0.3, SLOW_SPIN = 0.1, SLOW_SECONDS = 0.5;
constexpr btScalar SLOWEST_BOUNCE = 5, SLOWEST_SLIDE = 2; // studs a second
// Every row gives a little, so that the impulses of joints that contradict each other do not grow without end.
constexpr btScalar LEAST_SOFTNESS = 1e-5;
constexpr btScalar STEADYING = 4; // a strained body swings by no more than half a radian of its cycle in a step
// A tower of twenty bricks needs 24 passes of the solver. A busy world gets fewer, to keep to about that much work.
constexpr int MOST_PASSES = 30, LEAST_PASSES = 10, WORK_IN_A_STEP = 12000;
constexpr size_t SHAPES_PER_TEST = 128; // Bullet looks over all the shapes of a body for each pair that it is in
constexpr btScalar HULL_MARGIN = 0.005, BOX_PADDING = 0.005;
// The share of its spin that a lone ball or cylinder loses in a second. It is more once it is slow, so that it stops.
constexpr btScalar ROLLING_DRAG = 0.2, STOPPING_DRAG = 0.95, STOPPING_SPEED = 6;

btVector3 vector_in(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 vector_out(const btVector3 &v) { return {float(v.x()), float(v.y()), float(v.z())}; }

// It squares the rotation. Otherwise rounding would grow each time that a body is made from its own last pose.
btTransform frame_in(const CFrame &frame) {
  const Vec3 *columns = frame.columns;
  btMatrix3x3 rows(vector_in(columns[0]), vector_in(columns[1]), vector_in(columns[2]));
  btQuaternion turn;
  rows.transpose().getRotation(turn);
  return btTransform(turn.normalized(), vector_in(frame.position));
}

CFrame frame_out(const btTransform &frame) {
  const btMatrix3x3 &basis = frame.getBasis();
  return {{vector_out(basis.getColumn(0)), vector_out(basis.getColumn(1)), vector_out(basis.getColumn(2))},
          vector_out(frame.getOrigin())};
}

btVector3 no_longer_than(const btVector3 &v, btScalar most) {
  return v.length2() > most * most ? v * (most / v.length()) : v;
}

// Bullet forgets the contacts of a welded shape as soon as its box is clear by a hair. An assembly that lies flat would
// then drop again every few steps, and never sleep.
template <typename Shape> struct Padded : Shape {
  using Shape::Shape;

  void getAabb(const btTransform &frame, btVector3 &low, btVector3 &high) const override {
    Shape::getAabb(frame, low, high);
    low -= btVector3(BOX_PADDING, BOX_PADDING, BOX_PADDING);
    high += btVector3(BOX_PADDING, BOX_PADDING, BOX_PADDING);
  }
};

btCollisionShape *new_shape(const EngineShape &shape) {
  btVector3 half = vector_in(shape.half);
  if (shape.kind == ENGINE_BALL) return new Padded<btSphereShape>(half.x());
  if (shape.kind == ENGINE_BOX) return new Padded<btBoxShape>(half);
  if (shape.kind == ENGINE_CYLINDER) return new Padded<btCylinderShapeX>(half);
  auto *hull = new Padded<btConvexHullShape>();
  hull->setMargin(HULL_MARGIN);
  for (int i = 0; i < shape.corner_count; i++) hull->addPoint(vector_in(shape.corners[i]));
  return hull;
}

} // namespace

// Bullet's frame for a body is at its centre of mass, along its principal axes.
struct EngineBody : btRigidBody {
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::unique_ptr<btCompoundShape> compound;
  btTransform pose_offset = btTransform::getIdentity();
  btScalar safe_speed = 0;
  btScalar strain = 0;            // the last step's impulses of its joints, times their arms
  EngineBudget *budget = nullptr; // scenery has none
  bool rolls = false, is_removed = false, is_crowded = false;

  EngineBody() : btRigidBody(0, nullptr, nullptr) {}

  bool spend(int &count, int amount) {
    is_crowded = is_crowded || count + amount > budget->most;
    if (!is_crowded) count += amount;
    return !is_crowded;
  }

  void set_inverse_inertia(const btVector3 &inverse) {
    setInvInertiaDiagLocal(inverse);
    updateInertiaTensor();
  }

  btCollisionShape *add_shape(const EngineShape &shape) {
    shapes.emplace_back(new_shape(shape));
    shapes.back()->setUserPointer(shape.tag);
    return shapes.back().get();
  }

  void set_rolling_drag() {
    bool is_stopping = !getNumConstraintRefs() && getLinearVelocity().length() < STOPPING_SPEED;
    setDamping(0, is_stopping ? STOPPING_DRAG : ROLLING_DRAG);
  }

  const btCollisionShape *shape_at(int index) const { return shapes[compound ? index : 0].get(); }

  btTransform frame_at(int index) const {
    return compound ? getWorldTransform() * compound->getChildTransform(index) : getWorldTransform();
  }

  // Returns the body's frame, and its inertia about that frame's axes.
  btTransform set_shapes(const EngineShape *given, size_t count, btVector3 &inertia) {
    btTransform centre = frame_in(given->frame);
    if (count == 1) {
      setCollisionShape(add_shape(*given));
      getCollisionShape()->calculateLocalInertia(given->mass, inertia);
      return centre;
    }
    btCompoundShape in_world(false);
    std::vector<btScalar> masses;
    for (size_t i = 0; i < count; i++) {
      in_world.addChildShape(frame_in(given[i].frame), add_shape(given[i]));
      masses.push_back(given[i].mass);
    }
    in_world.calculatePrincipalAxisTransform(masses.data(), centre, inertia);
    compound = std::make_unique<btCompoundShape>();
    for (size_t i = 0; i < count; i++)
      compound->addChildShape(centre.inverseTimes(frame_in(given[i].frame)), shapes[i].get());
    setCollisionShape(compound.get());
    return centre;
  }
};

struct EngineJoint : btTypedConstraint {
  EngineRows *rows;

  EngineJoint(btRigidBody &a, btRigidBody &b, EngineRows *rows)
      : btTypedConstraint(D6_CONSTRAINT_TYPE, a, b), rows(rows) {}

  void getInfo1(btConstraintInfo1 *info) override { *info = {rows->count, 0}; }

  void getInfo2(btConstraintInfo2 *info) override {
    for (int i = 0; i < rows->count; i++) {
      const EngineRow &row = rows->items[i];
      int at = i * info->rowskip;
      for (int axis = 0; axis < 3; axis++) {
        info->m_J1linearAxis[at + axis] = vector_in(row.linear[0])[axis];
        info->m_J2linearAxis[at + axis] = vector_in(row.linear[1])[axis];
        info->m_J1angularAxis[at + axis] = vector_in(row.angular[0])[axis];
        info->m_J2angularAxis[at + axis] = vector_in(row.angular[1])[axis];
      }
      info->m_lowerLimit[at] = row.least;
      info->m_upperLimit[at] = row.most;
    }
  }

  void setParam(int, btScalar, int) override {}
  btScalar getParam(int, int) const override { return 0; }
};

namespace {

// Bullet takes the rows of joints in turn, and from nothing at each step. This starts them from the last step's
// impulses, and before each of Bullet's passes it solves together all the rows that are not at a bound.
struct Solver : btSequentialImpulseConstraintSolver {
  btConstraintArray &rows = m_tmpSolverNonContactConstraintPool;
  std::vector<DirectRow> direct;
  std::vector<double> values;

  template <typename Visit> void each_row(Visit visit) {
    for (int i = 0; i < rows.size();) {
      EngineRows *given = static_cast<EngineJoint *>(rows[i].m_originalContactPoint)->rows;
      for (int j = 0; j < given->count; j++) visit(given->items[j], i++);
    }
  }

  void apply(btSolverConstraint &row, btScalar impulse) {
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA], &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    a.internalApplyImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, impulse);
    b.internalApplyImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, impulse);
    row.m_appliedImpulse = row.m_appliedImpulse + impulse;
  }

  // Bullet's own sums would turn off a row between very heavy bodies.
  void start_row(const EngineRow &given, int number) {
    btSolverConstraint &row = rows[number];
    DirectRow made = {};
    btScalar yield = 0, speed = 0;
    for (int i = 0; i < 2; i++) {
      int id = i ? row.m_solverBodyIdB : row.m_solverBodyIdA;
      const btSolverBody &body = m_tmpSolverBodyPool[id];
      btVector3 linear = vector_in(given.linear[i]), angular = vector_in(given.angular[i]);
      btVector3 moved = linear * body.m_invMass, turned = i ? row.m_angularComponentB : row.m_angularComponentA;
      made.bodies[i] = body.m_originalBody ? id : -1;
      for (int k = 0; k < 6; k++) {
        made.way[i][k] = float(k < 3 ? linear[k] : angular[k - 3]);
        made.response[i][k] = float(k < 3 ? moved[k] : turned[k - 3]);
      }
      yield += linear.dot(moved) + angular.dot(turned);
      speed += linear.dot(body.m_linearVelocity + body.m_externalForceImpulse) +
               angular.dot(body.m_angularVelocity + body.m_externalTorqueImpulse);
    }
    made.softness = float(given.softness + LEAST_SOFTNESS * yield);
    made.tag = number;
    row.m_jacDiagABInv = yield > 0 ? 1 / (yield + made.softness) : 0;
    row.m_rhs = (given.speed - speed) * row.m_jacDiagABInv;
    row.m_cfm = made.softness * row.m_jacDiagABInv;
    apply(row, btClamped<btScalar>(given.impulse, given.least, given.most));
    if (yield > 0 && given.impulse > given.least && given.impulse < given.most) direct.push_back(made);
  }

  // Rows that are left to Bullet's passes alone are unstable with all of their last impulse.
  void factor() {
    size_t count = direct_factor(direct.data(), direct.size(), m_tmpSolverBodyPool.size());
    for (size_t i = count; i < direct.size(); i++)
      apply(rows[direct[i].tag], -0.3F * rows[direct[i].tag].m_appliedImpulse);
    direct.resize(count);
    values.resize(count);
  }

  double lacking_speed(const btSolverConstraint &row) const {
    const btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA], &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    return (row.m_rhs - row.m_appliedImpulse * row.m_cfm) / row.m_jacDiagABInv -
           row.m_contactNormal1.dot(a.m_deltaLinearVelocity) - row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) -
           row.m_contactNormal2.dot(b.m_deltaLinearVelocity) - row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
  }

  // A row that would pass a bound is left to Bullet's passes. Each such change costs a new factoring, so a late one
  // leaves them every row that has a bound.
  void solve_directly(bool is_late) {
    for (size_t i = 0; i < direct.size(); i++) values[i] = lacking_speed(rows[direct[i].tag]);
    direct_solve(values.data());
    auto fits = [&](size_t i) {
      const btSolverConstraint &row = rows[direct[i].tag];
      return row.m_appliedImpulse + values[i] >= row.m_lowerLimit &&
             row.m_appliedImpulse + values[i] <= row.m_upperLimit;
    };
    size_t kept = 0;
    while (kept < direct.size() && fits(kept)) kept++;
    if (kept == direct.size()) {
      for (size_t i = 0; i < direct.size(); i++) apply(rows[direct[i].tag], btScalar(values[i]));
      return;
    }
    kept = 0;
    for (size_t i = 0; i < direct.size(); i++) {
      const btSolverConstraint &row = rows[direct[i].tag];
      if (fits(i) && !(is_late && (row.m_lowerLimit > -FLT_MAX || row.m_upperLimit < FLT_MAX)))
        direct[kept++] = direct[i];
    }
    direct.resize(kept);
    factor();
  }

  btScalar solveSingleIteration(int pass, btCollisionObject **bodies, int body_count, btPersistentManifold **manifolds,
                                int manifold_count, btTypedConstraint **joints, int joint_count,
                                const btContactSolverInfo &info, btIDebugDraw *drawer) override {
    if (!direct.empty()) solve_directly(pass >= 3);
    return btSequentialImpulseConstraintSolver::solveSingleIteration(pass, bodies, body_count, manifolds,
                                                                     manifold_count, joints, joint_count, info, drawer);
  }

  // Tension makes a light link swing faster than a step can follow. So while it is solved, it is given enough inertia
  // to slow that down, with the same momentum, which damps it. Returns the true inverse inertias.
  static std::vector<std::pair<EngineBody *, btVector3>> steady(btTypedConstraint **joints, int count) {
    std::vector<std::pair<EngineBody *, btVector3>> strained;
    for (int i = 0; i < 2 * count; i++) {
      btRigidBody &end = i % 2 ? joints[i / 2]->getRigidBodyB() : joints[i / 2]->getRigidBodyA();
      const EngineRows *given = static_cast<EngineJoint *>(joints[i / 2])->rows;
      for (int j = 0; j < given->count && end.getInvMass() > 0; j++) {
        auto *body = static_cast<EngineBody *>(&end);
        btScalar strain = given->items[j].arms[i % 2] * btFabs(given->items[j].impulse);
        if (strain > 0 && body->strain == 0) strained.emplace_back(body, body->getInvInertiaDiagLocal());
        body->strain += strain;
      }
    }
    for (auto &[body, inverse] : strained) {
      btScalar most = 1 / (STEADYING * body->strain * btScalar(STEP_SECONDS));
      btVector3 steadied = inverse;
      steadied.setMin({most, most, most});
      const btMatrix3x3 &axes = body->getWorldTransform().getBasis();
      if (steadied != inverse)
        body->setAngularVelocity(axes * ((body->getAngularVelocity() * axes) * steadied / inverse));
      body->set_inverse_inertia(steadied);
      body->strain = 0;
    }
    return strained;
  }

  btScalar solveGroup(btCollisionObject **bodies, int body_count, btPersistentManifold **manifolds, int manifold_count,
                      btTypedConstraint **joints, int joint_count, const btContactSolverInfo &usual,
                      btIDebugDraw *drawer, btDispatcher *) override {
    btContactSolverInfo info = usual;
    if (joint_count) info.m_numIterations = MOST_PASSES;
    auto strained = steady(joints, joint_count);
    solveGroupCacheFriendlySetup(bodies, body_count, manifolds, manifold_count, joints, joint_count, info, drawer);
    direct.clear();
    each_row([this](const EngineRow &given, int number) { start_row(given, number); });
    factor();
    solveGroupCacheFriendlyIterations(bodies, body_count, manifolds, manifold_count, joints, joint_count, info, drawer);
    each_row([this](EngineRow &given, int number) { given.impulse = float(btScalar(rows[number].m_appliedImpulse)); });
    for (auto &[body, inverse] : strained) body->set_inverse_inertia(inverse);
    return solveGroupCacheFriendlyFinish(bodies, body_count, info);
  }
};

EngineBody *body_of(const btBroadphaseProxy *proxy) { return static_cast<EngineBody *>(proxy->m_clientObject); }

const EngineHooks *hooks;
EngineBody *tester; // pays for the pair of bodies that is being tested

// The larger pays, as its box may take in any number of others.
EngineBody *payer_of(const btBroadphaseProxy *a, const btBroadphaseProxy *b) {
  if (!body_of(a)->budget || !body_of(b)->budget) return body_of(body_of(a)->budget ? a : b);
  return body_of(a->m_aabbMax.distance2(a->m_aabbMin) >= b->m_aabbMax.distance2(b->m_aabbMin) ? a : b);
}

bool may_test_shapes(const btCollisionShape *a, const btCollisionShape *b) {
  return !tester->is_crowded && hooks->may_meet(a->getUserPointer(), b->getUserPointer()) &&
         tester->spend(tester->budget->tested, 1);
}

void test_pair(btBroadphasePair &pair, btCollisionDispatcher &dispatcher, const btDispatcherInfo &info) {
  const EngineBody *a = body_of(pair.m_pProxy0), *b = body_of(pair.m_pProxy1);
  if (a->is_crowded || b->is_crowded) return;
  tester = payer_of(pair.m_pProxy0, pair.m_pProxy1);
  if (!tester->spend(tester->budget->tested, int(1 + (a->shapes.size() + b->shapes.size()) / SHAPES_PER_TEST))) return;
  if (a->compound || b->compound || hooks->may_meet(a->shape_at(0)->getUserPointer(), b->shape_at(0)->getUserPointer()))
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
}

struct Pairs : btHashedOverlappingPairCache {
  btBroadphasePair *addOverlappingPair(btBroadphaseProxy *first, btBroadphaseProxy *second) override {
    if (!needsBroadphaseCollision(first, second)) return nullptr;
    const EngineBody *a = body_of(first), *b = body_of(second);
    if (a->is_crowded || b->is_crowded || a->is_removed || b->is_removed) return nullptr;
    if (a->budget && b->budget && !hooks->bodies_may_meet(a->getUserPointer(), b->getUserPointer())) return nullptr;
    int before = getNumOverlappingPairs();
    btBroadphasePair *pair = btHashedOverlappingPairCache::addOverlappingPair(first, second);
    EngineBody *payer = payer_of(first, second);
    payer->spend(payer->budget->found, getNumOverlappingPairs() - before);
    return pair;
  }

  // Bullet searches all pairs for each body that is removed. Broadphase::drop_pairs does that once for them all.
  void cleanProxyFromPairs(btBroadphaseProxy *, btDispatcher *) override {}
  void removeOverlappingPairsContainingProxy(btBroadphaseProxy *, btDispatcher *) override {}
};

// Bullet's own upkeep sorts its tree by address, so that no two runs would be alike.
struct Broadphase : btDbvtBroadphase {
  using btDbvtBroadphase::btDbvtBroadphase;

  static bool is_over(const btBroadphasePair &pair) {
    const auto *a = static_cast<btDbvtProxy *>(pair.m_pProxy0), *b = static_cast<btDbvtProxy *>(pair.m_pProxy1);
    return !Intersect(a->leaf->volume, b->leaf->volume) || body_of(a)->is_removed || body_of(b)->is_removed;
  }

  void drop_pairs(btDispatcher *dispatcher) {
    btBroadphasePairArray &pairs = m_paircache->getOverlappingPairArray();
    for (int i = pairs.size() - 1; i >= 0; i--)
      if (is_over(pairs[i])) m_paircache->removeOverlappingPair(pairs[i].m_pProxy0, pairs[i].m_pProxy1, dispatcher);
  }

  void calculateOverlappingPairs(btDispatcher *dispatcher) override {
    if (m_needcleanup) drop_pairs(dispatcher);
    m_needcleanup = false;
  }
};

// One of the two shapes of a manifold.
struct Side {
  const EngineBody *body;
  int index;

  bool is(int type) const { return body->shape_at(index)->getShapeType() == type; }
  template <typename Shape> btVector3 half() const {
    return static_cast<const Shape *>(body->shape_at(index))->getHalfExtentsWithMargin();
  }
};

btManifoldPoint point_between(const btPersistentManifold *manifold, const btVector3 &on_a, const btVector3 &on_b,
                              const btVector3 &normal) {
  btManifoldPoint point(manifold->getBody0()->getWorldTransform().invXform(on_a),
                        manifold->getBody1()->getWorldTransform().invXform(on_b), normal, normal.dot(on_a - on_b));
  point.m_positionWorldOnA = on_a;
  point.m_positionWorldOnB = on_b;
  point.m_index0 = manifold->getContactPoint(0).m_index0;
  point.m_index1 = manifold->getContactPoint(0).m_index1;
  return point;
}

// Bullet finds one new point of a cylinder at each step, and keeps stale ones, so that a wheel rocks and drives itself.
// Where the wheel lies wholly on a face of a box, this puts the lowest point of each rim in their place.
void rest_on_rims(btPersistentManifold *manifold, Side wheel, Side box, bool is_wheel_first) {
  btTransform frame = box.body->frame_at(box.index), hub = frame.inverseTimes(wheel.body->frame_at(wheel.index));
  btVector3 found = manifold->getContactPoint(0).m_normalWorldOnB * frame.getBasis() * (is_wheel_first ? 1 : -1);
  int face = found.closestAxis();
  btVector3 up(0, 0, 0), axle = hub.getBasis().getColumn(0);
  up[face] = found[face] > 0 ? 1 : -1;
  if (up.dot(found) < 0.99 || btFabs(up.dot(axle)) > 0.95) return;
  btVector3 size = wheel.half<btCylinderShape>(), half = box.half<btBoxShape>();
  btVector3 lowest = hub.getOrigin() - (up - axle * up.dot(axle)).normalized() * size.y();
  btManifoldPoint points[2];
  for (int i = 0; i < 2; i++) {
    btVector3 rim = lowest + axle * (i ? size.x() : -size.x()), ground = rim;
    ground[face] = up[face] * half[face];
    if (btVector3 beyond = ground.absolute() - half; beyond[beyond.maxAxis()] > 0) return;
    points[i] = is_wheel_first ? point_between(manifold, frame * rim, frame * ground, frame.getBasis() * up)
                               : point_between(manifold, frame * ground, frame * rim, frame.getBasis() * -up);
  }
  for (int i = 0; i < manifold->getNumContacts(); i++) {
    const btManifoldPoint &old = manifold->getContactPoint(i);
    points[axle.dot(frame.invXform(old.m_positionWorldOnB) - lowest) > 0].m_appliedImpulse += old.m_appliedImpulse;
  }
  manifold->clearManifold();
  for (const btManifoldPoint &point : points)
    if (manifold->validContactDistance(point)) manifold->addManifoldPoint(point);
}

struct Parts {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  Pairs pairs;
  Broadphase broadphase{&pairs};
  Solver solver;
};

struct World : Parts, btDiscreteDynamicsWorld {
  btScalar fastest, fastest_spin;
  std::vector<EngineBody *> removed;
  std::vector<std::pair<EngineBody *, btVector3>> stopped_short;

  World(float fastest, float fastest_spin)
      : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration), fastest(fastest),
        fastest_spin(fastest_spin) {
    setForceUpdateAllAabbs(false);
    dispatcher.setNearCallback(test_pair);
    gCompoundChildShapePairCallback = gCompoundCompoundChildShapePairCallback = may_test_shapes;
    // Stacks stand still only if each step starts from all of the last one's impulses, and overlap is always put right
    // without adding speed.
    m_solverInfo.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING |
                                 SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
    m_solverInfo.m_warmstartingFactor = 1;
    m_solverInfo.m_splitImpulsePenetrationThreshold = 1;
    m_solverInfo.m_leastSquaresResidualThreshold = 1e-5;
    m_solverInfo.m_restitutionVelocityThreshold = SLOWEST_BOUNCE;
    gDeactivationTime = SLOW_SECONDS;
  }

  void delete_removed() {
    if (removed.empty()) return;
    broadphase.drop_pairs(&dispatcher);
    int kept = 0;
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++)
      if (!static_cast<EngineBody *>(m_nonStaticRigidBodies[i])->is_removed)
        m_nonStaticRigidBodies[kept++] = m_nonStaticRigidBodies[i];
    m_nonStaticRigidBodies.resize(kept);
    for (EngineBody *body : removed) {
      // NOLINTNEXTLINE(bugprone-parent-virtual-call): the subclass would search its list for each body.
      btCollisionWorld::removeCollisionObject(body);
      delete body;
    }
    removed.clear();
  }

  // Friction acts along two fixed directions, which keeps stacks still. That would be too strong on a diagonal, so
  // where a point slides, the first direction is that of the slide.
  static void aim_friction(btManifoldPoint &point, const EngineBody *a, const EngineBody *b) {
    const btVector3 &at = point.getPositionWorldOnB(), &normal = point.m_normalWorldOnB;
    btVector3 slide = a->getVelocityInLocalPoint(at - a->getCenterOfMassPosition()) -
                      b->getVelocityInLocalPoint(at - b->getCenterOfMassPosition());
    slide -= normal * normal.dot(slide);
    point.m_contactPointFlags = 0;
    if (slide.length2() < SLOWEST_SLIDE * SLOWEST_SLIDE) return;
    point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    point.m_lateralFrictionDir1 = slide.normalized();
    point.m_lateralFrictionDir2 = point.m_lateralFrictionDir1.cross(normal);
  }

  // All the points of a manifold are between the same two shapes.
  void judge(btPersistentManifold *manifold) const {
    const auto *a = static_cast<const EngineBody *>(manifold->getBody0());
    const auto *b = static_cast<const EngineBody *>(manifold->getBody1());
    const btManifoldPoint &first = manifold->getContactPoint(0);
    btScalar depth = -first.getDistance();
    for (int i = 1; i < manifold->getNumContacts(); i++)
      depth = btMax(depth, -manifold->getContactPoint(i).getDistance());
    EngineGrip grip;
    if (a->is_crowded || b->is_crowded ||
        !hooks->meet(a->shape_at(first.m_index0)->getUserPointer(), b->shape_at(first.m_index1)->getUserPointer(),
                     float(depth), &grip))
      return manifold->clearManifold();
    Side sides[] = {{a, first.m_index0}, {b, first.m_index1}};
    for (int i = 0; i < 2; i++)
      if (sides[i].is(CYLINDER_SHAPE_PROXYTYPE) && sides[1 - i].is(BOX_SHAPE_PROXYTYPE))
        rest_on_rims(manifold, sides[i], sides[1 - i], i == 0);
    for (int i = 0; i < manifold->getNumContacts(); i++) {
      btManifoldPoint &point = manifold->getContactPoint(i);
      point.m_distance1 += grip.slack;
      point.m_combinedFriction = grip.friction;
      point.m_combinedRestitution = grip.bounce;
      aim_friction(point, a, b);
    }
  }

  void performDiscreteCollisionDetection() override {
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    m_solverInfo.m_numIterations =
        btClamped(WORK_IN_A_STEP / (dispatcher.getNumManifolds() + 1), LEAST_PASSES, MOST_PASSES);
    for (int i = 0; i < dispatcher.getNumManifolds(); i++)
      if (dispatcher.getManifoldByIndexInternal(i)->getNumContacts()) judge(dispatcher.getManifoldByIndexInternal(i));
  }

  void limit_move(EngineBody *body, btScalar seconds) {
    if (body->getLinearVelocity().length2() <= body->safe_speed * body->safe_speed) return;
    body->setLinearVelocity(no_longer_than(body->getLinearVelocity(), fastest));
    btVector3 move = body->getLinearVelocity() * seconds;
    float share = hooks->limit_move(body->getUserPointer(), vector_out(move));
    if (share < 1) stopped_short.emplace_back(body, body->getCenterOfMassPosition() + move * share);
  }

  // Bullet's own guard against passing through walls leaves out compound shapes.
  void integrateTransforms(btScalar seconds) override {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
      auto *body = static_cast<EngineBody *>(m_nonStaticRigidBodies[i]);
      body->setAngularVelocity(no_longer_than(body->getAngularVelocity(), fastest_spin));
      limit_move(body, seconds);
      if (body->rolls) body->set_rolling_drag();
    }
    btDiscreteDynamicsWorld::integrateTransforms(seconds);
    for (auto &[body, centre] : stopped_short) body->getWorldTransform().setOrigin(centre);
    stopped_short.clear();
  }

  // A conveyor keeps the velocity that it was given, although it never moves.
  void saveKinematicState(btScalar) override {}
  void createPredictiveContacts(btScalar) override {}
};

World *world;

} // namespace

void engine_open(const EngineHooks *given, float fastest, float fastest_spin) {
  hooks = given;
  world = new World(fastest, fastest_spin);
}

void engine_close(void) {
  world->delete_removed();
  delete world;
  world = nullptr;
  direct_close();
}

void engine_set_gravity(float downward) {
  btVector3 gravity(0, -downward, 0);
  if (gravity != world->getGravity()) world->setGravity(gravity);
}

void engine_step(void) {
  world->delete_removed();
  world->stepSimulation(STEP_SECONDS, 0);
}

EngineBody *engine_add_body(const EngineShape *shapes, size_t count, const CFrame *frame, float safe_speed,
                            EngineBudget *budget, void *tag) {
  auto *body = new EngineBody();
  btVector3 inertia;
  btTransform centre = body->set_shapes(shapes, count, inertia);
  btScalar mass = 0;
  for (size_t i = 0; i < count; i++) mass += shapes[i].mass;
  body->setMassProps(mass, inertia);
  body->setCenterOfMassTransform(centre);
  body->pose_offset = centre.inverseTimes(frame_in(*frame));
  body->safe_speed = safe_speed;
  body->budget = budget;
  body->setUserPointer(tag);
  body->setSleepingThresholds(SLOW_SPEED, SLOW_SPIN);
  body->rolls = count == 1 && (shapes->kind == ENGINE_BALL || shapes->kind == ENGINE_CYLINDER);
  world->addRigidBody(body);
  return body;
}

EngineBody *engine_add_scenery(const EngineShape *shape, Vec3 surface, Vec3 surface_spin) {
  auto *body = new EngineBody();
  body->setCollisionShape(body->add_shape(*shape));
  body->setCenterOfMassTransform(frame_in(shape->frame));
  body->setLinearVelocity(vector_in(surface));
  body->setAngularVelocity(vector_in(surface_spin));
  bool is_driven = !body->getLinearVelocity().isZero() || !body->getAngularVelocity().isZero();
  if (is_driven) body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  body->forceActivationState(is_driven ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
  world->addCollisionObject(body);
  return body;
}

void engine_move_scenery(EngineBody *body, const CFrame *shape_frame) {
  body->setWorldTransform(frame_in(*shape_frame));
  world->updateSingleAabb(body);
}

void engine_remove(EngineBody *body) {
  body->is_removed = true;
  world->removed.push_back(body);
}

CFrame engine_pose(const EngineBody *body) { return frame_out(body->getWorldTransform() * body->pose_offset); }
Vec3 engine_centre(const EngineBody *body) { return vector_out(body->getCenterOfMassPosition()); }
float engine_mass(const EngineBody *body) { return float(body->getMass()); }
Vec3 engine_velocity(const EngineBody *body) { return vector_out(body->getLinearVelocity()); }
Vec3 engine_spin(const EngineBody *body) { return vector_out(body->getAngularVelocity()); }

Vec3 engine_spin_impulse(const EngineBody *body, Vec3 change) {
  const btMatrix3x3 &axes = body->getWorldTransform().getBasis();
  return vector_out(axes * (body->getLocalInertia() * (vector_in(change) * axes)));
}

static void set_velocity(EngineBody *body, const btVector3 &linear, const btVector3 &angular) {
  body->setLinearVelocity(no_longer_than(linear, world->fastest));
  body->setAngularVelocity(no_longer_than(angular, world->fastest_spin));
  body->activate();
}

void engine_set_velocity(EngineBody *body, Vec3 linear, Vec3 angular) {
  set_velocity(body, vector_in(linear), vector_in(angular));
}

void engine_push(EngineBody *body, Vec3 impulse, Vec3 angular_impulse) {
  set_velocity(body, body->getLinearVelocity() + vector_in(impulse) * body->getInvMass(),
               body->getAngularVelocity() + body->getInvInertiaTensorWorld() * vector_in(angular_impulse));
}

bool engine_is_resting(const EngineBody *body) { return !body->isActive(); }

bool engine_is_crowded(const EngineBody *body) { return body->is_crowded; }

bool engine_is_slow(const EngineBody *body) {
  return body->getLinearVelocity().length2() < SLOW_SPEED * SLOW_SPEED &&
         body->getAngularVelocity().length2() < SLOW_SPIN * SLOW_SPIN;
}

void engine_keep_awake(EngineBody *body) { body->activate(); }

void engine_allow_in_rest(EngineBody *body, float speed, float spin) {
  body->setSleepingThresholds(btMax<btScalar>(speed, SLOW_SPEED), btMax<btScalar>(spin, SLOW_SPIN));
}

EngineJoint *engine_add_joint(EngineBody *const bodies[2], EngineRows *rows) {
  btRigidBody &ground = btTypedConstraint::getFixedBody();
  auto *joint = new EngineJoint(bodies[0] ? *bodies[0] : ground, bodies[1] ? *bodies[1] : ground, rows);
  world->addConstraint(joint);
  return joint;
}

void engine_remove_joint(EngineJoint *joint) {
  world->removeConstraint(joint);
  delete joint;
}

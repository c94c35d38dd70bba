// The scene of row.ts in Bullet alone, with the solver's settings of runtime/physics/engine.cpp.
#include <btBulletDynamicsCommon.h>
#include <cstdio>
#include <ctime>
#include <deque>

constexpr int TOWERS = 200, HEIGHT = 5, SETTLING_TICKS = 120, TICKS = 300, STEPS = 4;
constexpr btScalar BELT_SPEED = 2, FRICTION = 0.3;

// The belt keeps its velocity without moving.
struct World : btDiscreteDynamicsWorld {
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
  void saveKinematicState(btScalar) override {}
};

static void set_up_solver(btContactSolverInfo &info) {
  info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
  info.m_warmstartingFactor = 1;
  info.m_splitImpulsePenetrationThreshold = 1;
  info.m_leastSquaresResidualThreshold = 1e-5;
  info.m_numIterations = 11;
}

static void place(btRigidBody &body, btVector3 centre) {
  body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), centre));
  body.setFriction(btSqrt(FRICTION)); // Bullet multiplies those of the two bodies.
}

int main() {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btBoxShape belt_shape({200, 0.5, 200}), brick_shape({2, 0.5, 1});
  btRigidBody belt(0, nullptr, &belt_shape);
  std::deque<btRigidBody> bricks;
  World world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity({0, -196.2, 0});
  set_up_solver(world.getSolverInfo());

  place(belt, {0, 0.5, 220});
  belt.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  belt.setActivationState(DISABLE_DEACTIVATION);
  belt.setLinearVelocity({BELT_SPEED, 0, 0});
  world.addCollisionObject(&belt);
  btVector3 inertia;
  brick_shape.calculateLocalInertia(5.6, inertia);
  for (int i = 0; i < TOWERS * HEIGHT; i++) {
    int tower = i / HEIGHT, row = tower / 20;
    place(bricks.emplace_back(5.6, nullptr, &brick_shape, inertia),
          {tower % 20 * 8.F - 100, 1.5F + i % HEIGHT, row * 6.F + 30});
    bricks.back().setLinearVelocity({BELT_SPEED, 0, 0});
    world.addRigidBody(&bricks.back());
  }

  clock_t began = 0;
  for (int step = 0; step < (SETTLING_TICKS + TICKS) * STEPS; step++) {
    if (step == SETTLING_TICKS * STEPS) began = clock();
    world.stepSimulation(1.0 / 240, 0);
  }
  int standing = 0;
  for (const btRigidBody &brick : bricks) standing += brick.getCenterOfMassPosition().y() > HEIGHT + 0.4;
  printf("cost tick %f\nanswer standing %d\n", 1000.0 * (clock() - began) / CLOCKS_PER_SEC / TICKS, standing);
}

// Bullet at its best: double precision, no damping or sleeping, and friction turned along the slip.

#include <BulletCollision/BroadphaseCollision/btSimpleBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "tests/benchmarks/ball.hpp"
#include "tests/benchmarks/top.hpp"

namespace spinlab::bench {
namespace {

/// It must be made after its bodies, which it visits as it is destroyed.
class BulletWorld {
public:
    explicit BulletWorld(double g) { world_.setGravity({0, 0, -g}); }

    void add(btRigidBody& body) {
        if (!body.isStaticObject()) body.setActivationState(DISABLE_DEACTIVATION);
        world_.addRigidBody(&body);
    }

    void advance(double duration, double step) {
        for (long steps = std::lround(duration / step); steps > 0; --steps) world_.stepSimulation(step, 0);
    }

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btSimpleBroadphase broadphase_{2};
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

Vector3 ball_in_bullet(const BallProblem& ball, double step) {
    btStaticPlaneShape plane({0, 0, 1}, 0);
    btRigidBody floor(0, nullptr, &plane);
    floor.setFriction(1);  // A contact has the product of its bodies' coefficients.

    btSphereShape sphere(ball.radius);
    const double inertia = ball.mass * ball.radius * ball.radius / ball.beta;
    btRigidBody body(ball.mass, nullptr, &sphere, {inertia, inertia, inertia});
    body.setFriction(ball.mu);
    body.setFlags(0);  // A ball has no gyroscopic torque, so Bullet need not pay for one.
    body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {0, 0, ball.radius}));
    body.setLinearVelocity({ball.velocity.x(), ball.velocity.y(), ball.velocity.z()});
    body.setAngularVelocity({ball.spin.x(), ball.spin.y(), ball.spin.z()});

    BulletWorld world(ball.g);
    world.add(floor);
    world.add(body);
    world.advance(ball.duration, step);
    const btVector3& end = body.getCenterOfMassPosition();
    return {end.x(), end.y(), end.z()};
}

Attitude top_in_bullet(const TopProblem& top, double step) {
    btSphereShape shape(1);
    btRigidBody body(1, nullptr, &shape, {top.moments[0], top.moments[1], top.moments[2]});
    body.setFlags(BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
    const Attitude start = top.attitude();
    const auto spin = top.world_spin();
    body.setCenterOfMassTransform(btTransform(btQuaternion(start[1], start[2], start[3], start[0])));
    body.setAngularVelocity({spin[0], spin[1], spin[2]});

    BulletWorld world(0);
    world.add(body);
    world.advance(top.duration, step);
    const btQuaternion end = body.getOrientation();
    return {end.w(), end.x(), end.y(), end.z()};
}

}  // namespace spinlab::bench

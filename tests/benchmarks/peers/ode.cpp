// ODE at its best: the direct solver, friction in proportion to the load and turned along the slip, finite rotation,
// and the one contact given to it with no collision search.

#include <ode/ode.h>

#include <Eigen/Geometry>

#include "tests/benchmarks/ball.hpp"
#include "tests/benchmarks/top.hpp"

namespace spinlab::bench {
namespace {

dWorldID new_ode_world() {
    [[maybe_unused]] static const int started = dInitODE2(0);
    return dWorldCreate();
}

Vector3 vector_of(const dReal* values) { return {values[0], values[1], values[2]}; }

void copy(const Vector3& vector, dReal* values) {
    for (int i = 0; i < 3; ++i) values[i] = vector[i];
}

dContact floor_contact(const BallProblem& ball, dBodyID body) {
    const Vector3 arm(0, 0, -ball.radius);
    const Vector3 touching = vector_of(dBodyGetPosition(body)) + arm;
    Vector3 slip = vector_of(dBodyGetLinearVel(body)) + vector_of(dBodyGetAngularVel(body)).cross(arm);
    slip.z() = 0;

    dContact contact{};
    contact.surface.mode = dContactApprox1 | dContactFDir1;
    contact.surface.mu = ball.mu;
    contact.geom.depth = -touching.z();
    copy(touching, contact.geom.pos);
    copy(Vector3::UnitZ(), contact.geom.normal);
    copy(slip.norm() > 1e-12 ? slip.normalized() : Vector3::UnitX(), contact.fdir1);
    return contact;
}

}  // namespace

Vector3 ball_in_ode(const BallProblem& ball, double step) {
    dWorldID world = new_ode_world();
    dWorldSetGravity(world, 0, 0, -ball.g);
    dWorldSetCFM(world, 0);

    dBodyID body = dBodyCreate(world);
    const double inertia = ball.mass * ball.radius * ball.radius / ball.beta;
    dMass mass;
    dMassSetParameters(&mass, ball.mass, 0, 0, 0, inertia, inertia, inertia, 0, 0, 0);
    dBodySetMass(body, &mass);
    dBodySetFiniteRotationMode(body, 1);
    dBodySetGyroscopicMode(body, 0);  // A ball has no gyroscopic torque, so ODE need not pay for one.
    dBodySetPosition(body, 0, 0, ball.radius);
    dBodySetLinearVel(body, ball.velocity.x(), ball.velocity.y(), ball.velocity.z());
    dBodySetAngularVel(body, ball.spin.x(), ball.spin.y(), ball.spin.z());

    dJointGroupID contacts = dJointGroupCreate(0);
    for (long steps = std::lround(ball.duration / step); steps > 0; --steps) {
        const dContact contact = floor_contact(ball, body);
        dJointAttach(dJointCreateContact(world, contacts, &contact), body, nullptr);
        dWorldStep(world, step);
        dJointGroupEmpty(contacts);
    }
    Vector3 end = vector_of(dBodyGetPosition(body));
    dJointGroupDestroy(contacts);
    dWorldDestroy(world);
    return end;
}

Attitude top_in_ode(const TopProblem& top, double step) {
    dWorldID world = new_ode_world();
    dBodyID body = dBodyCreate(world);
    dMass mass;
    dMassSetParameters(&mass, 1, 0, 0, 0, top.moments[0], top.moments[1], top.moments[2], 0, 0, 0);
    dBodySetMass(body, &mass);
    dBodySetFiniteRotationMode(body, 1);
    dBodySetGyroscopicMode(body, 1);
    dBodySetQuaternion(body, top.attitude().data());
    const auto spin = top.world_spin();
    dBodySetAngularVel(body, spin[0], spin[1], spin[2]);

    for (long steps = std::lround(top.duration / step); steps > 0; --steps) dWorldStep(world, step);
    const dReal* last = dBodyGetQuaternion(body);
    const Attitude end{last[0], last[1], last[2], last[3]};
    dWorldDestroy(world);
    return end;
}

}  // namespace spinlab::bench

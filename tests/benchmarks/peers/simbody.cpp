// Simbody at its best: a ball joint at the centre of mass, so that only the attitude is integrated, no force subsystem,
// and no stops for reports.

#include <SimTKcommon.h>
#include <simbody/internal/MobilizedBody_Ball.h>
#include <simbody/internal/MobilizedBody_Ground.h>
#include <simbody/internal/MultibodySystem.h>
#include <simbody/internal/SimbodyMatterSubsystem.h>
#include <simmath/RungeKuttaMersonIntegrator.h>
#include <simmath/TimeStepper.h>

#include "tests/benchmarks/top.hpp"

namespace spinlab::bench {

Attitude top_in_simbody(const TopProblem& top, double accuracy) {
    SimTK::MultibodySystem system;
    SimTK::SimbodyMatterSubsystem matter(system);
    const SimTK::Inertia inertia(top.moments[0], top.moments[1], top.moments[2]);
    const SimTK::MobilizedBody::Ball body(matter.updGround(),
                                          SimTK::Body::Rigid(SimTK::MassProperties(1, SimTK::Vec3(0), inertia)));

    SimTK::State state = system.realizeTopology();
    body.setQ(state, SimTK::Vec4(top.attitude().data()));
    body.setU(state, SimTK::Vec3(top.world_spin().data()));

    SimTK::RungeKuttaMersonIntegrator integrator(system);
    integrator.setAccuracy(accuracy);
    integrator.setFinalTime(top.duration);
    SimTK::TimeStepper stepper(system, integrator);
    stepper.initialize(state);
    stepper.stepTo(top.duration);
    const SimTK::Vec4& end = body.getQ(stepper.getState());
    return {end[0], end[1], end[2], end[3]};
}

}  // namespace spinlab::bench

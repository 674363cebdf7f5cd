// The floor: Euler's equations written out, with no constraints, events or record of the motion.

#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>
#include <functional>

#include "tests/benchmarks/top.hpp"

namespace spinlab::bench {

Attitude top_in_odeint(const TopProblem& top, double tolerance) {
    namespace odeint = boost::numeric::odeint;
    using Unknowns = std::array<double, 7>;
    using Stepper = odeint::controlled_runge_kutta<odeint::runge_kutta_fehlberg78<Unknowns>>;

    const auto [ix, iy, iz] = top.moments;
    const std::array gain{(iy - iz) / ix, (iz - ix) / iy, (ix - iy) / iz};
    const auto euler = [gain](const Unknowns& now, Unknowns& rate, double /*t*/) {
        const auto [w, x, y, z, p, q, r] = now;
        rate = {-(x * p + y * q + z * r) / 2,
                (w * p + y * r - z * q) / 2,
                (w * q + z * p - x * r) / 2,
                (w * r + x * q - y * p) / 2,
                gain[0] * q * r,
                gain[1] * r * p,
                gain[2] * p * q};
    };
    const Attitude start = top.attitude();
    const auto spin = top.body_spin();
    Unknowns state{start[0], start[1], start[2], start[3], spin[0], spin[1], spin[2]};
    // Odeint copies a stepper's scratch arrays before it writes them. Static storage starts them at zero.
    static const odeint::runge_kutta_fehlberg78<Unknowns> method;
    Stepper stepper(Stepper::error_checker_type(tolerance, tolerance), {}, method);
    odeint::integrate_adaptive(std::ref(stepper), euler, state, 0.0, top.duration, 0.1);
    return {state[0], state[1], state[2], state[3]};
}

}  // namespace spinlab::bench

#include "tests/support/lab_motions.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include "tests/support/recordings.hpp"

namespace spinlab::test {

std::function<LabState(double)> integrated(LabState state, double end,
                                           const std::function<LabState(const LabState&)>& rate) {
    constexpr double step = 1e-3;
    const auto system = [rate](const LabState& now, LabState& change, double) { change = rate(now); };
    const auto states = std::make_shared<std::vector<LabState>>();
    while (static_cast<double>(states->size()) * step < end + 2 * step) {
        states->push_back(state);
        boost::numeric::odeint::runge_kutta4<LabState>().do_step(system, state, 0.0, step);
    }
    return [=](double t) {
        const auto index = static_cast<std::size_t>(std::max(t, 0.0) / step);
        LabState now = states->at(index);
        boost::numeric::odeint::runge_kutta4<LabState>().do_step(system, now, 0.0,
                                                                 std::max(t, 0.0) - static_cast<double>(index) * step);
        return now;
    };
}

Curve from_rest(double acceleration, double release, double zero) {
    return [=](double t) { return zero + acceleration * std::pow(std::max(t - release, 0.0), 2) / 2; };
}

std::function<LabState(double)> swinging_bob(double length, double damping, double angle, double end) {
    return integrated({angle, 0, 0}, end, [=](const LabState& now) {
        return LabState{now[1], -lab_g / length * std::sin(now[0]) - damping * now[1], 0};
    });
}

Curve bouncing(double height, double restitution) {
    return [=](double t) {
        double speed = std::sqrt(2 * lab_g * height);
        for (t += speed / lab_g; t > 2 * speed / lab_g; speed *= restitution) t -= 2 * speed / lab_g;
        return speed * t - lab_g * t * t / 2;
    };
}

std::function<LabState(double)> ball_on_wave() {
    return integrated({0.25, 0, 0}, 1.6, [](const LabState& now) {
        const double slope = -0.75 * std::sin(2.5 * now[0]) - 0.1;
        const double cosine = 1 / std::hypot(1, slope);
        const double curvature = -1.875 * std::cos(2.5 * now[0]) * std::pow(cosine, 3);
        const double load = lab_g * cosine + curvature * now[1] * now[1];
        return LabState{now[1] * cosine, (-lab_g * slope * cosine - 0.01 * load) / (1 + 1 / 1.5), 0};
    });
}

std::function<LabState(double)> tumbling_phone() {
    return integrated({21, -2, -5.5}, 2, [](const LabState& w) {
        return LabState{(0.81 - 3.75) / 3 * w[1] * w[2], (3.75 - 3) / 0.81 * w[2] * w[0],
                        (3 - 0.81) / 3.75 * w[0] * w[1]};
    });
}

}  // namespace spinlab::test

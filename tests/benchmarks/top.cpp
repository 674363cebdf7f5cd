#include "tests/benchmarks/top.hpp"

#include <fmt/core.h>

#include <Eigen/Geometry>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/run.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

/// The angle of the turn from one to the other. Their lengths do not matter.
template <typename Real>
double angle_between(const std::array<Real, 4>& a, const ExactAttitude& b) {
    using Turn = Eigen::Quaternion<long double>;
    return static_cast<double>(Turn(a[0], a[1], a[2], a[3]).angularDistance(Turn(b[0], b[1], b[2], b[3])));
}

ExactAttitude converged_attitude(const TopProblem& problem) {
    constexpr int most_steps = 1600;
    const ExactAttitude finest = top_by_taylor_series(problem, most_steps);
    fmt::print("The reference is a Taylor series in long double, with {} steps. With fewer it moves by (rad):\n",
               most_steps);
    for (int steps = 50; steps < most_steps; steps *= 2)
        fmt::print("  {}: {:.1e}", steps, angle_between(top_by_taylor_series(problem, steps), finest));
    fmt::print("\n");
    return finest;
}

Settings settings_for(const TopProblem& problem) {
    Settings settings(scene_named("top"));
    settings.duration = problem.duration;
    settings.set("ix", problem.moments[0]);
    settings.set("iy", problem.moments[1]);
    settings.set("iz", problem.moments[2]);
    settings.set("lx", 0);
    settings.set("ly", 0);
    settings.set("lz", problem.momentum);
    settings.set("tilt", problem.tilt_degrees);
    return settings;
}

Attitude last_attitude(const Settings& settings) {
    const std::vector<Cell> row = run(settings)->row(settings.duration);
    return {std::get<double>(row[1]), std::get<double>(row[2]), std::get<double>(row[3]), std::get<double>(row[4])};
}

}  // namespace

void top() {
    const TopProblem problem;
    fmt::print("A free body tumbles, for {} s\n", problem.duration);
    const ExactAttitude exact = converged_attitude(problem);
    const Settings settings = settings_for(problem);

    std::vector<Contender> contenders{{"Spinlab", [&] { return angle_between(last_attitude(settings), exact); }}};
    const auto add = [&](std::string_view name, Attitude (*peer)(const TopProblem&, double), double fineness) {
        contenders.push_back({fmt::format("{} {}", name, fineness),
                              [&, peer, fineness] { return angle_between(peer(problem, fineness), exact); }});
    };
    add("Odeint, RKF78 at", top_in_odeint, 1e-12);
#ifdef SPINLAB_HAVE_SIMBODY
    for (const double accuracy : {1e-10, 1e-12, 1e-13}) add("Simbody, Merson at", top_in_simbody, accuracy);
#else
    fmt::print("Simbody was not installed when this was built.\n");
#endif
#ifdef SPINLAB_HAVE_ODE
    add("ODE, dt =", top_in_ode, 1e-3);
#else
    fmt::print("ODE was not installed when this was built.\n");
#endif
#ifdef SPINLAB_HAVE_BULLET
    add("Bullet, dt =", top_in_bullet, 1e-3);
#else
    fmt::print("Bullet was not installed when this was built.\n");
#endif
    compare("attitude error (rad)", contenders);
}

}  // namespace spinlab::bench

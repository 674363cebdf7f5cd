#include "tests/benchmarks/ball.hpp"

#include <fmt/core.h>

#include <numbers>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/kit/model_run.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

Vector3 exact_end(const BallProblem& ball) {
    const Vector3 arm(0, 0, -ball.radius);
    const Vector3 slip = ball.velocity + ball.spin.cross(arm);
    const double roll_time = slip.norm() / (ball.mu * ball.g * (1 + ball.beta));
    const Vector3 rolling = ball.velocity - slip / (1 + ball.beta);
    return (ball.velocity + rolling) / 2 * roll_time + rolling * (ball.duration - roll_time) - arm;
}

Settings settings_for(const BallProblem& ball) {
    constexpr double degrees = 180 / std::numbers::pi;
    Settings settings(scene_named("sphere"));
    settings.duration = ball.duration;
    settings.set("radius", ball.radius);
    settings.set("mass", ball.mass);
    settings.set("beta", ball.beta);
    settings.set("mu", ball.mu);
    settings.set("g", ball.g);
    settings.set("v0x", ball.velocity.x());
    settings.set("v0y", ball.velocity.y());
    settings.set("spin", ball.spin.norm());
    settings.set("spin_theta", degrees * std::atan2(ball.spin.y(), ball.spin.x()));
    settings.set("spin_phi", degrees * std::acos(ball.spin.normalized().z()));
    return settings;
}

}  // namespace

void ball() {
    const BallProblem problem;
    const Vector3 exact = exact_end(problem);
    const Settings settings = settings_for(problem);
    const auto position_only = [&] {
        const State last = dynamic_cast<const kit::ModelRun&>(*run(settings)).motion().state_at(problem.duration);
        return (last.q.head<3>() + Vector3(0, 0, problem.radius) - exact).norm();
    };
    // A whole row has the attitude too, which a stepping engine cannot leave out.
    const auto whole_row = [&] {
        const std::vector<Cell> row = run(settings)->row(problem.duration);
        return (Vector3(std::get<double>(row[1]), std::get<double>(row[2]), std::get<double>(row[3])) - exact).norm();
    };
    std::vector<Contender> contenders{{"Spinlab", position_only}, {"Spinlab, with the attitude", whole_row}};

    fmt::print("A ball skids along a curve and rolls on, for {} s\n", problem.duration);
#ifdef SPINLAB_HAVE_ODE
    for (const double step : {1e-3, 1e-4}) {
        contenders.push_back(
            {fmt::format("ODE, dt = {}", step), [&, step] { return (ball_in_ode(problem, step) - exact).norm(); }});
    }
#else
    fmt::print("ODE was not installed when this was built.\n");
#endif
#ifdef SPINLAB_HAVE_BULLET
    for (const double step : {1e-3, 1e-4}) {
        contenders.push_back({fmt::format("Bullet, dt = {}", step),
                              [&, step] { return (ball_in_bullet(problem, step) - exact).norm(); }});
    }
#else
    fmt::print("Bullet was not installed when this was built.\n");
#endif
    compare("position error (m)", contenders);
}

}  // namespace spinlab::bench

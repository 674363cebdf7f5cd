// A whole fit, from the table to the errors and warnings, beside least squares on the bare equation. That baseline is
// told the columns and their units, and starts at the true values.

#include <fmt/core.h>

#include <boost/numeric/odeint.hpp>
#include <chrono>
#include <random>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "app/lab/fit/fit.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

using Equation = std::function<Eigen::VectorXd(const Eigen::VectorXd& unknowns, const Eigen::VectorXd& times)>;

/// Of the length, the damping, the first angle, the first spin and the zero.
Eigen::VectorXd bob_angles(const Eigen::VectorXd& unknowns, const Eigen::VectorXd& times) {
    namespace odeint = boost::numeric::odeint;
    using AngleAndSpin = std::array<double, 2>;
    const auto rate = [&](const AngleAndSpin& now, AngleAndSpin& change, double) {
        change = {now[1], -9.81 / unknowns[0] * std::sin(now[0]) - unknowns[1] * now[1]};
    };
    Eigen::VectorXd angles(times.size());
    Eigen::Index next = 0;
    AngleAndSpin state{unknowns[2], unknowns[3]};
    odeint::integrate_times(odeint::make_dense_output(1e-10, 1e-10, odeint::runge_kutta_dopri5<AngleAndSpin>()), rate,
                            state, times.begin(), times.end(), 0.01,
                            [&](const AngleAndSpin& now, double) { angles[next++] = now[0] + unknowns[4]; });
    return angles;
}

/// Of β, the release and the zero, on a slope of 10°.
Eigen::VectorXd ramp_places(const Eigen::VectorXd& unknowns, const Eigen::VectorXd& times) {
    const double acceleration = 9.81 * std::sin(std::numbers::pi / 18) * unknowns[0] / (1 + unknowns[0]);
    return unknowns[2] + acceleration / 2 * (times.array() - unknowns[1]).max(0).square();
}

struct BareProblem : Eigen::DenseFunctor<double> {
    Equation equation;
    Eigen::VectorXd times;
    Eigen::VectorXd measured;

    int operator()(const Eigen::VectorXd& unknowns, Eigen::VectorXd& residuals) const {
        residuals = equation(unknowns, times) - measured;
        return 0;
    }
};

struct MadeLab {
    std::string scene;
    std::vector<std::string> assignments;
    std::vector<std::string> free;
    /// The second has no units, and its numbers are larger by `factor`, as its times are by 1000.
    std::array<std::string, 2> headers;
    double factor = 1;
    Equation equation;
    Eigen::VectorXd truth;
};

/// A fit uses every core, so this is the time on the clock.
void print_time(const std::function<double()>& error_of_fit) {
    const auto start = std::chrono::steady_clock::now();
    const double error = error_of_fit();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print(" {:>9.3f} s {:>9.1e}", taken.count(), error);
}

double error_of_spinlab(const MadeLab& lab, const BareProblem& data, bool names_units) {
    std::string file = lab.headers.at(names_units ? 0 : 1);
    for (Eigen::Index i = 0; i < data.times.size(); ++i) {
        file += fmt::format("\n{:.9g},{:.9g}", data.times[i] * (names_units ? 1 : 1000),
                            data.measured[i] * (names_units ? 1 : lab.factor));
    }
    Settings settings(scene_named(lab.scene));
    assign_all(settings, lab.assignments);
    const auto table = std::make_shared<const Table>(parse_table(file, "made"));
    const FitResult result = fit({.settings = settings,
                                  .recording = proposed_recording("made", table, 0, settings),
                                  .free = lab.free,
                                  .unset = settings_at_default(settings)});
    return std::abs(result.estimates[0].value / lab.truth[0] - 1);
}

void time_lab(const MadeLab& lab, double seconds, int points) {
    BareProblem data{
        {static_cast<int>(lab.truth.size()), points}, lab.equation, Eigen::VectorXd::LinSpaced(points, 0, seconds)};
    data.measured = lab.equation(lab.truth, data.times);
    std::mt19937_64 random(points);
    std::normal_distribution<double> noise(0, 0.003);
    for (double& value : data.measured) value += noise(random);
    fmt::print("{:<10} {:>6} {:>7}", lab.scene, seconds, points);
    for (const bool names_units : {true, false}) print_time([&] { return error_of_spinlab(lab, data, names_units); });
    print_time([&] {
        Eigen::NumericalDiff<BareProblem> problem(data, 1e-16);
        Eigen::VectorXd unknowns = lab.truth;
        Eigen::LevenbergMarquardt(problem).minimize(unknowns);
        return std::abs(unknowns[0] / lab.truth[0] - 1);
    });
    fmt::print("\n");
}

}  // namespace

void fits() {
    const MadeLab ramp{
        "incline", {"angle=10"}, {"beta"}, {"t (s),x (m)", "t,x"}, 100, ramp_places, Eigen::Vector3d(1.5, 0.3, 0.2)};
    const MadeLab bob{"pendulum",
                      {},
                      {"L", "b"},
                      {"t (s),angle (rad)", "t,angle"},
                      180 / std::numbers::pi,
                      bob_angles,
                      Eigen::Vector<double, 5>(0.45, 0.004, 0.4, -0.5, 0.01)};
    fmt::print("Fits: the time on the clock, and the relative error of the first value\n");
    fmt::print("{:<10} {:>6} {:>7} {:>21} {:>21} {:>21}\n", "model", "s", "points", "units named", "no units",
               "bare equation");
    for (const int points : {50, 5000, 50'000}) time_lab(ramp, 1.5, points);
    for (const auto& [seconds, points] : {std::pair(10, 300), {50, 5000}, {500, 50'000}, {250, 5000}, {2500, 50'000}})
        time_lab(bob, seconds, points);
}

}  // namespace spinlab::bench

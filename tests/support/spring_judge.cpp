#include "tests/support/spring_judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/lessons/lesson.hpp"
#include "tests/support/random_small_case.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

/// Each is nine times as stiff as the last. They also differ in damping and in shear, so that a motion which hangs on
/// those, and which rigid bodies therefore leave open, does not pass for a limit.
constexpr std::array<ContactSprings, 3> rising_springs{{{1e3, 0.8, 1}, {3e3, 1.1, 0.25}, {9e3, 1.5, 0.6}}};

/// The most that any point of a body can be away from its place in the other poses.
double distance_between(const SmallCase& small, const SmallPoses& one, const SmallPoses& other) {
    double largest = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        const Vector3 off = one[i] - other[i];
        const double distance = off.head<2>().norm() + small.bodies[i].reach() * std::abs(off.z());
        if (std::isnan(distance)) return std::numeric_limits<double>::infinity();
        largest = std::max(largest, distance);
    }
    return largest;
}

SmallPoses small_poses_at(const Run& motion, std::size_t bodies, double t) {
    SmallPoses poses;
    for (std::size_t i = 0; i < bodies; ++i) {
        const std::string body = fmt::format("body{}_", i);
        poses.emplace_back(number_at(motion, body + "x", t), number_at(motion, body + "y", t),
                           number_at(motion, body + "angle", t) - number_at(motion, body + "angle", 0));
    }
    return poses;
}

std::string fault_of_small_case(const SmallCase& small, SoakReport& report) {
    const auto limit = rigid_limit_of(small);
    ++report.endings[limit ? "it was decided." : "it was undecided."];
    const auto motion = run_small_case(small);
    if (motion->time_of("approximate")) ++report.endings["it had an approximate stretch on the way."];
    if (!motion->early_stop().empty() || !limit) return motion->early_stop();
    return departure_from(*limit, small, *motion);
}

}  // namespace

// The error falls as the frequency rises, so the last step of the three is about a third of the first, and about twice
// the error that is left.
std::optional<RigidLimit> rigid_limit_of(const SmallCase& small) {
    constexpr std::size_t fewest_poses = 5;
    constexpr double least_tolerance = 2e-5;
    constexpr double most_tolerance = 2e-3;
    const auto soft = move_on_springs(small, rising_springs[0]);
    const auto middling = move_on_springs(small, rising_springs[1]);
    RigidLimit limit{move_on_springs(small, rising_springs[2])};
    limit.poses.resize(std::min({soft.size(), middling.size(), limit.poses.size()}));
    double last_step = 0;
    for (std::size_t i = 0; i < limit.poses.size(); ++i) {
        last_step = std::max({last_step, distance_between(small, soft[i], middling[i]) / 3,
                              distance_between(small, middling[i], limit.poses[i])});
    }
    limit.tolerance = least_tolerance + 2 * last_step;
    if (limit.poses.size() < fewest_poses || limit.tolerance > most_tolerance) return std::nullopt;
    return limit;
}

std::unique_ptr<Run> run_small_case(const SmallCase& small) {
    return run(parse_lesson(lesson_text_of(small), "small.spinlab").settings);
}

std::string departure_from(const RigidLimit& limit, const SmallCase& small, const Run& motion) {
    for (int i = 0; const SmallPoses& poses : limit.poses) {
        const double t = ++i * time_between_poses;
        const double off = distance_between(small, poses, small_poses_at(motion, poses.size(), t));
        if (off > limit.tolerance) {
            return fmt::format(
                "at t = {:.2f} it is {:.1e} m from the motion on stiff springs, which is sure to {:.1e} m", t, off,
                limit.tolerance);
        }
    }
    return {};
}

SoakReport soak_springs(std::int64_t first, std::int64_t last) {
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        const SmallCase small = random_small_case(seed);
        std::string fault;
        try {
            fault = fault_of_small_case(small, report);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        if (!fault.empty()) report.faults.push_back(fmt::format("seed {} ({}): {}", seed, small.title, fault));
    }
    return report;
}

}  // namespace spinlab::test

#include "mechanisms/motion/islands.hpp"

#include <algorithm>
#include <numeric>

#include "mechanisms/motion/readings.hpp"
#include "mechanisms/motion/step_motion.hpp"

namespace spinlab::mechanism {
namespace {

/// For each body, a number that the others of its group share.
class Groups {
public:
    explicit Groups(const Assembly& assembly) : numbers_(assembly.bodies.size()) {
        std::iota(numbers_.begin(), numbers_.end(), 0);
    }

    void join(std::span<const int> bodies) {
        const int first = std::ranges::max(bodies);
        for (const int body : bodies) {
            if (body != room) std::ranges::replace(numbers_, int{numbers_[body]}, int{numbers_[first]});
        }
    }
    [[nodiscard]] bool are_together(int one, int other) const { return numbers_[one] == numbers_[other]; }
    [[nodiscard]] std::vector<std::vector<int>> lists() const {
        std::vector<std::vector<int>> all;
        for (int body = 1; body < std::ssize(numbers_); ++body) {
            const auto known =
                std::ranges::find_if(all, [&](const auto& list) { return are_together(list.front(), body); });
            (known == all.end() ? all.emplace_back() : *known).push_back(body);
        }
        return all;
    }

private:
    std::vector<int> numbers_;
};

/// Those of different groups that could touch.
std::vector<Pair> strangers(const Assembly& assembly, const Groups& groups) {
    std::vector<Pair> pairs;
    for (int other = 1; other < std::ssize(assembly.bodies); ++other) {
        for (int one = 1; one < other; ++one) {
            if (!groups.are_together(one, other) &&
                assembly.may_meet({assembly.bodies[one].solid, assembly.bodies[other].solid}))
                pairs.emplace_back(one, other);
        }
    }
    return pairs;
}

Groups groups_at_start(const Assembly& assembly) {
    Groups groups(assembly);
    for (const auto& link : assembly.links) groups.join(link->bodies);
    for (const Gate& gate : assembly.gates) {
        if (gate.column) groups.join(bodies_of_column(assembly, *gate.column));
    }
    for (const auto& [one, other] : strangers(assembly, groups)) {
        const double reach =
            assembly.solid_of(one).reach + assembly.solid_of(other).reach + 2 * assembly.touching_distance();
        if ((assembly.bodies[one].start - assembly.bodies[other].start).norm() <= reach)
            groups.join(std::array{one, other});
    }
    return groups;
}

constexpr int slice_count = 64;
/// For each slice of the run's time, a box that holds a body throughout.
using Sweep = std::array<Eigen::AlignedBox2d, slice_count>;

void sweep_step(const LegTrajectory& leg, std::size_t index, double end, std::vector<Sweep>& sweeps) {
    const LegModel& model = model_of(leg);
    const double start = leg.steps[index].start;
    const double finish = std::min(index + 1 < leg.steps.size() ? leg.steps[index + 1].start : leg.end, end);
    if (finish < start) return;
    const LegStep step = leg.dense_step(index);
    const StepMotion motion(model, step);
    const auto slice_at = [&](double t) {
        return end > 0 ? std::min(static_cast<int>(t / end * slice_count), slice_count - 1) : 0;
    };
    for (const int body : model.situation().bodies) {
        const double acceleration = motion.acceleration(body, room);
        const double reach = model.assembly().solid_of(body).reach + model.assembly().touching_distance();
        for (int slice = slice_at(start); slice <= slice_at(finish); ++slice) {
            const double from = std::max(start, end * slice / slice_count) - start;
            const double to = std::min(finish, end * (slice + 1) / slice_count) - start;
            const Vector2 margin = Vector2::Constant(reach + acceleration * (to - from) * (to - from) / 8);
            for (const double offset : {from, to}) {
                const Vector2 centre = motion.centre(body, offset);
                sweeps[body][slice].extend(centre - margin).extend(centre + margin);
            }
        }
    }
}

/// Joins the groups whose bodies may have met. False if there are none.
bool join_those_that_meet(const Assembly& assembly, const Motion& motion, Groups& groups) {
    const std::vector<Pair> pairs = strangers(assembly, groups);
    if (pairs.empty()) return false;
    std::vector<Sweep> sweeps(assembly.bodies.size());
    for (const Island& island : motion.islands) {
        for (const LegTrajectory& leg : island.legs) {
            for (std::size_t i = 0; i < leg.steps.size(); ++i) sweep_step(leg, i, motion.end, sweeps);
        }
    }
    bool has_joined = false;
    for (const auto& [one, other] : pairs) {
        const auto are_apart = [](const Eigen::AlignedBox2d& a, const Eigen::AlignedBox2d& b) {
            return !a.intersects(b);
        };
        if (std::ranges::equal(sweeps[one], sweeps[other], are_apart)) continue;
        groups.join(std::array{one, other});
        has_joined = true;
    }
    return has_joined;
}

}  // namespace

std::vector<std::vector<int>> first_groups(const Assembly& assembly) { return groups_at_start(assembly).lists(); }

Motion simulate_islands(const Assembly& assembly, double duration, const std::stop_token& stop) {
    Groups groups = groups_at_start(assembly);
    Motion motion;
    do {
        // Groups that can end the run go first, and spare the others the rest of it.
        std::vector<std::vector<int>> lists = groups.lists();
        std::stable_partition(lists.begin(), lists.end(), [&](const std::vector<int>& bodies) {
            return std::ranges::any_of(assembly.gates, [&](const Gate& gate) {
                return gate.ends && gate.column &&
                       std::ranges::binary_search(bodies, bodies_of_column(assembly, *gate.column).front());
            });
        });
        std::deque<Island> known = std::exchange(motion, {.end = duration}).islands;
        for (std::vector<int>& bodies : lists) {
            const auto found = std::ranges::find(known, bodies, &Island::bodies);
            const bool will_do = found != known.end() && (found->ends_run || found->horizon >= motion.end);
            const Island& island = motion.islands.emplace_back(
                will_do ? std::move(*found) : simulate_island(assembly, std::move(bodies), motion.end, stop));
            // What fails in the instant in which a gate ends the run is no part of it.
            if (island.ends_run && (island.end < motion.end || (island.end == motion.end && island.failure.empty()))) {
                motion.end = island.end;
                motion.failure = island.failure;
            }
        }
    } while (!stop.stop_requested() && join_those_that_meet(assembly, motion, groups));
    return motion;
}

}  // namespace spinlab::mechanism

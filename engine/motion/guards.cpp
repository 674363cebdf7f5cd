#include "engine/motion/guards.hpp"

#include <algorithm>
#include <numbers>

#include "engine/contacts/contact_problem.hpp"

namespace spinlab {
namespace {
using enum Guard::Kind;

bool is_geometric(const Guard& guard) { return guard.kind == touch || guard.kind == terminal; }
bool needs_forces(const Guard& guard) {
    return !is_geometric(guard) && guard.kind != hop_end && guard.kind != unlocking;
}

/// Whether a gap dips below zero by no more than `depth` and opens again, as when a pendulum just brushes the floor.
bool only_grazes(const std::function<double(double)>& gap, StepSamples samples, double length, double depth) {
    if (std::ranges::any_of(samples, [](double sample) { return sample <= 0; })) return false;
    for (double& sample : samples) sample += depth;
    return !first_crossing([&](double offset) { return gap(offset) + depth; }, samples, length);
}

}  // namespace

template <typename Size>
void Guards<Size>::begin(const BasicMode<Size>& mode) {
    const Structure& structure = dynamics_.structure();
    mode_ = mode;
    // Twice what the choice of mode allows, so that a mode that fails here fails there too.
    noise_ = 2 * dynamics_.force_noise(dynamics_.equations().force);
    guards_.clear();
    guards_.reserve(structure.constraints.size() + 2 * structure.frictions.size() + max_terminal_events);

    for (const Constraint& constraint : structure.constraints) {
        if (!constraint.one_sided) continue;
        if (mode.closed[constraint.row])
            guards_.push_back({release, constraint.row});
        else
            guard_open_row(constraint.row);
    }
    for (int i = 0; i < std::ssize(structure.frictions); ++i) guard_friction(i);
    for (int row = 0; row < dynamics_.row_count(); ++row) {
        if (mode.locked[row])
            guards_.push_back({.kind = unlocking, .index = row, .limit = tolerance::slight * dynamics_.rate_size(row)});
    }
    for (int i = 0; i < std::ssize(structure.terminal_events); ++i) guards_.push_back({terminal, i});
    if constexpr (!Size::is_fixed) {
        if (dynamics_.system().self_stresses().cols() > 0) guards_.push_back({conflict, 0});
    }

    for (Guard& guard : guards_) {
        guard.last_value = value_of(guard);
        // A slip that is about to turn along the push may start slightly behind zero.
        if (guard.kind == slip_end && guard.last_value < 0) guard.allowance -= guard.last_value;
        // A row that takes off starts at zero, or the rounding of its gap would pass for its return.
        if (!Size::is_fixed && guard.kind == touch && guard.allowance == 0 &&
            guard.last_value <= tolerance::drift * structure.length)
            guard.last_value = 0;
    }
}

template <typename Size>
void Guards<Size>::guard_open_row(int row) {
    const auto& equations = dynamics_.equations();
    const double closed_gap = tolerance::drift * dynamics_.structure().length;
    const double rate = dynamics_.rates()[row];
    const double pull = -equations.along_row(row, dynamics_.solution().acceleration) - equations.bias[row];
    const bool taking_off = rate > tolerance::noise * dynamics_.rate_size(row);
    // A large model's gap is a difference of positions, and has their rounding.
    const bool hops =
        !Size::is_fixed && taking_off && equations.gap[row] <= closed_gap && rate * rate < 2 * pull * closed_gap;
    if (hops) guards_.push_back({.kind = hop_end, .index = row, .limit = rate});
    // A row that was closed may have drifted below zero, and must not seem to land as it leaves.
    const double sunk = std::max(-equations.gap[row], 0.0);
    guards_.push_back({touch, row, sunk + (taking_off && !hops ? 0 : closed_gap / 2)});
}

template <typename Size>
void Guards<Size>::guard_friction(int index) {
    const FrictionMode& mode = mode_.frictions[index];
    const Friction& friction = dynamics_.structure().frictions[index];
    if (mode.grip == Grip::holding && !friction.never_slips) guards_.push_back({overload, index});
    if (mode.grip != Grip::slipping || mode.steering == Steering::slip) return;
    const double size = dynamics_.slip_size(index);
    const Vector2 slip = along(friction, dynamics_.rates());
    if (!mode_.locked[friction.row])
        guards_.push_back(
            {.kind = slip_end, .index = index, .allowance = tolerance::noise * size, .gauge = slip.normalized()});
    if (friction.two_sided) guards_.push_back({side_change, index});
    if (mode.steering == Steering::arriving) {
        guards_.push_back({.kind = slip_revival, .index = index, .limit = 4 * tolerance::accuracy * size});
    } else if (friction.planar) {
        const double share = mode.steering == Steering::push ? tolerance::slight : tolerance::cancelled;
        const double at_start = std::abs(cross(slip, dynamics_.solution().direction[index]));
        guards_.push_back({.kind = sideways_slip, .index = index, .limit = at_start + share * size});
    }
}

template <typename Size>
double Guards<Size>::agreement_of_redundant_rows() const {
    double least = 1;
    if constexpr (!Size::is_fixed) {
        const Eigen::VectorXd changes = dynamics_.row_changes(dynamics_.equations().bias);
        const Eigen::VectorXd slack = 2 * dynamics_.acceleration_noise();
        for (const auto& stress : dynamics_.system().self_stresses().colwise()) {
            const double excess = std::abs(stress.dot(changes));
            if (excess > 0) least = std::min(least, 1 - excess / std::max(stress.cwiseAbs().dot(slack), excess / 2));
        }
    }
    return least;
}

template <typename Size>
double Guards<Size>::value_of(const Guard& guard) const {
    const Solution<Size>& solution = dynamics_.solution();
    const auto friction = [&]() -> const Friction& { return dynamics_.structure().frictions[guard.index]; };
    switch (guard.kind) {
        case touch:
            return dynamics_.equations().gap[guard.index];
        case hop_end:
            return dynamics_.rates()[guard.index] + guard.limit;
        case release:
            return solution.force[guard.index] + noise_[guard.index];
        case overload: {
            const Coefficients own = dynamics_.coefficients(guard.index);
            return spare_friction(friction(), own.holding, own.preload, solution.force, noise_);
        }
        case slip_end: {
            const bool arriving = mode_.frictions[guard.index].steering == Steering::arriving;
            return along(friction(), dynamics_.rates()).dot(arriving ? guard.gauge : solution.direction[guard.index]);
        }
        case sideways_slip:
            return guard.limit - std::abs(cross(along(friction(), dynamics_.rates()), solution.direction[guard.index]));
        case slip_revival:
            return guard.limit - along(friction(), dynamics_.rates()).norm();
        case side_change:
            return mode_.frictions[guard.index].side * load_on(friction(), solution.force) +
                   load_on(friction(), noise_);
        case unlocking:
            return guard.limit - std::abs(dynamics_.rates()[guard.index]);
        case conflict:
            return agreement_of_redundant_rows();
        case terminal:
            return dynamics_.equations().terminal_gap[guard.index];
    }
    return 0;
}

template <typename Size>
void Guards<Size>::visit(const DenseStep& step, double offset, bool with_forces) {
    dynamics_.move_to_packed(step.at(offset));
    // The step was accepted, so the mode has a solution all along it.
    if (with_forces) std::ignore = dynamics_.solve(mode_);
}

// A dip that is shallow and early hides between the samples of a long step. So the step ends where the parabola of the
// gap is sure to be below zero: at twice the time of its first root, or at its lowest point.
template <typename Size>
double Guards<Size>::longest_step() const {
    const auto& equations = dynamics_.equations();
    double longest = std::numeric_limits<double>::infinity();
    for (const Guard& guard : guards_) {
        if (guard.kind != touch) continue;
        const int row = guard.index;
        const double gap = std::max(equations.gap[row], 0.0) + tolerance::drift * dynamics_.structure().length;
        const double rate = dynamics_.rates()[row];
        const double change = equations.along_row(row, dynamics_.solution().acceleration) + equations.bias[row];
        const double discriminant = rate * rate - 2 * change * gap;
        if (!(discriminant > 0) || (rate >= 0 && change >= 0)) continue;
        const double root = std::sqrt(discriminant);
        longest = std::min(longest, 2 * (rate < 0 ? 2 * gap / (root - rate) : -(root + rate) / change));
        if (change > 0) longest = std::min(longest, -rate / change);
    }
    return longest;
}

template <typename Size>
double Guards<Size>::allowed_surprise(const Guard& guard) const {
    const auto [least, most] = std::ranges::minmax(guard.samples);
    if (is_geometric(guard)) {
        return std::max(
            {tolerance::compliance * dynamics_.structure().length, tolerance::minor * least, tolerance::noise * most});
    }
    const int row = guard.kind == release ? guard.index : dynamics_.structure().frictions[guard.index].row;
    return std::max(tolerance::visible * std::max(least, most - least), noise_[row] / tolerance::well_conditioned);
}

// A step is as long as the coordinates allow, and a gap may change far faster than they do: the tip of a thrown rod
// swings round many times within one step. So may a force. A block slides to a table's edge in one exact step, in which
// the force on its rear corner falls through zero, has a pole where that corner passes the edge, and is positive again.
// A probe out of time with the samples shows both.
template <typename Size>
bool Guards<Size>::samples_miss_something(const DenseStep& step, double from, double length) {
    const bool probes_forces = !Size::is_fixed && length >= tolerance::minor * step.length &&
                               std::ranges::any_of(guards_, is_force, &Guard::kind);
    const auto is_probed = [&](const Guard& guard) {
        return is_geometric(guard) || (probes_forces && is_force(guard.kind));
    };
    if (length < tolerance::compliance * step.length || std::ranges::none_of(guards_, is_probed)) return false;
    visit(step, from + probe_share * length, probes_forces);
    return std::ranges::any_of(guards_, [&](const Guard& guard) {
        return is_probed(guard) && !(std::abs(value_of(guard) + guard.allowance -
                                              interpolate(guard.samples, probe_share)) <= allowed_surprise(guard));
    });
}

template <typename Size>
std::optional<Crossing> Guards<Size>::search(const DenseStep& step) {
    return guards_.empty() ? std::nullopt : search(step, 0, step.length);
}

template <typename Size>
std::optional<Crossing> Guards<Size>::search(const DenseStep& step, double from, double length) {
    for (Guard& guard : guards_) {
        if (guard.last_value > guard.allowance) guard.allowance = 0;
        guard.samples[0] = guard.last_value + guard.allowance;
    }
    const bool with_forces = std::ranges::any_of(guards_, needs_forces);
    for (int i = 1; i <= last_sample; ++i) {
        visit(step, from + sample_offset(i, length), with_forces);
        for (Guard& guard : guards_) guard.samples[i] = value_of(guard) + guard.allowance;
    }
    if (samples_miss_something(step, from, length)) {
        const auto early = search(step, from, length / 2);
        return early ? early : search(step, from + length / 2, length / 2);
    }

    std::optional<Crossing> first;
    for (Guard& guard : guards_) {
        guard.last_value = guard.samples.back() - guard.allowance;
        if (!may_cross(guard.samples)) continue;
        const auto value = [&](double offset) {
            visit(step, from + offset, needs_forces(guard));
            const double here = value_of(guard) + guard.allowance;
            // Forces grow without bound where two contacts of a body meet in one point, and the mode has ended by then.
            return std::isfinite(here) ? here : -1;
        };
        if (!Size::is_fixed && guard.kind == touch &&
            only_grazes(std::cref(value), guard.samples, length, tolerance::drift * dynamics_.structure().length / 2))
            continue;
        const auto offset = first_crossing(std::cref(value), guard.samples, length);
        if (offset && (!first || from + *offset < first->offset)) first = {guard.kind, guard.index, from + *offset};
    }
    return first;
}

template class Guards<Small>;
template class Guards<Large>;

}  // namespace spinlab

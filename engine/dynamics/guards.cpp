#include "engine/dynamics/guards.hpp"

#include <algorithm>
#include <numbers>

#include "engine/dynamics/mode_choice.hpp"
#include "engine/dynamics/planar_slip.hpp"
#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {
using enum Guard::Kind;
constexpr int max_guards = capacity + 2 * max_frictions + max_terminal_events;

void add_friction_guards(const Dynamics& dynamics, const FrictionMode& mode, int index, std::vector<Guard>& guards) {
    if (mode.grip == Grip::holding) guards.push_back({overload, index});
    if (mode.grip != Grip::slipping || mode.steering == Steering::slip) return;
    const Friction& friction = dynamics.structure().frictions[index];
    const double size = slip_size(dynamics, index);
    const Vector2 slip = along(friction, dynamics.rates());
    guards.push_back(
        {.kind = slip_end, .index = index, .allowance = tolerance::rate * size, .gauge = slip.normalized()});
    if (friction.planar && mode.steering != Steering::arriving) {
        const double share = mode.steering == Steering::push ? tolerance::misaligned : tolerance::straight;
        const double at_start = std::abs(cross(slip, dynamics.solution().direction[index]));
        guards.push_back({.kind = sideways_slip, .index = index, .limit = at_start + share * size});
    }
}

}  // namespace

void Guards::begin(const Mode& mode) {
    const Structure& structure = dynamics_.structure();
    mode_ = mode;
    // Twice what the choice of mode allows, so that a mode that fails here fails there too.
    noise_ = 2 * dynamics_.force_noise(dynamics_.equations().force);
    guards_.clear();
    guards_.reserve(max_guards);

    for (const Constraint& constraint : structure.constraints) {
        const int row = constraint.row;
        if (!constraint.one_sided) continue;
        const bool taking_off = dynamics_.rates()[row] > tolerance::rate * dynamics_.rate_size(row);
        if (mode.closed[row])
            guards_.push_back({release, row});
        else
            guards_.push_back({touch, row, taking_off ? 0 : tolerance::gap * structure.length / 2});
    }
    for (int i = 0; i < std::ssize(structure.frictions); ++i) {
        add_friction_guards(dynamics_, mode.frictions[i], i, guards_);
    }
    for (int i = 0; i < std::ssize(structure.terminal_events); ++i) guards_.push_back({terminal, i});

    for (Guard& guard : guards_) {
        guard.last_value = value_of(guard);
        // A slip that is about to turn along the push may start slightly behind zero.
        if (guard.kind == slip_end && guard.last_value < 0) guard.allowance -= guard.last_value;
    }
}

double Guards::value_of(const Guard& guard) const {
    const Solution& solution = dynamics_.solution();
    const auto friction = [&]() -> const Friction& { return dynamics_.structure().frictions[guard.index]; };
    switch (guard.kind) {
        case touch:
            return dynamics_.equations().gap[guard.index];
        case release:
            return solution.force[guard.index] + noise_[guard.index];
        case overload:
            return spare_friction(friction(), friction().holding, solution.force, noise_);
        case slip_end: {
            const bool arriving = mode_.frictions[guard.index].steering == Steering::arriving;
            return along(friction(), dynamics_.rates()).dot(arriving ? guard.gauge : solution.direction[guard.index]);
        }
        case sideways_slip:
            return guard.limit - std::abs(cross(along(friction(), dynamics_.rates()), solution.direction[guard.index]));
        case terminal:
            return dynamics_.equations().terminal_gap[guard.index];
    }
    return 0;
}

void Guards::visit(const DenseStep& step, double offset) {
    dynamics_.move_to(State::unpack(step.at(offset)));
    // The step was accepted, so the mode has a solution all along it.
    std::ignore = dynamics_.solve(mode_);
}

// A step is as long as the coordinates allow, and a gap may change far faster than they do: the tip of a
// thrown rod swings round many times within one step. A probe out of time with the samples shows that.
bool Guards::samples_miss_something(const DenseStep& step, double from, double length) {
    constexpr double probe = std::numbers::phi - 1;
    const auto is_geometric = [](const Guard& guard) { return guard.kind == touch || guard.kind == terminal; };
    if (length < tolerance::finest_sampling * step.length || std::ranges::none_of(guards_, is_geometric)) return false;
    visit(step, from + probe * length);
    return std::ranges::any_of(guards_, [&](const Guard& guard) {
        if (!is_geometric(guard)) return false;
        const double surprise = std::abs(value_of(guard) + guard.allowance - interpolate(guard.samples, probe));
        const double clearance = std::ranges::min(guard.samples);
        const double rounding = tolerance::tie * std::ranges::max(guard.samples);
        return surprise > std::max({tolerance::sampling * dynamics_.structure().length,
                                    tolerance::sampling_of_clearance * clearance, rounding});
    });
}

std::optional<Crossing> Guards::search(const DenseStep& step) {
    return guards_.empty() ? std::nullopt : search(step, 0, step.length);
}

std::optional<Crossing> Guards::search(const DenseStep& step, double from, double length) {
    constexpr std::size_t last = StepSamples{}.size() - 1;
    for (Guard& guard : guards_) {
        if (guard.last_value > guard.allowance) guard.allowance = 0;
        guard.samples[0] = guard.last_value + guard.allowance;
    }
    for (std::size_t i = 1; i <= last; ++i) {
        visit(step, from + length * static_cast<double>(i) / last);
        for (Guard& guard : guards_) guard.samples[i] = value_of(guard) + guard.allowance;
    }
    if (samples_miss_something(step, from, length)) {
        const auto early = search(step, from, length / 2);
        return early ? early : search(step, from + length / 2, length / 2);
    }

    std::optional<Crossing> first;
    for (Guard& guard : guards_) {
        guard.last_value = guard.samples[last] - guard.allowance;
        if (!may_cross(guard.samples)) continue;
        const auto value = [&](double offset) {
            visit(step, from + offset);
            return value_of(guard) + guard.allowance;
        };
        const auto offset = first_crossing(std::cref(value), guard.samples, length);
        if (offset && (!first || from + *offset < first->offset)) first = {guard.kind, guard.index, from + *offset};
    }
    return first;
}

}  // namespace spinlab

#include "engine/dynamics/watches.hpp"

#include <algorithm>
#include <numbers>

#include "engine/dynamics/mode_choice.hpp"
#include "engine/dynamics/planar_slip.hpp"
#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {
using enum Watch::Kind;
constexpr int max_watches = capacity + 2 * max_frictions + max_marks;

void add_friction_watches(const Dynamics& dynamics, const FrictionMode& mode, int index, std::vector<Watch>& watches) {
    if (mode.grip == Grip::holding) watches.push_back({overload, index});
    if (mode.grip != Grip::slipping || mode.steering == Steering::slip) return;
    const Friction& friction = dynamics.structure().frictions[index];
    const double size = slip_size(dynamics, index);
    const Vector2 slip = along(friction, dynamics.rates());
    watches.push_back(
        {.kind = slip_end, .index = index, .allowance = tolerance::rate * size, .gauge = slip.normalized()});
    if (friction.planar && mode.steering != Steering::arriving) {
        const double share = mode.steering == Steering::push ? tolerance::misaligned : tolerance::straight;
        const double at_start = std::abs(cross(slip, dynamics.solution().direction[index]));
        watches.push_back({.kind = sideways_slip, .index = index, .limit = at_start + share * size});
    }
}

}  // namespace

void Watches::begin(const Mode& mode) {
    const Structure& structure = dynamics_.structure();
    mode_ = mode;
    // Twice what the choice of mode allows, so that a mode that fails here fails there too.
    noise_ = 2 * dynamics_.force_noise(dynamics_.equations().force);
    watches_.clear();
    watches_.reserve(max_watches);

    for (const Constraint& constraint : structure.constraints) {
        const int row = constraint.row;
        if (!constraint.one_sided) continue;
        const bool taking_off = dynamics_.rates()[row] > tolerance::rate * dynamics_.rate_size(row);
        if (mode.closed[row])
            watches_.push_back({release, row});
        else
            watches_.push_back({touch, row, taking_off ? 0 : tolerance::gap * structure.length / 2});
    }
    for (int i = 0; i < std::ssize(structure.frictions); ++i) {
        add_friction_watches(dynamics_, mode.frictions[i], i, watches_);
    }
    for (int i = 0; i < std::ssize(structure.marks); ++i) watches_.push_back({mark, i});

    for (Watch& watch : watches_) {
        watch.last_value = value_of(watch);
        // A slip that is about to turn along the push may start slightly behind zero.
        if (watch.kind == slip_end && watch.last_value < 0) watch.allowance -= watch.last_value;
    }
}

double Watches::value_of(const Watch& watch) const {
    const Solution& solution = dynamics_.solution();
    const auto friction = [&]() -> const Friction& { return dynamics_.structure().frictions[watch.index]; };
    switch (watch.kind) {
        case touch:
            return dynamics_.equations().gap[watch.index];
        case release:
            return solution.force[watch.index] + noise_[watch.index];
        case overload:
            return spare_friction(friction(), friction().holding, solution.force, noise_);
        case slip_end: {
            const bool arriving = mode_.frictions[watch.index].steering == Steering::arriving;
            return along(friction(), dynamics_.rates()).dot(arriving ? watch.gauge : solution.direction[watch.index]);
        }
        case sideways_slip:
            return watch.limit - std::abs(cross(along(friction(), dynamics_.rates()), solution.direction[watch.index]));
        case mark:
            return dynamics_.equations().marks[watch.index];
    }
    return 0;
}

void Watches::visit(const DenseStep& step, double offset) {
    dynamics_.move_to(State::unpack(step.at(offset)));
    // The step was accepted, so the mode has a solution all along it.
    std::ignore = dynamics_.solve(mode_);
}

// A step is as long as the coordinates allow, and a gap or a mark may change far faster than they do: the tip of a
// thrown rod swings round many times within one step. A probe out of time with the samples shows that.
bool Watches::samples_miss_something(const DenseStep& step, double from, double length) {
    constexpr double probe = std::numbers::phi - 1;
    const auto is_geometric = [](const Watch& watch) { return watch.kind == touch || watch.kind == mark; };
    if (length < 1e-6 * step.length || std::ranges::none_of(watches_, is_geometric)) return false;
    visit(step, from + probe * length);
    return std::ranges::any_of(watches_, [&](const Watch& watch) {
        if (!is_geometric(watch)) return false;
        const double surprise = std::abs(value_of(watch) + watch.allowance - interpolate(watch.samples, probe));
        const double clearance = std::ranges::min(watch.samples);
        const double rounding = tolerance::tie * std::ranges::max(watch.samples);
        return surprise > std::max({tolerance::sampling * dynamics_.structure().length, 1e-4 * clearance, rounding});
    });
}

std::optional<Alarm> Watches::search(const DenseStep& step) {
    return watches_.empty() ? std::nullopt : search(step, 0, step.length);
}

std::optional<Alarm> Watches::search(const DenseStep& step, double from, double length) {
    constexpr std::size_t last = StepSamples{}.size() - 1;
    for (Watch& watch : watches_) {
        if (watch.last_value > watch.allowance) watch.allowance = 0;
        watch.samples[0] = watch.last_value + watch.allowance;
    }
    for (std::size_t i = 1; i <= last; ++i) {
        visit(step, from + length * static_cast<double>(i) / last);
        for (Watch& watch : watches_) watch.samples[i] = value_of(watch) + watch.allowance;
    }
    if (samples_miss_something(step, from, length)) {
        const auto early = search(step, from, length / 2);
        return early ? early : search(step, from + length / 2, length / 2);
    }

    std::optional<Alarm> first;
    for (Watch& watch : watches_) {
        watch.last_value = watch.samples[last] - watch.allowance;
        if (!may_cross(watch.samples)) continue;
        const auto value = [&](double offset) {
            visit(step, from + offset);
            return value_of(watch) + watch.allowance;
        };
        const auto offset = first_crossing(std::cref(value), watch.samples, length);
        if (offset && (!first || from + *offset < first->offset)) first = {watch.kind, watch.index, from + *offset};
    }
    return first;
}

}  // namespace spinlab

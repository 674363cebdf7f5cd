#include "engine/motion/attitude.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {
constexpr double turn_per_step = 0.1;
constexpr int steps_per_knot = 8;
constexpr auto max_knots = static_cast<std::size_t>(Attitude::max_turning / turn_per_step / steps_per_knot);
}  // namespace

void Attitude::load(std::size_t step) const {
    if (loaded_step_ == step) return;
    const DenseStep dense = trajectory_.dense_step(step);
    for (std::size_t term = 0; term < loaded_.size(); ++term)
        loaded_[term] = spin_ * dense.terms[term].segment<capacity>(capacity);
    loaded_length_ = dense.length;
    loaded_step_ = step;
}

Vector3 Attitude::spin(double offset) const {
    return dense_sum<Vector3>([&](int term) -> const Vector3& { return loaded_[term]; }, offset / loaded_length_);
}

// The sixth-order Magnus step for q' = ω q / 2, from ω at the three Gauss points. Its commutators are cross products,
// so about a steady axis it is one exact exponential.
Quaternion Attitude::advance(const Knot& knot, double span) const {
    load(knot.step);
    Quaternion attitude = knot.attitude;
    const int steps = std::clamp(static_cast<int>(std::ceil(span / knot.spacing)), 1, steps_per_knot);
    const double h = span / steps;
    const double root15 = std::sqrt(15.0);
    for (int i = 0; i < steps; ++i) {
        const double middle = knot.offset + (i + 0.5) * h;
        const Vector3 early = spin(middle - h * root15 / 10);
        const Vector3 centre = spin(middle);
        const Vector3 late = spin(middle + h * root15 / 10);
        const Vector3 turn = h * centre;
        const Vector3 slope = h * root15 / 3 * (late - early);
        const Vector3 bend = h * 10 / 3 * (late - 2 * centre + early);
        Vector3 rotation = turn + bend / 12;
        // Longer steps are about a steady axis, where the rest is only rounding.
        if (turn.norm() < 4 * turn_per_step) {
            const Vector3 first = turn.cross(slope);
            const Vector3 second = -turn.cross(2 * bend + first) / 60;
            rotation += (first - 20 * turn - bend).cross(slope + second) / 240;
        }
        attitude = turn_by(rotation) * attitude;
    }
    return attitude.normalized();
}

double Attitude::spacing_for(double span) const {
    std::array<Vector3, 4> spins;
    for (int i = 0; Vector3 & sample : spins) sample = spin(span * i++ / 3);
    const Vector3 fastest = *std::ranges::max_element(spins, {}, [](const Vector3& w) { return w.squaredNorm(); });
    const bool steady_axis = std::ranges::all_of(spins, [&](const Vector3& w) {
        return w.cross(fastest).norm() <= tolerance::rounding * fastest.squaredNorm();
    });
    return steady_axis ? span / 2 : std::min(span / 2, turn_per_step / fastest.norm());
}

void Attitude::add_knot() const {
    const StepRecord& steps = trajectory_.steps;
    const double start = steps[frontier_.step].start;
    const double end = frontier_.step + 1 < steps.size() ? steps[frontier_.step + 1].start : trajectory_.end;
    const double span = end - start;
    load(frontier_.step);
    if (frontier_.offset == 0) frontier_.spacing = span > 0 ? spacing_for(span) : 1;
    knots_.push_back(frontier_);
    const double reach = steps_per_knot * frontier_.spacing;
    if (frontier_.offset + reach >= span) {
        frontier_ = {.t = end, .step = frontier_.step + 1, .attitude = advance(frontier_, span - frontier_.offset)};
        return;
    }
    frontier_.attitude = advance(frontier_, reach);
    frontier_.offset += reach;
    frontier_.t = start + frontier_.offset;
}

std::optional<Quaternion> Attitude::at(double t) const {
    t = std::clamp(t, 0.0, trajectory_.end);
    const std::scoped_lock lock(mutex_);
    while (frontier_.step < trajectory_.steps.size() && frontier_.t <= t) {
        if (knots_.size() >= max_knots + trajectory_.steps.size()) return std::nullopt;
        add_knot();
    }
    const Knot& knot = *std::prev(std::ranges::upper_bound(knots_, t, {}, &Knot::t));
    return advance(knot, t - trajectory_.steps[knot.step].start - knot.offset);
}

}  // namespace spinlab

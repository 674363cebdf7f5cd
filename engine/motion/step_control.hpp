#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/dynamics/dynamics.hpp"
#include "engine/model/tolerances.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

/// Takes steps in one mode that are accurate at their ends and in between.
template <typename Size>
class StepControl {
public:
    using Packed = typename Size::Packed;

    /// It follows the changes of `mode`, and must be restarted after each.
    StepControl(BasicDynamics<Size>& dynamics, const BasicMode<Size>& mode, const Packed& typical_sizes)
        : dynamics_(dynamics),
          mode_(mode),
          stepper_([&](const Packed& state, Packed& rate) { dynamics.derivative(mode, state, rate); }, typical_sizes) {}

    void restart(const Packed& state) { stepper_.restart(state); }
    /// Where the next step starts.
    [[nodiscard]] const Packed& state() const { return stepper_.state(); }
    [[nodiscard]] const BasicDenseStep<Packed>& last_step() const { return step_; }

    /// Goes on from the end of a step that was found in another way.
    void adopt(const BasicDenseStep<Packed>& step) {
        step_ = step;
        stepper_.restart(step.at(step.length));
    }

    /// Takes the longest step up to `length` that is accurate enough, from the state that the dynamics are at. It gives
    /// the length to try next, or nothing if no step can be taken.
    std::optional<double> take_step(double length, double allowed_error, double phase_age) {
        // Only forces that grow without bound can ask for such a step.
        const double shortest = tolerance::rounding / 16 * phase_age + tolerance::no_time;
        const std::optional<double> drift = largest_closed_gap();
        double error = stepper_.attempt(length) / allowed_error;
        while (error > 1) {
            length *= stepper_.resize_factor(error);
            if (length < shortest) return std::nullopt;
            error = stepper_.attempt(length) / allowed_error;
        }
        const double next_length = length * stepper_.resize_factor(error);
        if (next_length < std::min(length, shortest)) return std::nullopt;
        stepper_.accept(step_);
        if (step_.terms.back().allFinite() && !(drift && strays_within_step(*drift))) return next_length;
        // The dense output has stages of its own, whose error nothing controls. One has fallen where the mode has no
        // solution, or next to that, as where a block's corner would pass a table's edge.
        dynamics_.move_to_packed(step_.terms[0]);
        stepper_.restart(step_.terms[0]);
        return length / 4 > shortest ? take_step(length / 4, allowed_error, phase_age) : std::nullopt;
    }

private:
    /// Among the contacts of a large model. Those of a small one never run into each other.
    [[nodiscard]] std::optional<double> largest_closed_gap() const {
        std::optional<double> largest;
        if constexpr (!Size::is_fixed) {
            for (const Constraint& each : dynamics_.structure().constraints) {
                if (each.one_sided && mode_.closed[each.row])
                    largest = std::max(largest.value_or(0), std::abs(dynamics_.equations().gap[each.row]));
            }
        }
        return largest;
    }

    bool strays_within_step(double drift) {
        dynamics_.move_to_packed(step_.at(0.6 * step_.length));
        return largest_closed_gap() > 2 * drift + tolerance::accuracy * dynamics_.structure().length;
    }

    BasicDynamics<Size>& dynamics_;
    const BasicMode<Size>& mode_;
    BasicDop853<Packed> stepper_;
    BasicDenseStep<Packed> step_;
};

}  // namespace spinlab

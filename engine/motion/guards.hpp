#pragma once

#include <optional>
#include <vector>

#include "engine/dynamics/dynamics.hpp"
#include "engine/numerics/crossing.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

/// A value that stays at or above zero for as long as a mode is right.
struct Guard {
    enum class Kind : std::uint8_t {
        touch,
        /// The end of a flight that is too low for its gap to show: the row comes back as fast as it left.
        hop_end,
        release,
        overload,
        slip_end,
        sideways_slip,
        /// A slip that was in its last instant grows again, because its push has changed.
        slip_revival,
        /// The load of a two-sided friction changes its sign.
        side_change,
        /// A row that was locked starts to move.
        unlocking,
        /// Redundant rows come to ask for different accelerations.
        conflict,
        terminal
    };
    Kind kind;
    /// The row of a touch, a hop, a release or an unlocking, or else the number of the friction or the terminal event.
    int index;
    /// Added to the value until that has clearly left zero, so that rounding at the start is not taken for an event.
    double allowance = 0;
    /// The slip that is allowed, or the rate at which a hop began.
    double limit = 0;
    /// The direction in which an arriving slip is measured.
    Vector2 gauge = Vector2::Zero();
    double last_value = 0;
    /// Across the part of a step that is being searched, with the allowance.
    StepSamples samples{};
};

[[nodiscard]] inline bool is_force(Guard::Kind kind) {
    return kind == Guard::Kind::release || kind == Guard::Kind::overload;
}

/// A guard that falls below zero, at this offset into a step.
struct Crossing {
    Guard::Kind kind;
    int index;
    double offset;
};

template <typename Size>
class Guards {
public:
    using DenseStep = BasicDenseStep<typename Size::Packed>;

    explicit Guards(BasicDynamics<Size>& dynamics) : dynamics_(dynamics) {}

    /// Sets the guards of a mode. The last solve must be of this mode.
    void begin(const BasicMode<Size>& mode);
    [[nodiscard]] bool are_any() const { return !guards_.empty(); }
    /// The longest step in which no gap that is about to close could open again unseen. The last solve must be of the
    /// mode, at the step's start.
    [[nodiscard]] double longest_step() const;
    /// The first failure in a step. It leaves `dynamics` anywhere in that step.
    [[nodiscard]] std::optional<Crossing> search(const DenseStep& step);

private:
    void guard_open_row(int row);
    void guard_friction(int index);
    [[nodiscard]] double agreement_of_redundant_rows() const;
    [[nodiscard]] double value_of(const Guard& guard) const;
    void visit(const DenseStep& step, double offset, bool with_forces);
    [[nodiscard]] std::optional<Crossing> search(const DenseStep& step, double from, double length);
    [[nodiscard]] bool samples_miss_something(const DenseStep& step, double from, double length);
    /// By how much a guard's value may differ from what its samples predict.
    [[nodiscard]] double allowed_surprise(const Guard& guard) const;

    BasicDynamics<Size>& dynamics_;
    BasicMode<Size> mode_;
    typename Size::ByRow noise_;
    std::vector<Guard> guards_;
};

}  // namespace spinlab

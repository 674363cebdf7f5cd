#pragma once

#include <optional>
#include <vector>

#include "engine/dynamics/dynamics.hpp"
#include "engine/numerics/crossing.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

/// A value that stays at or above zero for as long as a mode is right.
struct Watch {
    enum class Kind : std::uint8_t { touch, release, overload, slip_end, sideways_slip, mark };
    Kind kind;
    /// The row of a touch or a release, or else the number of the friction or the mark.
    int index;
    /// Added to the value until that has clearly left zero, so that rounding at the start is not taken for an event.
    double allowance = 0;
    /// The sideways slip that is allowed.
    double limit = 0;
    /// The direction in which an arriving slip is measured.
    Vector2 gauge = Vector2::Zero();
    double last_value = 0;
    /// Across the part of a step that is being searched, with the allowance.
    StepSamples samples{};
};

struct Alarm {
    Watch::Kind kind;
    int index;
    double offset;
};

class Watches {
public:
    explicit Watches(Dynamics& dynamics) : dynamics_(dynamics) {}

    /// Sets the watches of a mode. The last solve must be of this mode.
    void begin(const Mode& mode);
    /// The first failure in a step. It leaves `dynamics` anywhere in that step.
    [[nodiscard]] std::optional<Alarm> search(const DenseStep& step);

private:
    [[nodiscard]] double value_of(const Watch& watch) const;
    void visit(const DenseStep& step, double offset);
    [[nodiscard]] std::optional<Alarm> search(const DenseStep& step, double from, double length);
    [[nodiscard]] bool samples_miss_something(const DenseStep& step, double from, double length);

    Dynamics& dynamics_;
    Mode mode_;
    Vector noise_ = Vector::Zero();
    std::vector<Watch> watches_;
};

}  // namespace spinlab

#pragma once

#include "scenes/run.hpp"

namespace spinlab {

/// One column of a run, carried on past both of its ends, so that any point of a recording has a residual that changes
/// smoothly with the settings. The run must outlive it.
class ModelCurve {
public:
    struct LastRow {
        double t = 0;
        bool has_forces = false;
        std::vector<Cell> cells;
    };

    /// `column` counts among `Scene::all_columns`.
    ModelCurve(const Run& run, std::size_t column, std::string_view unit);

    [[nodiscard]] double at(double t) const;
    /// Most of the work is in finding the run's row, so curves of one run may share the last one.
    [[nodiscard]] double at(double t, LastRow& last) const;
    /// The last time for which the run itself has a value.
    [[nodiscard]] double end() const { return end_; }

private:
    struct Parabola {
        double value = 0;
        double slope = 0;
        double bend = 0;

        [[nodiscard]] double at(double t) const { return value + t * (slope + t * bend / 2); }
    };

    [[nodiscard]] std::optional<double> cell_at(double t) const;
    /// Through the values at `from` and one and two steps on.
    [[nodiscard]] Parabola parabola(double from, double step) const;

    const Run* run_;
    std::size_t column_;
    bool needs_forces_ = true;
    double end_ = 0;
    Parabola before_;
    Parabola after_;
};

}  // namespace spinlab

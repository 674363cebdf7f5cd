#include "app/lab/fit/model_curve.hpp"

#include <algorithm>
#include <cmath>

#include "app/lessons/recording/quantities.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab {
namespace {

std::optional<double> number_in(const Cell& cell) {
    const double* value = std::get_if<double>(&cell);
    return value && std::isfinite(*value) ? std::optional(*value) : std::nullopt;
}

}  // namespace

ModelCurve::ModelCurve(const Run& run, std::size_t column, std::string_view unit) : run_(&run), column_(column) {
    if (const auto* own = dynamic_cast<const mechanism::MechanismRun*>(&run))
        needs_forces_ = mechanism::needs_forces(own->assembly(), column);
    // A row at the very end may show what follows a landing.
    constexpr double just_before = 1 - 1e-9;
    std::vector<double> ends = run.column_ends();
    for (double& end : ends) end *= just_before;
    std::ranges::sort(ends, std::greater());
    const auto last = std::ranges::find_if(ends, [&](double t) { return cell_at(t).has_value(); });
    if (last != ends.end()) end_ = *last;

    // Before the start a body keeps its velocity, which is mostly 0. After the end it keeps its acceleration.
    // The step must be short beside a swing, however long the run is.
    const double step = std::min(end_, 1.0) / 1000;
    before_ = parabola(0, step);
    after_ = parabola(end_, -step);
    before_.bend = 0;
    if (!is_position(unit)) before_.slope = after_.bend = 0;
}

std::optional<double> ModelCurve::cell_at(double t) const { return number_in(run_->row(t)[column_]); }

ModelCurve::Parabola ModelCurve::parabola(double from, double step) const {
    const double first = cell_at(from).value_or(0);
    if (step * step == 0) return {first};
    const double second = cell_at(from + step).value_or(first);
    const double third = cell_at(from + 2 * step).value_or(second);
    return {first, (4 * second - 3 * first - third) / (2 * step), (first - 2 * second + third) / (step * step)};
}

double ModelCurve::at(double t) const {
    LastRow no_row;
    return at(t, no_row);
}

double ModelCurve::at(double t, LastRow& last) const {
    if (t <= 0) return before_.at(t);
    if (!(t < end_)) return after_.at(t - end_);
    if (last.t != t || (needs_forces_ && !last.has_forces)) {
        last = {
            t, needs_forces_,
            needs_forces_ ? run_->row(t) : static_cast<const mechanism::MechanismRun*>(run_)->row_without_forces(t)};
    }
    return number_in(last.cells[column_]).value_or(after_.value);
}

}  // namespace spinlab

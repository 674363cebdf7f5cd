#include "app/window/lab/comparison.hpp"

#include <cmath>
#include <limits>

#include "app/lab/fit/model_curve.hpp"

namespace spinlab::window {

Comparison::Comparison(const Series& series, const ShownRun& shown, Range span, const std::stop_token& stop)
    : residuals(series.times.size(), std::nan("")) {
    const ModelCurve curve(*shown.run, series.column, shown.columns.at(series.column).unit);
    run_end = curve.end();
    // A body that has reached its finish is carried on. Of one whose run is merely too short, nothing is known.
    const double duration = shown.run->settings().duration;
    const double last = run_end < 0.999 * duration ? std::numeric_limits<double>::infinity() : 1.001 * duration;
    for (std::size_t i = series.begin; i < series.end && series.times[i] <= last && !stop.stop_requested(); ++i)
        residuals[i] = series.values[i] - curve.at(series.times[i]);
    constexpr int pieces = 400;
    for (int i = 0; i <= pieces && !stop.stop_requested(); ++i) {
        times.push_back(span.low + (std::min(span.high, last) - span.low) * i / pieces);
        model.push_back(curve.at(times.back()));
    }
}

}  // namespace spinlab::window

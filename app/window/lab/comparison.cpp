#include "app/window/lab/comparison.hpp"

#include <cmath>

#include "app/lab/fit/model_curve.hpp"

namespace spinlab::window {

Comparison::Comparison(const Series& series, const ShownRun& shown, Range span, const std::stop_token& stop)
    : residuals(series.times.size(), std::nan("")) {
    const ModelCurve curve(*shown.run, series.column, shown.columns.at(series.column).unit);
    run_end = curve.end();
    for (std::size_t i = series.begin; i < series.end && !stop.stop_requested(); ++i)
        residuals[i] = series.values[i] - curve.at(series.times[i]);
    constexpr int pieces = 400;
    for (int i = 0; i <= pieces && !stop.stop_requested(); ++i) {
        times.push_back(span.low + (span.high - span.low) * i / pieces);
        model.push_back(curve.at(times.back()));
    }
}

}  // namespace spinlab::window

#pragma once

#include "app/lessons/view_options.hpp"
#include "scenes/run.hpp"

namespace spinlab::presenter {

/// What a mark has found.
struct MarkedReading {
    std::string label;
    /// A dash if there is none.
    std::string value;
    /// The column or the formula.
    std::string of;
    /// That of the peak, or those of the two ends of the first period.
    std::vector<double> times;
};

/// How one column changes from one cursor to the other.
struct SpanReading {
    std::string of;
    std::string text;
};

[[nodiscard]] std::string label_of_mark(PlotMark::Reading reads, const Column& heading);
// These read the motion itself, and not a plot's points. `heading` is that of the column or the formula.
[[nodiscard]] MarkedReading read_mark(const Run& run, const PlotMark& mark, const Column& heading);
[[nodiscard]] SpanReading read_span(const Run& run, Range cursors, const Column& heading);

}  // namespace spinlab::presenter

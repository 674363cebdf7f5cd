#pragma once

#include "app/presenter/measured.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::window {

/// A measured series beside the model, which takes many readings of the run. Its times are the scene's own.
struct Comparison {
    /// The model is given at even steps across `span`. Unfinished if it is stopped.
    Comparison(const Series& series, const ShownRun& shown, Range span, const std::stop_token& stop);

    /// One for each point of the series, and not a number for those that do not count.
    std::vector<double> residuals;
    std::vector<double> times;
    std::vector<double> model;
    /// Past this time the model is only carried on, as it is for the fit.
    double run_end = 0;
};

}  // namespace spinlab::window

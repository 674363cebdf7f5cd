#pragma once

#include "scenes/run.hpp"

namespace spinlab::window {

/// A run with all that is slow to work out for showing it, so that this can be done off the window's thread.
struct ShownRun {
    static constexpr int sample_at_end = 17;

    ShownRun(std::shared_ptr<const Run> motion, int chosen_viewpoint);

    /// The reading at `t`, without what is only rounding beside the column's largest value.
    [[nodiscard]] std::vector<Cell> clean_row(double t) const;
    /// That of the run's only contact. `free` if it has none, or several.
    [[nodiscard]] Regime sole_regime(double t) const;
    /// A copy with no tracks, whose every sample is the start without its forces. A picture that is framed and scaled
    /// by it gives nothing away.
    [[nodiscard]] ShownRun start_alone() const;

    std::shared_ptr<const Run> run;
    int viewpoint;
    Stage stage;
    /// Spread evenly up to `sample_at_end`, then at events, for choosing the camera and the arrows' scales.
    std::vector<Picture> samples;
    std::vector<ContactHistory> contacts;
    std::vector<Range> approximate_stretches;
    std::vector<std::string> warnings;
    std::string remark;
    std::vector<Column> columns;
    std::vector<Cell> outcomes;

private:
    /// For each column, the largest sampled magnitude in its unit.
    std::vector<double> magnitudes_;
};

void remove_forces(Picture& picture);

using SharedRun = std::shared_ptr<const ShownRun>;

}  // namespace spinlab::window

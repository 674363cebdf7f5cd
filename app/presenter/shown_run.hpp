#pragma once

#include <map>
#include "scenes/run.hpp"

namespace spinlab::presenter {

/// A run with all that is slow to work out for showing it, so that this can be done off a front end's thread.
struct ShownRun {
    ShownRun(std::shared_ptr<const Run> motion, int chosen_viewpoint);

    // These are without what is only rounding.
    [[nodiscard]] std::vector<Cell> clean_row(double t) const;
    [[nodiscard]] Picture clean_picture(double t) const;
    /// A smaller number of this unit is only rounding.
    [[nodiscard]] double rounding_in(std::string_view unit) const;

    std::shared_ptr<const Run> run;
    int viewpoint;
    Stage stage;
    /// From the start to the end, with some at events. A crowd has fewer.
    std::vector<double> sample_times;
    std::vector<Picture> samples;
    std::vector<ContactHistory> contacts;
    std::vector<Range> approximate_stretches;
    std::vector<std::string> warnings;
    std::string remark;
    std::vector<Column> columns;
    std::vector<Cell> outcomes;
    /// The scene's own choices, or for a drawn mechanism those that change in this run.
    std::vector<std::string> plotted;
    std::vector<std::string> readouts;
    std::vector<std::string> headline;

private:
    void clean(Picture& picture) const;
    void feature_what_changes(std::span<const std::vector<Cell>> rows);

    /// For each unit, the largest sampled magnitude, or the size that the motion makes natural if that is more.
    std::map<std::string_view, double> magnitudes_;
    std::vector<double> column_roundings_;
};

using SharedRun = std::shared_ptr<const ShownRun>;

}  // namespace spinlab::presenter

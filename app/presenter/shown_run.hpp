#pragma once

#include <map>
#include <mutex>
#include "app/presenter/plot_readings.hpp"
#include "scenes/mechanisms/description/expression.hpp"

namespace spinlab::presenter {

/// Those options of a view on which slow work depends.
struct Outlook {
    [[nodiscard]] static Outlook of(const ViewOptions& view);

    int viewpoint = 0;
    std::vector<std::string> formulas;
    std::vector<PlotMark> marks;
    std::optional<Range> zoom;
    std::optional<Range> cursors;
    /// These two count only with cursors.
    std::vector<std::string> plotted;
    std::string body;

    bool operator==(const Outlook&) const = default;
};

/// A run with all that is slow to work out for showing it, so that this can be done off a front end's thread.
struct ShownRun {
    ShownRun(std::shared_ptr<const Run> motion, Outlook chosen);

    // These are without what is only rounding.
    [[nodiscard]] std::vector<Cell> clean_row(double t) const;
    [[nodiscard]] Picture clean_picture(double t) const;
    /// A smaller number of this unit is only rounding.
    [[nodiscard]] double rounding_in(std::string_view unit) const;

    /// The size that numbers of this unit tend to have.
    [[nodiscard]] double magnitude_of(std::string_view unit) const;
    /// The chosen body's rates, or else the wanted columns, or the run's own if those are the usual ones. Then the
    /// formulas.
    [[nodiscard]] std::vector<std::string> plotted_for(const std::vector<std::string>& wanted,
                                                       std::string_view body) const;
    /// Its bodies with their shapes, at times close enough to draw paths through. It is made when it is first asked
    /// for.
    [[nodiscard]] const std::vector<std::pair<double, Picture>>& film() const;

    std::shared_ptr<const Run> run;
    Outlook outlook;
    Stage stage;
    /// From the start to the end, with some at events. A crowd has fewer.
    std::vector<double> sample_times;
    std::vector<Picture> samples;
    std::vector<ContactHistory> contacts;
    std::vector<Range> approximate_stretches;
    std::vector<std::string> warnings;
    std::string remark;
    /// The scene's, and then the outlook's formulas.
    std::vector<Column> columns;
    std::vector<Cell> outcomes;
    /// The scene's own choices, or for a drawn mechanism those that change in this run.
    std::vector<std::string> plotted;
    std::vector<std::string> readouts;
    std::vector<std::string> headline;
    std::vector<MarkedReading> marks;
    std::vector<SpanReading> spans;

private:
    void clean(Picture& picture) const;
    void read_plots();
    void feature_what_changes(std::span<const std::vector<Cell>> rows);

    /// For each unit, the largest sampled magnitude, or the size that the motion makes natural if that is more.
    std::map<std::string_view, double> magnitudes_;
    std::vector<double> column_roundings_;
    std::vector<mechanism::Expression> formulas_;
    mutable std::once_flag has_film_;
    mutable std::vector<std::pair<double, Picture>> film_;
};

using SharedRun = std::shared_ptr<const ShownRun>;

}  // namespace spinlab::presenter

#pragma once

#include "app/presenter/measured.hpp"
#include "app/presenter/panels/plots.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/plots/plot_legend.hpp"

namespace spinlab::window {

/// Columns of a run and its ghosts against time or another column, in one plot for each unit. It knows no session, so
/// an export can have one of its own.
class PlotChart final : public QCustomPlot {
public:
    explicit PlotChart(QWidget* parent = nullptr);

    /// With `hold_axes`, an axis may grow but does not shrink, so that it is the curves that are seen to move.
    void show_runs(TracedRuns runs, const std::vector<std::string>& columns, bool hold_axes = false);
    /// For the next `show_runs`.
    void set_measured(SharedMeasured measured) { measured_ = std::move(measured); }
    void set_abscissa(std::string column) { abscissa_name_ = std::move(column); }
    /// Whether its plots belong one above the other.
    [[nodiscard]] bool is_tall() const { return height() > 0.8 * width(); }
    void show_notice(const QString& text);
    /// Redraws only the cursor.
    void set_time(double t);
    /// Keeps the legend out of the top right corner.
    void keep_corner_clear(QSize size) { corner_ = size; }

    /// Is told the time that is pointed at with the mouse.
    std::function<void(double)> time_chosen;
    /// Are told of a time to magnify about, of where the cursors are dragged, and of a column whose peak is
    /// double-clicked.
    std::function<void(double t, double factor)> zoomed;
    std::function<void(Range cursors)> cursors_moved;
    std::function<void(const std::string& column, bool is_maximum)> peak_chosen;

protected:
    void updateLayout() override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Plot {
        QCPAxisRect* area;
        std::vector<std::size_t> columns;
        std::pair<double, double> extent;
        std::vector<LegendEntry> entries;
        std::optional<PlotLegend> legend;
    };

    void clear();
    void fill(Plot& plot);
    [[nodiscard]] double most_wide_swings(bool present) const;
    void add_curve(const Plot& plot, std::size_t run, std::size_t index);
    void add_points(Plot& plot, const Series& series);
    void name_shading_and_ghosts();
    void draw_cursor(QPainter& painter, const Plot& plot) const;
    /// Null unless it runs along the time.
    [[nodiscard]] const Plot* plot_at(QPointF point) const;
    void draw_names(QCPPainter& painter) const;

    TracedRuns runs_;
    std::size_t column_count_ = 0;
    SharedMeasured measured_;
    std::vector<Plot> plots_;
    std::string abscissa_name_;
    /// Among the columns, of which the time is the first.
    std::size_t abscissa_ = 0;
    bool is_stacked_ = false;
    /// What all plots have in common is named once, under them.
    std::vector<LegendEntry> common_entries_;
    std::optional<PlotLegend> common_legend_;
    /// What the cursors read, under all else.
    std::vector<Lettering> readings_;
    QString notice_;
    QSize corner_{0, 0};
    double time_ = 0;
    QPointF pressed_at_;
    /// Whether the cursor that is held is the later one.
    std::optional<bool> held_cursor_;
    std::optional<QPointF> pointer_;
};

}  // namespace spinlab::window

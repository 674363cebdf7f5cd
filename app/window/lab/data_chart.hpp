#pragma once

#include "app/window/lab/comparison.hpp"
#include "app/window/plots/plot_style.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Measured points on the model's curves, with the residuals under them, against the file's own time. The ends of the
/// stretch that counts are lines that can be dragged, and so is the time at which the scene starts. A click on a point
/// leaves it out, or takes it back.
class DataChart final : public QCustomPlot {
public:
    /// On paper it has no grips, and needs an `OnPaper` for as long as it lives.
    enum class Use : std::uint8_t { on_screen, on_paper };
    explicit DataChart(Session& session, Use use = Use::on_screen);

    void refresh();
    void settle();
    /// For a time of the file, in seconds.
    [[nodiscard]] double x_of(double t) const;
    /// Where a row of the table is drawn for the first match, if it is.
    [[nodiscard]] std::optional<QPointF> place_of(std::size_t row) const;

protected:
    void updateLayout() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Bar : std::uint8_t { from, to, zero };
    struct Dot {
        std::size_t row;
        QCPGraph* graph;
        QPointF at;
    };
    struct Pair {
        QCPAxisRect* values;
        QCPAxisRect* residuals;
        std::string label;
        std::string note;
    };

    void show_notice(const QString& text);
    void add_pair(const Series& series, const Column& column, const Comparison& comparison);
    [[nodiscard]] QCPAxisRect* add_area(int row, std::string_view unit, QCPMarginGroup* group);
    [[nodiscard]] static double time_of(Bar bar, const Recording& recording);
    [[nodiscard]] double time_of(Bar bar) const { return time_of(bar, measured_->recording); }
    [[nodiscard]] std::optional<std::pair<Bar, std::size_t>> bar_at(QPointF pointer) const;
    [[nodiscard]] std::optional<std::size_t> row_at(QPointF pointer) const;
    void add_points(const Series& series, const Comparison& comparison, double factor, const Pair& pair);
    void change(const Recording& recording);
    void draw_bars(QCPPainter& painter, const Pair& pair) const;
    void draw_names(QCPPainter& painter, const Pair& pair) const;

    Session& session_;
    SharedMeasured measured_;
    Use use_;
    std::vector<Pair> pairs_;
    std::vector<Dot> dots_;
    /// Where the button went down, until the pointer has left that place.
    std::optional<QPointF> pressed_;
    QCPRange times_;
    std::optional<Bar> held_;
    /// The edges of the plot in which it was taken. The plots themselves are remade during a drag.
    Range held_pixels_;
    QString notice_;
    LatestJob job_;
};

}  // namespace spinlab::window

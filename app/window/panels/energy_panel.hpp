#pragma once

#include <QWidget>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Bars for each kind of energy at the present time, and their total, on one scale for the whole run.
/// Several bodies are also shown side by side.
class EnergyPanel final : public QWidget {
    Q_OBJECT
public:
    explicit EnergyPanel(Session& session);

    /// Translation, rotation, potential, heat, work, and the total.
    static constexpr std::size_t rows = 6;
    /// Where a row's bar is drawn.
    [[nodiscard]] QRectF bar(std::size_t row) const;
    /// Waits for the scale of the run on show.
    void settle() { job_.wait(-1); }

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Scale {
        double lowest = 0;
        double highest = 1;
        double first_total = 0;
        /// Whether the total can be drawn as its terms end to end, all through the run.
        bool stacks = false;

        [[nodiscard]] double span() const { return highest - lowest; }
    };

    [[nodiscard]] static Scale scale_for(const Run& run, const std::stop_token& stop);
    void refresh();
    void find_scale();
    [[nodiscard]] QFont row_font(bool bold) const;
    [[nodiscard]] QRectF totals_area() const;
    [[nodiscard]] QRectF bar_area() const;
    [[nodiscard]] double x_of(double energy) const;
    void paint_row(QPainter& painter, std::size_t row) const;
    void paint_shares(QPainter& painter) const;
    void paint_start(QPainter& painter) const;

    Session& session_;
    std::array<QString, rows> names_;
    std::weak_ptr<const ShownRun> scaled_for_;
    Scale scale_;
    /// Why there is no scale for the run on show, or nothing.
    QString notice_;
    std::array<double, rows> values_{};
    std::vector<RigidBody> bodies_;
    double most_in_a_body_ = 0;
    LatestJob job_;
};

}  // namespace spinlab::window

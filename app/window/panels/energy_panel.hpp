#pragma once

#include <QWidget>

#include "app/presenter/panels/energy.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Bars for each kind of energy at the present time, and their total, on one scale for the whole run.
/// Several bodies are also shown side by side.
class EnergyPanel final : public QWidget {
    Q_OBJECT
public:
    explicit EnergyPanel(Session& session);

    /// Where a row's bar is drawn.
    [[nodiscard]] QRectF bar(std::size_t row) const;
    /// Waits for the scale of the run on show.
    void settle() { job_.wait(-1); }

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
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
    std::array<presenter::EnergyRow, 6> rows_ = presenter::energy_rows();
    std::weak_ptr<const ShownRun> scaled_for_;
    presenter::EnergyScale scale_;
    /// Why there is no scale for the run on show, or nothing.
    QString notice_;
    presenter::Energies values_{};
    std::vector<RigidBody> bodies_;
    LatestJob job_;
};

}  // namespace spinlab::window

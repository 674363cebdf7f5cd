#pragma once

#include "app/window/plots/plot_style.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A video's points in the plane, to scale and in the file's own unit, with the line or the path that the model takes.
class PlaneChart final : public QCustomPlot {
public:
    explicit PlaneChart(Session& session);

    /// The recording's x and y, if it has both.
    [[nodiscard]] static std::optional<DataColumn> plane_of(const Recording& recording);
    void refresh();

protected:
    void updateLayout() override;

private:
    void add_curve(const std::vector<Vector2>& points);

    Session& session_;
    QCPRange across_;
    QCPRange up_;
};

}  // namespace spinlab::window

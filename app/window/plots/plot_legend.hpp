#pragma once

#include "app/window/picture/lettering.hpp"
#include "app/window/plots/plot_style.hpp"

namespace spinlab::window {

struct LegendEntry {
    std::string label;
    /// With none, it names the shading of slipping.
    std::optional<CurveStyle> style;
};

/// Names in rows, with subscripts, which QCustomPlot's own legend cannot show.
class PlotLegend {
public:
    /// The text gets smaller if it must, and those that still do not fit are counted.
    PlotLegend(const std::vector<LegendEntry>& entries, const QFont& font, const QRectF& room);

    [[nodiscard]] double height() const { return height_; }
    void draw(QCPPainter& painter, const QColor& text) const;

private:
    struct Placed {
        std::optional<CurveStyle> style;
        Lettering label;
        QRectF sample;
    };
    /// False if some were left out, or shortened.
    bool arrange(const std::vector<LegendEntry>& entries, const QFont& font, const QRectF& room);

    std::vector<Placed> placed_;
    double height_ = 0;
};

}  // namespace spinlab::window

#pragma once

// How every QCustomPlot of the window looks. Apply these again when the palette or the font changes.

#include <qcustomplot.h>
// On Windows it brings in windows.h, which makes empty macros of these words.
#undef near
#undef far

#include <string_view>

#include "app/presenter/panels/plots.hpp"

namespace spinlab::window {

using presenter::plotted_factor;
using presenter::plotted_unit;
using presenter::TracedRuns;
using presenter::Traces;

void style_plot(QCustomPlot& plot);
/// Each number on the axis carries the unit.
void style_axis(QCPAxis& axis, std::string_view unit);

struct CurveStyle {
    QPen pen;
    QCPScatterStyle marker;
};
/// Curves differ in width as well as colour. Only measured points have markers.
[[nodiscard]] CurveStyle curve_style(std::size_t index, Colour chosen);
/// The curves of a pinned run are dashed.
[[nodiscard]] CurveStyle ghost_style(std::size_t ghost);

/// Measured points: filled if they count, and hollow and faint if not. Many are drawn smaller.
void style_points(QCPGraph& graph, bool counted, std::size_t count);

/// Shades and hatches, lightly enough for curves to be read on top.
void shade_slipping(QPainter& painter, const QPainterPath& area);

/// Something that a function draws on a layer of a plot. The plot owns it.
class PlotDrawing final : public QCPLayerable {
public:
    PlotDrawing(QCustomPlot& plot, const QString& layer, std::function<void(QCPPainter&)> paint)
        : QCPLayerable(&plot, layer), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QCPPainter&)> paint_;
};

}  // namespace spinlab::window

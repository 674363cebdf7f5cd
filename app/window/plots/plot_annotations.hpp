#pragma once

// What is drawn on a plot against time beside its curves.

#include "app/presenter/panels/plots.hpp"
#include "app/window/plots/plot_style.hpp"

namespace spinlab::window {

/// One body's slipping shades the whole height of the plot. With several, each has a band along its own curve.
void draw_slipping(QCPPainter& painter, const QCPAxisRect& area, const Traces& traces,
                   const std::vector<std::size_t>& columns);
/// Lines, and as many names as there is room for.
void draw_events(QCPPainter& painter, const QCPAxisRect& area, const Run& run);
/// The two cursors, and the marks with what they read.
void draw_readings(QCPPainter& painter, const QCPAxisRect& area, const presenter::ShownRun& shown,
                   const std::vector<std::size_t>& columns);
/// Those under the pointer.
void draw_values(QPainter& painter, const QCPAxisRect& area, const presenter::ShownRun& shown,
                 const std::vector<std::size_t>& columns, QPointF pointer);

}  // namespace spinlab::window

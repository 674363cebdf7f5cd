#pragma once

#include "app/window/workbench/flat_painter.hpp"
#include "app/window/workbench/gestures.hpp"

namespace spinlab::window {

/// The mechanism with its tracks, and over it all that belongs to editing. `pointer` is where readings are shown. It
/// gives the height at which the words at the top end.
double paint_bench(QPainter& painter, const FlatLens& lens, const Bench& bench, const figure::Figure& figure,
                   const Gestures& gestures, QPointF pointer);

/// What to do next, or why something was not done.
[[nodiscard]] QString bench_hint(const Bench& bench);
/// Why the mechanism on show does not run to its end, or nothing.
[[nodiscard]] QString bench_fault(const Bench& bench);

}  // namespace spinlab::window

#pragma once

#include "app/figure/layout.hpp"
#include "app/window/workbench/bench.hpp"
#include "app/window/workbench/flat_painter.hpp"

namespace spinlab::window {

/// The figure of what is on the bench, through the bench's own lens and without a heading or a legend. It keeps its
/// layout for as long as only the time changes.
class BenchFigure {
public:
    [[nodiscard]] figure::Figure of(const Bench& bench, const FlatLens& lens);

private:
    std::optional<figure::Layout> layout_;
    std::weak_ptr<const ShownRun> run_;
    std::vector<SharedRun> ghosts_;
    std::optional<std::pair<ViewOptions, bool>> view_;
};

}  // namespace spinlab::window

#pragma once

#include <QPainter>

#include "app/window/grain/grain_state.hpp"
#include "app/window/picture/drawing.hpp"

namespace spinlab::window {

/// Two pictures side by side, through the same lens: the grain with the tracer, and the surface coloured by μ.
struct GrainShot {
    std::shared_ptr<const GrainMap> map;
    std::optional<grains::Probe> probe;
    Lens lens;
    bool concealed = false;
    std::string notice;

    /// For the first picture: moved toward the tracer, so that both clumps are in view, and never end on.
    [[nodiscard]] Lens clumps_lens() const;
};

/// The size of each of the two, in a whole picture of this size.
[[nodiscard]] QSize grain_view_size(QSize whole);
[[nodiscard]] view3d::DrawList compose(const GrainShot& shot, double pixel_ratio, bool smooth);
/// Returns the places of the labels.
std::vector<QRectF> paint_grain_shot(QPainter& painter, QSize whole, const GrainShot& shot,
                                     const std::vector<RenderedView>& views);

}  // namespace spinlab::window

#pragma once

#include "app/window/grain/grain_state.hpp"
#include "app/window/picture/figure_painter.hpp"

namespace spinlab::window {

/// Two pictures side by side, through the same lens: the grain with the tracer, and the surface coloured by μ.
struct GrainShot {
    std::shared_ptr<const GrainMap> map;
    std::optional<grains::Probe> probe;
    Lens lens;
    bool shows_results = true;
    figure::Theme theme;
    std::string notice;

    /// For the first picture: moved toward the tracer, so that both clumps are in view, and never end on.
    [[nodiscard]] Lens clumps_lens() const;
};

/// The size of each of the two, in a whole picture of this size.
[[nodiscard]] Vector2 grain_view_size(const Vector2& whole, const figure::Theme& theme);
[[nodiscard]] figure::Figure grain_figure(const GrainShot& shot, const Vector2& whole);

}  // namespace spinlab::window

#pragma once

#include "app/figure/apart/equations.hpp"
#include "app/figure/panes/pane.hpp"

namespace spinlab::figure {

/// One body that stands apart, under its name and over its equations.
struct BodyCell {
    void draw(const Subject& whole, const Moment& moment, const Theme& theme, std::vector<Item>& items) const;

    std::size_t body = 0;
    Box box;
    /// The body alone, followed by the camera.
    Subject subject;
    Pane pane;
    Equations equations;
    double equation_size = 0;
};

/// As many of the subject's bodies apart as the area has room for, with one scale for all their forces. They are seen
/// from the same side as in the `whole`. The cells `before` are those of a slider's last position.
[[nodiscard]] std::vector<BodyCell> cells_for(const Subject& subject, const Box& area, const Pane& whole,
                                              const Theme& theme, std::span<const BodyCell> before, bool holds_scales);

}  // namespace spinlab::figure

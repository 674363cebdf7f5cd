#pragma once

#include <QPainter>
#include <vector>

#include "scenes/settings.hpp"

namespace spinlab::window {

/// From dark violet at 0 to light yellow at 1. It grows steadily lighter, so it also reads without colour vision.
[[nodiscard]] QColor scale_colour(double share);

/// The multiples of a round step within the range, at most about this many, as short decimals.
[[nodiscard]] std::vector<double> round_ticks(Range range, double most, double least_step = 0);
[[nodiscard]] std::string tick_text(double value);

/// Numbers as colours.
struct ColourScale {
    Range range{0, 1};
    /// Some values lie past that end, and share its colour.
    bool open_below = false;
    bool open_above = false;
    /// The values are whole numbers.
    bool counts = false;

    /// With round ends that leave out a few far values, which would flatten all the rest.
    [[nodiscard]] static ColourScale fitted_to(std::vector<double> values, bool counts = false);

    [[nodiscard]] QColor colour(double value) const;
    [[nodiscard]] std::vector<double> ticks() const;
};

/// An upright bar at the left of the area, with its numbers beside it in the painter's font.
void paint_scale_bar(QPainter& painter, const QRectF& area, const ColourScale& scale, const QColor& text);

}  // namespace spinlab::window

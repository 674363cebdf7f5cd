#pragma once

#include <QFont>
#include <QPainterPath>

#include "scenes/run.hpp"

namespace spinlab::window {

/// Set mathematics, as outlines. It starts at x = 0, and its baseline is y = 0.
struct Formula {
    QPainterPath outline;
    double width = 0;

    void append(const Formula& next, double drop = 0);
    [[nodiscard]] double ascent() const { return -outline.boundingRect().top(); }
    [[nodiscard]] double descent() const { return outline.boundingRect().bottom(); }
};

/// Sets the little TeX of `Prediction::formula`, with letters `size` pixels high.
[[nodiscard]] Formula typeset(std::string_view tex, double size);

/// The formula from its = or ≈ on, with each term's value in its place.
[[nodiscard]] std::string with_numbers(const Prediction& prediction);

/// On one line, for a screen reader.
[[nodiscard]] QString spoken_formula(std::string_view tex);

}  // namespace spinlab::window

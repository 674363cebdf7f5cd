#pragma once

#include "app/figure/page/figure.hpp"

namespace spinlab::figure {

/// Set mathematics. It starts at x = 0, and its baseline is y = 0.
struct Formula {
    /// Puts the other after it, this much lower.
    void append(const Formula& next, double drop = 0);
    void insert(const Formula& other, const Vector2& shift);

    std::vector<Item> items;
    double width = 0;
    double ascent = 0;
    double descent = 0;
};

/// Sets the little TeX of `Prediction::formula`, with letters `size` pixels high.
[[nodiscard]] Formula typeset(std::string_view tex, double size, Rgba colour);
/// On one line, for a screen reader.
[[nodiscard]] std::string spoken_formula(std::string_view tex);

}  // namespace spinlab::figure

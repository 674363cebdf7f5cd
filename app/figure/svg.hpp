#pragma once

#include "app/figure/page/figure.hpp"

namespace spinlab::figure {

/// The figure's items, with their text as text. Solid views are left out, so lay it out without them.
[[nodiscard]] std::string svg_of(const Figure& figure, std::string_view title);

}  // namespace spinlab::figure

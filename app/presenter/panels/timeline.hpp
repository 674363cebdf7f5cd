#pragma once

#include "app/figure/page/figure.hpp"
#include "app/presenter/show.hpp"

namespace spinlab::presenter {

/// Where time runs, from 0 at its left to `Show::time_span` at its right, on a time line of this size.
[[nodiscard]] figure::Box timeline_band(const Vector2& size, const figure::Theme& theme);
/// A lane of regimes for each contact, with the events above them. A concealed run has an empty band.
[[nodiscard]] std::vector<figure::Item> timeline_of(const Show& show, const Vector2& size, const figure::Theme& theme);

}  // namespace spinlab::presenter

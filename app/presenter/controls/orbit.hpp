#pragma once

#include "app/figure/page/lens.hpp"

namespace spinlab::presenter {

// The camera after a gesture of so many pixels.

[[nodiscard]] Camera orbited(const figure::Lens& lens, const Vector2& shift);
[[nodiscard]] Camera panned(const figure::Lens& lens, const Vector2& shift);
/// Things grow by this factor, about this point of the page.
[[nodiscard]] Camera zoomed(const figure::Lens& lens, double factor, const figure::Point& about);

}  // namespace spinlab::presenter

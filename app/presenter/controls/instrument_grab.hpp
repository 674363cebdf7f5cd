#pragma once

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

/// An end of the ruler or the protractor. It snaps to the points of bodies and tracks, and holds on to a body that it
/// is put on.
[[nodiscard]] std::optional<Grab> instrument_grab(const Sight& sight, const figure::Point& pointer, double reach);

}  // namespace spinlab::presenter

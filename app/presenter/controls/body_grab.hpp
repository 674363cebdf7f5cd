#pragma once

// Where sliders say the same as a push, it is they that move.

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

/// At the start it moves the body, or with `launches` sets its velocity. Later it flicks a mechanism's body.
/// `offset` is as in a `Pinpoint`.
[[nodiscard]] std::optional<Grab> body_grab(const Sight& sight, std::size_t body, const Vector3& offset, bool launches);
/// The tip of a body's velocity or spin at the start, or of a blow by hand.
[[nodiscard]] std::optional<Grab> arrow_grab(const Sight& sight, const figure::Point& pointer, double reach);
/// The handle of a blow on a time line of this size. Drawn far off the line, the blow goes.
[[nodiscard]] std::optional<Grab> timeline_grab(const Show& show, const Vector2& size, const figure::Theme& theme,
                                                const figure::Point& pointer, double reach);

}  // namespace spinlab::presenter

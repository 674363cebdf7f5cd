#pragma once

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

/// A small thing is caught from `reach` pixels away. With `launches`, a body at the start is taken by its velocity.
[[nodiscard]] std::optional<Grab> grab_at(const Sight& sight, const figure::Point& pointer, double reach,
                                          bool launches = false);
/// Quick enough for every move of the pointer. A built-in scene may have no slider for what it promises.
[[nodiscard]] bool may_grab_at(const Sight& sight, const figure::Point& pointer, double reach);
/// For an arrow key: pushes the chosen body, or else the first that moves, a little this way on the page.
void nudge(const Sight& sight, const Vector2& way, bool launches, Handled& now);

}  // namespace spinlab::presenter

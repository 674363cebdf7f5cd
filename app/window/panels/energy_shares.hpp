#pragma once

#include <QPainter>
#include <span>

#include "scenes/picture.hpp"

namespace spinlab::window {

/// What share of its kinetic energy is in its rotation, in words. Nothing for a body at rest.
[[nodiscard]] std::string share_in_rotation(const RigidBody& body, double largest);

/// A bar of translation and rotation for each body that there is room for. `largest` is the energy that fills one.
void paint_energy_shares(QPainter& painter, const QRectF& area, std::span<const RigidBody> bodies,
                         std::optional<std::size_t> chosen, double largest);

}  // namespace spinlab::window

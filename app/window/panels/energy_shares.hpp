#pragma once

#include <QPainter>
#include <span>

#include "app/presenter/panels/energy.hpp"

namespace spinlab::window {

/// A bar of translation and rotation for each body that there is room for.
void paint_energy_shares(QPainter& painter, const QRectF& area, std::span<const RigidBody> bodies,
                         std::optional<std::size_t> chosen, const presenter::EnergyScale& scale);

}  // namespace spinlab::window

#pragma once

#include <QString>

#include "scenes/picture.hpp"

namespace spinlab::window {

/// A line of rich text for each component of its equations of motion.
[[nodiscard]] QString newton_text(const RigidBody& body);

}  // namespace spinlab::window

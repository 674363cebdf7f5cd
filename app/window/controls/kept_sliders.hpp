#pragma once

// Which sliders stay in view when the settings are folded away. The choice is remembered for each topic.

#include <QMenu>

#include "scenes/topic.hpp"

namespace spinlab::window {

/// Until the user says otherwise, these are the first three main sliders.
[[nodiscard]] bool is_kept(const Topic& topic, const Setting& setting);
/// Fills the menu with the topic's settings, with a tick at those that are kept.
void list_kept_sliders(QMenu& menu, const Topic& topic, const std::function<void()>& on_change);

}  // namespace spinlab::window

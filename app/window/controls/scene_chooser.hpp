#pragma once

#include <QIcon>
#include <QWidget>

#include "app/window/state/document.hpp"

namespace spinlab::window {

/// Offers the gallery and the main scenes, by subject and with a search, and shows the one that is chosen.
void choose_scene(QWidget* parent, Document& document);

/// The picture of a scene of the gallery, and the icon of any other topic.
[[nodiscard]] QIcon icon_of(const Topic& topic);

}  // namespace spinlab::window
